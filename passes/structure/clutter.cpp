#include <llvm/ADT/STLExtras.h>

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

void empty_unreachable_blocks(ir::Function& function) {
  const graph::DepthFirstTree search = graph::depth_first_tree(graph::Graph(function));
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    if (!search.is_reachable(block)) function.blocks[block] = {};
}

/// A pragma belongs to the first loop header that follows it.
void gather_advice(Body& body) {
  const ir::Function& function = body.expressions.function();
  const std::vector<BlockId> homes = ir::defining_blocks(function);
  for (const ir::ParallelLoop& loop : function.parallel_loops)
    if (homes[loop.counter] != none) body.advice[homes[loop.counter]].parallel = loop;
  if (llvm::none_of(function.values, [](const ir::Value& value) { return value.opcode == Opcode::Pragma; })) return;

  const graph::Graph graph(function);
  const graph::DominatorTree dominators(graph);
  const graph::LoopForest forest(graph);
  std::vector<std::pair<BlockId, ir::TextId>> waiting;
  for (const BlockId block : dominators.preorder()) {
    if (forest.is_header(block)) {
      for (const auto& [home, text] : waiting)
        if (dominators.dominates(home, block)) body.advice[block].pragmas.push_back(text);
      waiting.clear();
    }
    for (const ValueId id : function.blocks[block].operations)
      if (function.values[id].opcode == Opcode::Pragma) waiting.emplace_back(block, function.values[id].index);
  }
}

/// Replaces the arguments of blocks that one edge leads to, and makes each parameter one value.
void remove_copies(ir::Function& function) {
  const graph::Graph graph(function);
  ir::Replacements replacements;
  for (const ir::Block& block : function.blocks)
    for (const ir::Edge& edge : block.terminator.edges)
      if (graph.predecessors(edge.target).size() == 1)
        for (const auto [receiver, passed] : llvm::zip(function.blocks[edge.target].arguments, edge.arguments))
          replacements.replace(receiver, passed);
  std::vector<ValueId> parameters(function.parameters.size(), none);
  for (ValueId id = 0; id < function.values.size(); ++id) {
    if (function.values[id].opcode != Opcode::Parameter) continue;
    ValueId& first = parameters[function.values[id].index];
    if (first == none)
      first = id;
    else
      replacements.replace(id, first);
  }
  replacements.apply(function);
}

void remove_dead_values(Expressions& expressions) {
  ir::Function& function = expressions.function();
  std::vector<graph::Arc> passes;
  std::vector<ValueId> pending;
  for (const ir::Block& block : function.blocks) {
    for (const ValueId id : block.operations)
      if (expressions[id].opcode < Opcode::Assume && expressions.own_access(id) == Access::Effect &&
          expressions.try_mark(id) != ir::TryMark::Expose)
        pending.push_back(id);
    if (block.terminator.value != none) pending.push_back(block.terminator.value);
    for (const ir::Edge& edge : block.terminator.edges)
      for (const auto [receiver, passed] : llvm::zip(function.blocks[edge.target].arguments, edge.arguments))
        passes.emplace_back(receiver, passed);
  }
  const graph::Adjacency sources(expressions.size(), passes);
  std::vector<bool> is_dead(expressions.size(), true);
  while (!pending.empty()) {
    const ValueId id = pending.back();
    pending.pop_back();
    if (!is_dead[id]) continue;
    is_dead[id] = false;
    llvm::append_range(pending, expressions[id].operands);
    llvm::append_range(pending, sources[id]);
  }
  ir::remove_block_arguments(function, is_dead);
  for (ir::Block& block : function.blocks) std::erase_if(block.operations, [&](ValueId id) { return is_dead[id]; });
}

void bypass_empty_blocks(Body& body) {
  ir::Function& function = body.expressions.function();
  const graph::Graph graph(function);
  const graph::LoopForest forest(graph);
  // Ways into a loop that have met stay together, so that the loop starts its variables once.
  const auto starts_loop = [&](BlockId block, const ir::Edge& edge) {
    return graph.predecessors(block).size() > 1 && !edge.arguments.empty() && forest.is_header(edge.target) &&
           !forest.contains(forest.loop_of(edge.target), block);
  };
  // In post-order, an empty block's own edge has been shortened before any edge that leads to it, but for back edges.
  for (const BlockId from : graph::depth_first_tree(graph).postorder) {
    for (ir::Edge& edge : function.blocks[from].terminator.edges) {
      const ir::Block& target = function.blocks[edge.target];
      if (target.arguments.empty() && target.operations.empty() && target.terminator.kind == ir::Exit::Jump &&
          !body.advice.contains(edge.target) && !starts_loop(edge.target, target.terminator.edges[0]))
        edge = ir::Edge(target.terminator.edges[0]);
    }
  }
  empty_unreachable_blocks(function);
}

}  // namespace

void merge_straight_blocks(Body& body) {
  ir::Function& function = body.expressions.function();
  const graph::Graph graph(function);
  for (const BlockId id : graph::reverse_post_order(graph)) {
    ir::Block& block = function.blocks[id];
    while (block.terminator.kind == ir::Exit::Jump) {
      const BlockId target = block.terminator.edges[0].target;
      if (graph.predecessors(target).size() != 1 || !function.blocks[target].arguments.empty()) break;
      ir::Block next = std::exchange(function.blocks[target], {});
      llvm::append_range(block.operations, next.operations);
      block.terminator = std::move(next.terminator);
    }
  }
}

void remove_clutter(Body& body) {
  ir::Function& function = body.expressions.function();
  empty_unreachable_blocks(function);
  gather_advice(body);
  remove_copies(function);
  remove_dead_values(body.expressions);
  bypass_empty_blocks(body);
  merge_straight_blocks(body);
}

}  // namespace stagecraft::structure
