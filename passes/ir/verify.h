// Checks the rules of the IR.
#pragma once

#include <string_view>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// Checks the shape of the graph, the operands and types of operations, and that each definition dominates its uses.
/// Throws std::logic_error with the fault, `when` it was found (such as "after folding"), and the function's text.
/// Pointers that differ in qualifiers alone count as one type. Unreachable blocks are allowed.
void verify(const Module& module, const Function& function, std::string_view when = {});
void verify(const Module& module, std::string_view when = {});

}  // namespace stagecraft::ir
