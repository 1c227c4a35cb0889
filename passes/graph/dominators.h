// Which nodes every path from the start must pass.
#pragma once

#include "passes/graph/graph.h"

namespace stagecraft::graph {

/// Unreachable nodes are not in the tree: they neither dominate nor are dominated.
class DominatorTree {
 public:
  explicit DominatorTree(const Graph& graph);

  bool is_reachable(Node node) const { return tree_.is_reachable(node); }
  /// The immediate dominator, or `none` for the start.
  Node parent(Node node) const { return tree_.parent[node]; }
  /// In reverse post-order of the graph.
  llvm::ArrayRef<Node> children(Node node) const { return children_[node]; }
  std::uint32_t depth(Node node) const { return depth_[node]; }
  /// In constant time. A node dominates itself.
  bool dominates(Node above, Node below) const { return tree_.is_ancestor(above, below); }
  /// The nearest node that dominates both, in logarithmic time.
  Node common_dominator(Node a, Node b) const;

  /// The reachable nodes, each directly followed by those that it dominates.
  const std::vector<Node>& preorder() const { return tree_.preorder; }
  /// A node's position in `preorder`, and that of the last node that it dominates.
  std::uint32_t first(Node node) const { return tree_.first[node]; }
  std::uint32_t last(Node node) const { return tree_.last[node]; }
  /// Of the graph.
  const std::vector<Node>& reverse_post_order() const { return reverse_post_order_; }

 private:
  DepthFirstTree tree_;
  Adjacency children_;
  std::vector<std::uint32_t> depth_;
  std::vector<Node> skip_;  ///< An ancestor, chosen so that any other is a logarithmic number of hops away.
  std::vector<Node> reverse_post_order_;
};

/// For each node, where its dominance ends. The result itself is quadratic in the depth of a nest of loops.
Adjacency dominance_frontiers(const Graph& graph, const DominatorTree& dominators);

}  // namespace stagecraft::graph
