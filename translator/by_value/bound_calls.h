// An open entry is staged by value through a function that calls it with the bound values.
#pragma once

#include <string>
#include <string_view>

#include "translator/front_end/two_stage_program.h"

namespace stagecraft::by_value {

/// What the function for an entry has as its section, so that it can be found.
std::string section_of_bound_call(const EntrySite& site);

/// C++ to put after the source: one such function for each bound entry that is no member. The values, in the form of
/// <stagecraft/specialize/values.h>, stand in it as an array of bytes, and the first stage's own reader reads them.
std::string bound_calls(const TwoStageProgram& program, std::string_view values);

}  // namespace stagecraft::by_value
