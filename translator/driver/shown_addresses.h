// The values of `specialize` travel as copies. A caller could tell, if it has passed a pointer and gets one back.
#pragma once

#include <optional>

#include "passes/ir/ir.h"

namespace stagecraft {

/// A place where the address of known data may be returned, stored, compared with another or taken as a number.
std::optional<Place> place_that_shows_address(const ir::Module& module);

}  // namespace stagecraft
