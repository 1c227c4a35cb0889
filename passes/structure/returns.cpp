#include <llvm/ADT/STLExtras.h>

#include "passes/graph/graph.h"
#include "passes/ir/uses.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

constexpr std::size_t most_repeated_destructors = 8;

/// Objects that are built only to be returned, and are never alive together, become one.
void share_result_slot(ir::Function& function, llvm::ArrayRef<BlockId> returns) {
  const std::vector<std::uint32_t> uses = ir::count_uses(function);
  ir::Replacements replacements;
  ValueId shared = none;
  for (const BlockId id : returns) {
    const ir::Block& block = function.blocks[id];
    const ValueId result = block.terminator.value;
    const auto builds_it = [&](ValueId each) {
      return function.values[each].opcode == Opcode::Construct && function.values[each].operands[0] == result;
    };
    if (uses[result] != 2 || llvm::none_of(block.operations, builds_it)) continue;
    if (shared == none) shared = result;
    if (result != shared) replacements.replace(result, shared);
  }
  replacements.apply(function);
}

bool only_returns_its_argument(const Expressions& expressions, const ir::Block& block) {
  return block.terminator.kind == ir::Exit::Return && block.arguments.size() == 1 &&
         block.terminator.value == block.arguments[0] && expressions.name(block.arguments[0]).empty() &&
         block.operations.size() <= most_repeated_destructors && llvm::all_of(block.operations, [&](ValueId id) {
           return expressions[id].opcode == Opcode::Destroy && expressions[id].operands[0] != block.arguments[0];
         });
}

}  // namespace

bool can_merge_results(const Expressions& expressions) {
  const ir::Parameter& result = expressions.function().result;
  const ir::TypeTable& types = expressions.module().types;
  if (result.passing != ir::Passing::Object) return true;
  const std::string& name = types.body(types[result.type].element).name;
  return name.starts_with("std::") || name.starts_with("::std::");
}

void merge_returns(Expressions& expressions) {
  ir::Function& function = expressions.function();
  std::vector<BlockId> returns;
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    if (function.blocks[block].terminator.kind == ir::Exit::Return) returns.push_back(block);
  if (returns.size() < 2 || !can_merge_results(expressions)) return;
  if (function.result.passing == ir::Passing::Object) share_result_slot(function, returns);

  ir::Block merged{{}, {}, function.blocks[returns.back()].terminator};
  const auto differs = [&](BlockId block) {
    return function.blocks[block].terminator.value != merged.terminator.value;
  };
  const bool passes_result = llvm::any_of(returns, differs);
  if (passes_result) merged.arguments = {merged.terminator.value = expressions.variable(function.result.type, {})};
  std::vector<bool> is_bare(function.blocks.size() + 1);
  for (const BlockId id : returns) {
    ir::Block& block = function.blocks[id];
    ir::Edge edge{static_cast<BlockId>(function.blocks.size())};
    if (passes_result) edge.arguments = {block.terminator.value};
    block.terminator = {.kind = ir::Exit::Jump, .edges = {edge}, .place = block.terminator.place};
    is_bare[id] = id != 0 && block.arguments.empty() && block.operations.empty();
  }
  for (ir::Block& block : function.blocks)
    for (ir::Edge& edge : block.terminator.edges)
      if (is_bare[edge.target]) edge = function.blocks[edge.target].terminator.edges[0];
  for (const BlockId id : returns)
    if (is_bare[id]) function.blocks[id] = {};
  function.blocks.push_back(std::move(merged));
}

void split_returns(Expressions& expressions) {
  ir::Function& function = expressions.function();
  const graph::DepthFirstTree search = graph::depth_first_tree(graph::Graph(function));
  std::vector<bool> is_split(function.blocks.size());
  // In post-order, so that a block which becomes a bare return is split in its turn.
  for (const BlockId id : search.postorder) {
    for (std::size_t i = 0; i < function.blocks[id].terminator.edges.size(); ++i) {
      const ir::Edge edge = function.blocks[id].terminator.edges[i];
      if (!is_split[edge.target]) continue;
      ir::Block copy = function.blocks[edge.target];
      copy.arguments.clear();
      copy.terminator.value = edge.arguments[0];
      for (ValueId& operation : copy.operations) operation = expressions.add(expressions[operation]);
      ir::Block& block = function.blocks[id];
      if (block.terminator.kind == ir::Exit::Jump) {
        llvm::append_range(block.operations, copy.operations);
        block.terminator = copy.terminator;
      } else {
        block.terminator.edges[i] = {static_cast<BlockId>(function.blocks.size())};
        function.blocks.push_back(std::move(copy));
      }
    }
    is_split[id] = only_returns_its_argument(expressions, function.blocks[id]);
  }
  for (BlockId id = 0; id < is_split.size(); ++id)
    if (is_split[id]) function.blocks[id] = {};
}

}  // namespace stagecraft::structure
