#include <llvm/ADT/STLExtras.h>

#include <map>

#include "passes/graph/dominators.h"
#include "passes/ir/uses.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// In the graph along which edges copy values, with a start that leads to all that is no block argument, an argument
/// is a copy of whatever dominates it.
bool remove_copies(Function& function) {
  std::vector<ValueId> values = {none};
  std::vector<graph::Node> nodes(function.values.size(), none);
  std::vector<graph::Arc> arcs;
  const auto node_of = [&](ValueId id) {
    if (nodes[id] == none) {
      nodes[id] = static_cast<graph::Node>(values.size());
      values.push_back(id);
      if (function.values[id].opcode != Opcode::BlockArgument) arcs.emplace_back(0, nodes[id]);
    }
    return nodes[id];
  };
  for (const Block& block : function.blocks) {
    for (const Edge& edge : block.terminator.edges) {
      for (const auto [passed, argument] : llvm::zip(edge.arguments, function.blocks[edge.target].arguments)) {
        const graph::Node source = function.values[passed].type == function.values[argument].type ? node_of(passed) : 0;
        const graph::Node target = node_of(argument);
        arcs.emplace_back(source, target);
      }
    }
  }
  const graph::DominatorTree dominators(graph::Graph(values.size(), std::move(arcs)));
  Replacements replacements;
  for (const graph::Node node : llvm::drop_begin(dominators.preorder()))
    if (dominators.parent(node) != 0) replacements.replace(values[node], values[dominators.parent(node)]);
  return replacements.apply(function);
}

bool remove_repeats(Function& function) {
  std::vector<std::vector<const Edge*>> incoming(function.blocks.size());
  for (const Block& block : function.blocks)
    for (const Edge& edge : block.terminator.edges)
      if (edge.arguments.size() > 1) incoming[edge.target].push_back(&edge);
  Replacements replacements;
  for (const auto& [block, edges] : llvm::zip(function.blocks, incoming)) {
    if (edges.empty()) continue;
    std::map<std::vector<std::uint32_t>, ValueId> by_sources;
    for (const auto [position, argument] : llvm::enumerate(block.arguments)) {
      std::vector<std::uint32_t> key = {function.values[argument].type};
      for (const Edge* edge : edges) key.push_back(edge->arguments[position]);
      replacements.replace(argument, by_sources.try_emplace(std::move(key), argument).first->second);
    }
  }
  return replacements.apply(function);
}

}  // namespace

bool remove_trivial_arguments(Module& /*module*/, Function& function) {
  const bool had_copies = remove_copies(function);
  return remove_repeats(function) || had_copies;
}

}  // namespace stagecraft::simplify
