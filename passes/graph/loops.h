// The loops of a graph, and how they nest.
#pragma once

#include "passes/graph/graph.h"

namespace stagecraft::graph {

using LoopId = std::uint32_t;

struct Loop {
  Node header = none;
  LoopId parent = none;
  std::uint32_t depth = 1;
  bool is_reducible = true;        ///< Entered through its header alone.
  std::vector<Node> latches = {};  ///< The source of each arc back to the header.
};

/// Havlak's forest, which for a reducible graph is that of the natural loops. Loops are numbered in preorder.
class LoopForest {
 public:
  explicit LoopForest(const Graph& graph);

  const std::vector<Loop>& loops() const { return loops_; }
  const Loop& operator[](LoopId loop) const { return loops_[loop]; }
  /// The innermost loop that holds a node, or `none`.
  LoopId loop_of(Node node) const { return loop_of_[node]; }
  bool is_header(Node node) const { return loop_of_[node] != none && loops_[loop_of_[node]].header == node; }
  std::uint32_t depth(Node node) const { return loop_of_[node] == none ? 0 : loops_[loop_of_[node]].depth; }
  /// In constant time, with the nodes of inner loops.
  bool contains(LoopId loop, Node node) const { return loop <= loop_of_[node] && loop_of_[node] < end_[loop]; }
  /// The header first, then the loop's own nodes in reverse post-order, then those of each inner loop likewise.
  llvm::ArrayRef<Node> nodes(LoopId loop) const {
    return llvm::ArrayRef(nodes_).slice(starts_[loop], starts_[end_[loop]] - starts_[loop]);
  }
  bool is_reducible() const;

 private:
  std::vector<Loop> loops_;
  std::vector<LoopId> loop_of_;
  std::vector<LoopId> end_;  ///< One past the last loop inside each.
  std::vector<std::uint32_t> starts_;
  std::vector<Node> nodes_;
};

}  // namespace stagecraft::graph
