#include <llvm/ADT/STLExtras.h>

#include "passes/graph/graph.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;

bool remove_dead_code(Module& module, Function& function) {
  std::vector<bool> is_dead(function.values.size(), true);
  std::vector<ValueId> pending;
  const auto need = [&](ValueId id) {
    if (is_dead[id]) pending.push_back(id);
    is_dead[id] = false;
  };
  std::vector<graph::Arc> copies;
  for (const Block& block : function.blocks) {
    for (const ValueId id : block.operations)
      if (has_effect(module, function, function.values[id])) need(id);
    if (block.terminator.value != none) need(block.terminator.value);
    for (const Edge& edge : block.terminator.edges)
      for (const auto [argument, passed] : llvm::zip(function.blocks[edge.target].arguments, edge.arguments))
        copies.emplace_back(argument, passed);
  }
  const graph::Adjacency sources(function.values.size(), copies);
  while (!pending.empty()) {
    const ValueId id = pending.back();
    pending.pop_back();
    for (const ValueId operand : function.values[id].operands) need(operand);
    for (const ValueId passed : sources[id]) need(passed);
  }

  const auto is_unneeded = [&](ValueId id) -> bool { return is_dead[id]; };
  bool has_changed = false;
  for (Block& block : function.blocks)
    has_changed |= std::erase_if(block.operations, is_unneeded) != 0 || llvm::any_of(block.arguments, is_unneeded);
  remove_block_arguments(function, is_dead);
  return has_changed;
}

}  // namespace stagecraft::simplify
