#include "passes/graph/graph.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace stagecraft::graph {
namespace {

using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                      boost::no_property, Node, std::uint32_t>;

/// With each node's successors reversed, so that the first of them comes first in reverse post-order.
BoostGraph to_boost(const Graph& graph) {
  std::vector<Arc> arcs;
  arcs.reserve(graph.arcs().size());
  for (Node node = 0; node < graph.size(); ++node) {
    const auto successors = graph.successors(node);
    for (std::size_t i = successors.size(); i-- > 0;) arcs.emplace_back(node, successors[i]);
  }
  return {boost::edges_are_sorted, arcs.begin(), arcs.end(), static_cast<Node>(graph.size())};
}

std::vector<Arc> arcs_of(const ir::Function& function) {
  std::vector<Arc> arcs;
  arcs.reserve(2 * function.blocks.size());
  for (Node block = 0; block < function.blocks.size(); ++block)
    for (const ir::Edge& edge : function.blocks[block].terminator.edges) arcs.emplace_back(block, edge.target);
  return arcs;
}

}  // namespace

Adjacency::Adjacency(std::size_t size, llvm::ArrayRef<Arc> arcs) : starts_(size + 1), nodes_(arcs.size()) {
  for (const Arc& arc : arcs) ++starts_[arc.first];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = arcs.size(); i-- > 0;) nodes_[--starts_[arcs[i].first]] = arcs[i].second;
}

Graph::Graph(std::size_t size, std::vector<Arc> arcs) : size_(size), arcs_(std::move(arcs)), successors_(size, arcs_) {
  std::vector<Arc> reversed = arcs_;
  for (Arc& arc : reversed) std::swap(arc.first, arc.second);
  predecessors_ = Adjacency(size, reversed);
}

Graph::Graph(const ir::Function& function) : Graph(function.blocks.size(), arcs_of(function)) {}

DepthFirstTree depth_first_tree(const Graph& graph) {
  DepthFirstTree tree;
  tree.parent.assign(graph.size(), none);
  tree.first.assign(graph.size(), none);
  tree.last.assign(graph.size(), 0);
  if (graph.size() == 0) return tree;
  // Nearly every pass comes here, and Boost's search would copy the graph and keep a far larger stack.
  tree.preorder.reserve(graph.size());
  tree.postorder.reserve(graph.size());
  const auto enter = [&](Node node) {
    tree.first[node] = tree.preorder.size();
    tree.preorder.push_back(node);
    tree.last[node] = graph.successors(node).size();  // Until the node is left, this counts down its successors.
    return node;
  };
  for (Node node = enter(0); node != none;) {
    if (tree.last[node] == 0) {
      tree.last[node] = tree.preorder.size() - 1;
      tree.postorder.push_back(node);
      node = tree.parent[node];
    } else if (const Node next = graph.successors(node)[--tree.last[node]]; !tree.is_reachable(next)) {
      tree.parent[next] = node;
      node = enter(next);
    }
  }
  return tree;
}

std::vector<Node> reverse_post_order(const Graph& graph) {
  std::vector<Node> order = depth_first_tree(graph).postorder;
  std::reverse(order.begin(), order.end());
  return order;
}

std::vector<bool> reached_from(std::vector<Node> seeds, std::size_t size, llvm::ArrayRef<Arc> arcs) {
  const Adjacency successors(size, arcs);
  std::vector<bool> is_reached(size);
  while (!seeds.empty()) {
    const Node node = seeds.back();
    seeds.pop_back();
    if (is_reached[node]) continue;
    is_reached[node] = true;
    llvm::append_range(seeds, successors[node]);
  }
  return is_reached;
}

StrongComponents strong_components(const Graph& graph) {
  StrongComponents result{.component = std::vector<std::uint32_t>(graph.size())};
  const auto numbers =
      boost::make_iterator_property_map(result.component.begin(), boost::typed_identity_property_map<Node>());
  if (graph.size() != 0) result.count = boost::strong_components(to_boost(graph), numbers);
  return result;
}

}  // namespace stagecraft::graph
