// What is known at one point of a walk down the dominator tree. Tests add to it, and leaving their branch undoes that.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "passes/graph/dominators.h"
#include "passes/ir/ir.h"
#include "passes/ranges/transfer.h"

namespace stagecraft::ranges {

/// Edge `edge` of the block `from`.
struct Arrival {
  ir::BlockId from = ir::none;
  std::uint32_t edge = 0;
};

/// How control reaches a block, and what it learns there.
struct Passage {
  llvm::SmallVector<Arrival, 2> arrivals;  ///< The feasible edges from blocks that come earlier in the walk.
  llvm::SmallVector<ir::ValueId, 0> assumed;
  bool is_reentered = false;           ///< A block that comes later has an edge to it,
  bool is_reentered_sideways = false;  ///< and does not dominate it.
};

/// Each `learn` returns false if what it is told cannot be. The caller must then undo.
class Facts {
 public:
  struct Mark {
    std::size_t ranges = 0;
    std::size_t relations = 0;
  };

  /// Refines `ranges` in place.
  Facts(const ir::Module& module, const ir::Function& function, const graph::DominatorTree& dominators,
        const std::vector<Passage>& passages, std::vector<Range>& ranges);

  Mark mark() const { return {old_ranges_.size(), old_relations_.size()}; }
  void undo(Mark mark);

  bool learn_truth(ir::ValueId condition, bool truth);
  bool learn_edge(Arrival arrival);
  /// All that a block's only arrival tells: the tests that led to it, from the block's immediate dominator on.
  bool learn_entry(ir::BlockId block);

  Orders orders(ir::ValueId left, ir::ValueId right) const;

 private:
  using Pair = std::pair<ir::ValueId, ir::ValueId>;

  const ir::Type& type_of(ir::ValueId value) const { return module_.types[function_.values[value].type]; }
  bool refine(ir::ValueId id, const Range& range);
  bool refine_operands(ir::ValueId id, const Integers& range);
  bool refine_truth(ir::ValueId condition, bool truth);
  bool refine_orders(ir::ValueId left, Orders allowed, ir::ValueId right);
  bool refine_merged(ir::ValueId argument, bool truth);
  bool refine_edge(Arrival arrival);
  bool refine_path(Arrival arrival, ir::BlockId block);

  const ir::Module& module_;
  const ir::Function& function_;
  const graph::DominatorTree& dominators_;
  const std::vector<Passage>& passages_;
  std::vector<Range>& ranges_;
  llvm::DenseMap<ir::ValueId, std::pair<ir::BlockId, std::uint32_t>> merged_bools_;  ///< Block and position of each.
  llvm::DenseMap<Pair, Orders> relations_;  ///< Between two values that are not constants, the lower id first.
  std::vector<std::pair<ir::ValueId, Range>> old_ranges_;
  std::vector<std::pair<Pair, Orders>> old_relations_;
  unsigned fuel_ = 0;  ///< Bounds the work, and the recursion, of one `learn`.
};

}  // namespace stagecraft::ranges
