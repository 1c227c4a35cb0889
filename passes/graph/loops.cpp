#include "passes/graph/loops.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <numeric>

namespace stagecraft::graph {
namespace {

struct Nesting {
  std::vector<Node> header_above;  ///< Of the innermost loop that holds each node and that it does not head.
  std::vector<bool> is_header;
  std::vector<bool> has_side_entry;
};

/// The positions in `graph.arcs()` of all but the back edges, each under the nearest common ancestor of its ends.
Adjacency arcs_by_common_ancestor(const Graph& graph, const DepthFirstTree& search) {
  std::vector<Arc> numbered;
  for (const auto [i, arc] : llvm::enumerate(graph.arcs())) numbered.emplace_back(arc.first, i);
  const Adjacency leaving(graph.size(), numbered);
  numbered.clear();
  std::vector<Node> path;
  for (const Node from : search.preorder) {
    while (!path.empty() && path.back() != search.parent[from]) path.pop_back();
    path.push_back(from);
    for (const std::uint32_t arc : leaving[from]) {
      const Node to = graph.arcs()[arc].second;
      const Node common = *std::prev(llvm::partition_point(path, [&](Node at) { return search.is_ancestor(at, to); }));
      if (common != to) numbered.emplace_back(common, arc);
    }
  }
  return {graph.size(), numbered};
}

/// Finds the loops from the inside out, collapsing each into its header. As Ramalingam proposed, an arc is held back
/// until the search is above both of its ends, or else a side entry would be seen again by each loop that it enters.
Nesting find_nesting(const Graph& graph, const DepthFirstTree& search) {
  Nesting nesting{std::vector<Node>(graph.size(), none), std::vector<bool>(graph.size()),
                  std::vector<bool>(graph.size())};
  std::vector<Node> collapsed(graph.size());
  std::iota(collapsed.begin(), collapsed.end(), 0);
  const auto outermost = [&](Node node) {
    while (collapsed[node] != node) node = collapsed[node] = collapsed[collapsed[node]];
    return node;
  };

  const Adjacency held_back = arcs_by_common_ancestor(graph, search);
  // The first position in preorder at which an arc into a node, or into what has collapsed into it, is let in.
  std::vector<std::uint32_t> entered_from(graph.size(), none);
  for (const Node common : search.postorder)
    for (const std::uint32_t arc : held_back[common]) entered_from[graph.arcs()[arc].second] = search.first[common];

  std::vector<llvm::SmallVector<Node, 2>> sources(graph.size());
  std::vector<Node> pending;
  for (const Node header : llvm::reverse(search.preorder)) {
    for (const std::uint32_t arc : held_back[header])
      sources[outermost(graph.arcs()[arc].second)].push_back(graph.arcs()[arc].first);
    for (const Node from : graph.predecessors(header))
      if (search.is_ancestor(header, from)) pending.push_back(from);
    nesting.is_header[header] = !pending.empty();
    while (!pending.empty()) {
      const Node node = outermost(pending.back());
      pending.pop_back();
      if (node == header) continue;
      collapsed[node] = nesting.header_above[node] = header;
      llvm::append_range(pending, sources[node]);
      if (entered_from[node] < search.first[header]) nesting.has_side_entry[header] = true;
      entered_from[header] = std::min(entered_from[header], entered_from[node]);
    }
  }
  return nesting;
}

}  // namespace

LoopForest::LoopForest(const Graph& graph) : loop_of_(graph.size(), none) {
  const DepthFirstTree search = depth_first_tree(graph);
  starts_.resize(1);
  if (llvm::none_of(graph.arcs(), [&](const Arc& arc) { return search.is_ancestor(arc.second, arc.first); })) return;
  const Nesting nesting = find_nesting(graph, search);

  std::vector<std::uint32_t> loops_inside(graph.size());
  for (const Node node : search.postorder)
    if (nesting.is_header[node] && nesting.header_above[node] != none)
      loops_inside[nesting.header_above[node]] += loops_inside[node] + 1;

  const auto count = std::count(nesting.is_header.begin(), nesting.is_header.end(), true);
  loops_.resize(count);
  end_.resize(count);
  starts_.resize(count + 1);
  LoopId next_outermost = 0;
  for (const Node node : llvm::reverse(search.postorder)) {
    const LoopId around = nesting.header_above[node] == none ? none : loop_of_[nesting.header_above[node]];
    loop_of_[node] = around;
    if (nesting.is_header[node]) {
      LoopId& next = around == none ? next_outermost : end_[around];
      const LoopId id = loop_of_[node] = std::exchange(next, next + loops_inside[node] + 1);
      end_[id] = id + 1;
      loops_[id] = {node, around, around == none ? 1 : loops_[around].depth + 1, !nesting.has_side_entry[node]};
      for (const Node from : graph.predecessors(node))
        if (search.is_ancestor(node, from)) loops_[id].latches.push_back(from);
    }
    if (loop_of_[node] != none) ++starts_[loop_of_[node]];
  }

  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  nodes_.resize(starts_.back());
  for (const Node node : search.postorder)
    if (loop_of_[node] != none) nodes_[--starts_[loop_of_[node]]] = node;
}

bool LoopForest::is_reducible() const {
  return llvm::all_of(loops_, [](const Loop& loop) { return loop.is_reducible; });
}

}  // namespace stagecraft::graph
