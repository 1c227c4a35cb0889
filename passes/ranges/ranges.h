// Range analysis: an interval for each integer and floating value, and for each element of a small array.
//
// It sweeps down the dominator tree, so a test refines both of its edges and the join forgets it. What a loop carries
// back, and what arrays hold, is guessed, widened until a sweep confirms the guess, and then narrowed. The number of
// sweeps is bounded. Signed sums are taken not to overflow, and each Assume to hold.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <vector>

#include "passes/ir/ir.h"
#include "passes/ranges/arrays.h"
#include "passes/ranges/facts.h"
#include "passes/ranges/range.h"

namespace stagecraft::ranges {

struct Ranges {
  std::vector<Range> of;                  ///< By ValueId, at the place where the value is computed.
  std::vector<bool> is_exact;             ///< By ValueId: integer arithmetic or conversion that never wraps around.
  std::vector<bool> is_reached;           ///< By BlockId.
  std::vector<Arrival> infeasible_edges;  ///< Of reached blocks, block by block.
  std::vector<ir::ValueId> false_assumes;
  std::vector<std::pair<ir::ValueId, ir::ValueId>> decided_selects;  ///< Each with the operand that it picks.
  std::vector<std::pair<Array, Range>> arrays;  ///< Each table or unescaped local, and all that it may hold.
};

Ranges analyze(const ir::Module& module, const ir::Function& function);

/// For a caller that asks only about loops. In a huge function, what lies outside them is taken as unknown.
Ranges analyze_loops(const ir::Module& module, const ir::Function& function);

}  // namespace stagecraft::ranges
