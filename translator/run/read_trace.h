// Cuts the engine's stream of operations into blocks.
#pragma once

#include <optional>
#include <string_view>

#include "translator/run/first_stage.h"

namespace stagecraft::run {

/// Fills the functions, the interned bytes and the long loops. Returns the number of a trap in which some function ends
/// on every path, if there is such a function.
std::optional<std::uint32_t> read_trace(std::string_view stream, Trace& trace);

}  // namespace stagecraft::run
