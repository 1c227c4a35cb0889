// The plain build's IR does not show that a `const` member has one value. The source-level result does: it has a table
// with the member's qualified name.
#pragma once

#include "passes/ir/ir.h"

namespace stagecraft::by_value {

/// Replaces the loads of those coefficients of matrices in `*this` that such a table holds.
void fold_known_members(ir::Module& module, ir::Function& function);

}  // namespace stagecraft::by_value
