// Passes that remove blocks.
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

#include "passes/ir/evaluate.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/control_flow.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// Where an edge leads on to, if its target does nothing but decide that. The target's values must have no outside
/// uses.
std::optional<Edge> edge_beyond(const Module& module, const Function& function, const Edge& edge) {
  constexpr std::size_t max_test_length = 4;
  const Block& block = function.blocks[edge.target];
  const Terminator& exit = block.terminator;
  if (exit.edges.empty() || block.operations.size() > max_test_length) return {};
  const auto passed_for = [&](ValueId id) {
    const auto argument = llvm::find(block.arguments, id);
    return argument == block.arguments.end() ? id : edge.arguments[argument - block.arguments.begin()];
  };
  llvm::SmallDenseMap<ValueId, llvm::APInt> results;
  const auto bits_of = [&](ValueId id) {
    const auto found = results.find(id);
    return found != results.end() ? &found->second : constant_of(function, passed_for(id));
  };
  for (const ValueId id : block.operations) {
    const Value& operation = function.values[id];
    if (!is_comparison(operation.opcode) && operation.opcode != Opcode::Not && operation.opcode != Opcode::Convert)
      return {};
    llvm::SmallVector<Number, 2> operands;
    for (const ValueId operand : operation.operands) {
      if (!bits_of(operand)) return {};
      operands.push_back({function.values[operand].type, *bits_of(operand)});
    }
    const auto result = evaluate(module, operation, operands);
    if (!result || is_pointer(module.types, operation.type)) return {};
    results.try_emplace(id, *result);
  }
  if (exit.kind != Exit::Jump && !bits_of(exit.value)) return {};
  Edge beyond = exit.kind == Exit::Jump ? exit.edges[0] : edge_taken(function, exit, *bits_of(exit.value));
  for (ValueId& argument : beyond.arguments) {
    if (results.contains(argument)) return {};
    argument = passed_for(argument);
  }
  return beyond;
}

/// Equal for two blocks without arguments if they do the same.
std::vector<std::uint32_t> behaviour_of(const Function& function, const Block& block) {
  std::vector<std::uint32_t> key;
  llvm::SmallDenseMap<ValueId, std::uint32_t> positions;
  const auto add_use = [&](ValueId id) {
    const auto local = positions.find(id);
    key.push_back(local == positions.end() ? id : none - local->second);
  };
  for (const ValueId id : block.operations) {
    const Value& value = function.values[id];
    key.insert(key.end(), {static_cast<std::uint32_t>(value.opcode), value.type, value.index,
                           static_cast<std::uint32_t>(value.operands.size())});
    llvm::for_each(value.operands, add_use);
    positions.try_emplace(id, positions.size());
  }
  key.insert(key.end(), {none, static_cast<std::uint32_t>(block.terminator.kind),
                         static_cast<std::uint32_t>(block.terminator.edges.size())});
  for (const Edge& edge : block.terminator.edges) key.push_back(edge.target);
  for_each_terminator_use(block.terminator, add_use);
  return key;
}

}  // namespace

bool thread_jumps(Module& module, Function& function) {
  constexpr int max_hops = 8;
  const BlockOrder order(function);
  const LoopPragmas pragmas(function, order);
  const std::vector<bool> has_outside_uses = blocks_with_outside_uses(function);
  bool has_changed = false;
  // From the end backwards, so that a chain of empty blocks has collapsed before an edge into it is followed.
  for (const BlockId block : llvm::reverse(order.blocks)) {
    Terminator& exit = function.blocks[block].terminator;
    for (Edge& edge : exit.edges) {
      for (int hop = 0; hop < max_hops && !order.is_header[edge.target] && !has_outside_uses[edge.target]; ++hop) {
        std::optional<Edge> beyond = edge_beyond(module, function, edge);
        if (!beyond) break;
        edge = std::move(*beyond);
        has_changed = true;
      }
    }
    has_changed |= remove_idle_choices(exit);
  }
  if (!has_changed) return false;
  pragmas.remove_orphans(function);
  remove_unreachable_blocks(function);
  return true;
}

bool merge_blocks(Module& /*module*/, Function& function) {
  const BlockOrder order(function);
  Replacements replacements;
  for (const BlockId first : order.blocks) {
    Block& block = function.blocks[first];
    while (block.terminator.kind == Exit::Jump &&
           order.graph.predecessors(block.terminator.edges[0].target).size() == 1) {
      const Edge edge = block.terminator.edges[0];
      Block next = std::exchange(function.blocks[edge.target], {});
      for (const auto [argument, passed] : llvm::zip(next.arguments, edge.arguments))
        replacements.replace(argument, passed);
      llvm::append_range(block.operations, next.operations);
      block.terminator = std::move(next.terminator);
    }
  }
  replacements.apply(function);
  return remove_unreachable_blocks(function);
}

bool merge_alike_arms(Module& /*module*/, Function& function) {
  const BlockOrder order(function);
  const std::vector<bool> has_outside_uses = blocks_with_outside_uses(function);
  bool has_changed = false;
  for (const BlockId chooser : llvm::reverse(order.blocks)) {
    Terminator& exit = function.blocks[chooser].terminator;
    if (exit.edges.size() < 2) continue;
    std::map<std::vector<std::uint32_t>, BlockId> arms;
    for (Edge& edge : exit.edges) {
      if (!edge.arguments.empty() || has_outside_uses[edge.target] || order.graph.predecessors(edge.target).size() != 1)
        continue;
      const auto [found, is_new] = arms.try_emplace(behaviour_of(function, function.blocks[edge.target]), edge.target);
      edge.target = found->second;
      has_changed |= !is_new;
    }
    has_changed |= remove_idle_choices(exit);
  }
  remove_unreachable_blocks(function);
  return has_changed;
}

}  // namespace stagecraft::simplify
