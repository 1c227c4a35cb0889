// Long straight-line code often computes all its results, and then stores them. Each waits in a register or is spilled.
#pragma once

#include "passes/ir/ir.h"

namespace stagecraft::simplify {

/// In a long block, moves each store through a parameter up to where its value is computed, past nothing that could
/// tell. Values keep their numbers. Comes after rolling, which needs stores in their regular order.
void store_early(const ir::Module& module, ir::Function& function);

}  // namespace stagecraft::simplify
