// The header that --header writes.
#pragma once

#include <string>
#include <string_view>

#include "translator/front_end/two_stage_program.h"

namespace stagecraft {

/// Declares the entries that other files can call, after the source's own unconditional includes. Members are left to
/// their classes.
std::string entry_declarations(const TwoStageProgram& program, std::string_view source);

}  // namespace stagecraft
