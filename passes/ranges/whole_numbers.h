// Floating arithmetic on small whole numbers is exact, so integer arithmetic gives the same values.
#pragma once

#include "passes/ir/ir.h"
#include "passes/ranges/ranges.h"

namespace stagecraft::ranges {

/// Gives each such value an `int` twin, and makes the value itself a conversion of its twin, which is dead if all of
/// its users have twins too. Values that may be NaN or negative zero stay. Returns whether anything changed.
bool compute_whole_numbers_as_integers(ir::Module& module, ir::Function& function, const Ranges& ranges);

}  // namespace stagecraft::ranges
