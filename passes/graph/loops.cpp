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

/// Finds the loops from the inside out, collapsing each into its header.
Nesting find_nesting(const Graph& graph, const DepthFirstTree& search) {
  Nesting nesting{std::vector<Node>(graph.size(), none), std::vector<bool>(graph.size()),
                  std::vector<bool>(graph.size())};
  std::vector<Node> collapsed(graph.size());
  std::iota(collapsed.begin(), collapsed.end(), 0);
  const auto outermost = [&](Node node) {
    while (collapsed[node] != node) node = collapsed[node] = collapsed[collapsed[node]];
    return node;
  };

  std::vector<std::vector<Node>> side_entries(graph.size());
  std::vector<Node> pending;
  for (const Node header : llvm::reverse(search.preorder)) {
    for (const Node from : graph.predecessors(header))
      if (search.is_ancestor(header, from)) pending.push_back(from);
    nesting.is_header[header] = !pending.empty();
    while (!pending.empty()) {
      const Node node = outermost(pending.back());
      pending.pop_back();
      if (node == header) continue;
      if (!search.is_ancestor(header, node)) {
        side_entries[header].push_back(node);
        continue;
      }
      collapsed[node] = nesting.header_above[node] = header;
      for (const Node from : graph.predecessors(node))
        if (search.is_reachable(from)) pending.push_back(from);
      llvm::append_range(pending, std::exchange(side_entries[node], {}));
    }
    std::vector<Node>& entries = side_entries[header];
    std::sort(entries.begin(), entries.end());
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    nesting.has_side_entry[header] = !entries.empty();
  }
  return nesting;
}

}  // namespace

LoopForest::LoopForest(const Graph& graph) : loop_of_(graph.size(), none) {
  const DepthFirstTree search = depth_first_tree(graph);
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
