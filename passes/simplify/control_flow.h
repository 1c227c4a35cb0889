// What the passes that change the graph share.
#pragma once

#include <utility>
#include <vector>

#include "passes/graph/graph.h"

namespace stagecraft::simplify {

/// A snapshot of a function's blocks.
struct BlockOrder {
  explicit BlockOrder(const ir::Function& function);

  graph::Graph graph;
  std::vector<ir::BlockId> blocks;  ///< In reverse post-order.
  std::vector<bool> is_header;      ///< Whether an edge leads back to a block, against that order.
};

/// By BlockId: whether another block uses a value that this one defines.
std::vector<bool> blocks_with_outside_uses(const ir::Function& function);

bool is_same_edge(const ir::Edge& a, const ir::Edge& b);
/// The edge that a branch or switch takes on this constant.
const ir::Edge& edge_taken(const ir::Function& function, const ir::Terminator& exit, const llvm::APInt& value);
/// Drops the cases of a switch that do what its default does, and makes a jump of a choice with one outcome.
bool remove_idle_choices(ir::Terminator& exit);

/// A Pragma belongs to the next loop. A pass that may undo loops keeps it from passing to a later one with this.
class LoopPragmas {
 public:
  LoopPragmas(const ir::Function& function, const BlockOrder& order);
  /// To be called before blocks are renumbered.
  void remove_orphans(ir::Function& function) const;

 private:
  std::vector<std::pair<ir::BlockId, ir::BlockId>> headers_;  ///< A block with a pragma, and its loop's header.
};

}  // namespace stagecraft::simplify
