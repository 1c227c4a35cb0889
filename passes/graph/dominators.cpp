#include "passes/graph/dominators.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace stagecraft::graph {
namespace {

/// Lengauer and Tarjan's algorithm, on preorder numbers. Boost's own version compresses paths by recursion, which
/// overflows the stack on a long loop, and keeps a deque for each node.
class ImmediateDominators {
 public:
  ImmediateDominators(const Graph& graph, const DepthFirstTree& search)
      : size_(search.preorder.size()), semi_(size_), ancestor_(size_, none), dominator_(size_) {
    std::iota(semi_.begin(), semi_.end(), 0);
    best_ = semi_;
    std::vector<std::uint32_t> bucket(size_, none);
    std::vector<std::uint32_t> next_in_bucket(size_, none);
    for (std::uint32_t node = size_; node-- > 1;) {
      const std::uint32_t parent = search.first[search.parent[search.preorder[node]]];
      for (const Node from : graph.predecessors(search.preorder[node]))
        if (search.is_reachable(from)) semi_[node] = std::min(semi_[node], semi_[lowest_above(search.first[from])]);
      next_in_bucket[node] = std::exchange(bucket[semi_[node]], node);
      ancestor_[node] = parent;
      for (auto waiting = std::exchange(bucket[parent], none); waiting != none; waiting = next_in_bucket[waiting]) {
        const std::uint32_t lowest = lowest_above(waiting);
        dominator_[waiting] = semi_[lowest] < semi_[waiting] ? lowest : parent;
      }
    }
    for (std::uint32_t node = 1; node < size_; ++node)
      if (dominator_[node] != semi_[node]) dominator_[node] = dominator_[dominator_[node]];
  }

  std::uint32_t operator[](std::uint32_t number) const { return dominator_[number]; }

 private:
  /// The node with the lowest semidominator on the linked path above `node`.
  std::uint32_t lowest_above(std::uint32_t node) {
    path_.clear();
    for (auto at = node; ancestor_[at] != none && ancestor_[ancestor_[at]] != none; at = ancestor_[at])
      path_.push_back(at);
    for (const std::uint32_t at : llvm::reverse(path_)) {
      const std::uint32_t above = ancestor_[at];
      if (semi_[best_[above]] < semi_[best_[at]]) best_[at] = best_[above];
      ancestor_[at] = ancestor_[above];
    }
    return best_[node];
  }

  std::uint32_t size_;
  std::vector<std::uint32_t> semi_, ancestor_, dominator_, best_, path_;
};

}  // namespace

DominatorTree::DominatorTree(const Graph& graph) : depth_(graph.size()), skip_(graph.size()) {
  const DepthFirstTree search = depth_first_tree(graph);
  const ImmediateDominators immediate(graph, search);
  reverse_post_order_.assign(search.postorder.rbegin(), search.postorder.rend());

  std::vector<Arc> arcs;
  for (const Node node : reverse_post_order_) {
    if (node == 0) continue;
    const Node parent = search.preorder[immediate[search.first[node]]];
    arcs.emplace_back(parent, node);
    depth_[node] = depth_[parent] + 1;
    const Node hop = skip_[parent];
    skip_[node] = depth_[parent] - depth_[hop] == depth_[hop] - depth_[skip_[hop]] ? skip_[hop] : parent;
  }
  children_ = Adjacency(graph.size(), arcs);
  std::reverse(arcs.begin(), arcs.end());
  tree_ = depth_first_tree(Graph(graph.size(), std::move(arcs)));
}

Node DominatorTree::common_dominator(Node a, Node b) const {
  while (!dominates(a, b)) a = dominates(skip_[a], b) ? parent(a) : skip_[a];
  return a;
}

Adjacency dominance_frontiers(const Graph& graph, const DominatorTree& dominators) {
  std::vector<Arc> arcs;
  std::vector<Node> latest(graph.size(), none);
  for (const Node join : dominators.reverse_post_order()) {
    for (Node at : graph.predecessors(join)) {
      if (!dominators.is_reachable(at)) continue;
      for (; at != dominators.parent(join) && latest[at] != join; at = dominators.parent(at)) {
        latest[at] = join;
        arcs.emplace_back(at, join);
      }
    }
  }
  return {graph.size(), arcs};
}

}  // namespace stagecraft::graph
