#include "passes/ranges/whole_numbers.h"

#include <llvm/ADT/IntEqClasses.h>

#include "passes/graph/graph.h"
#include "passes/ir/builder.h"
#include "passes/ir/queries.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using ir::ValueId;

bool is_small_and_whole(const Range& range, ir::TypeId type) {
  const auto* reals = std::get_if<Reals>(&range);
  const double limit = type == ir::builtin::Float ? 0x1p24 : 0x1p31;
  return reals != nullptr && !reals->may_be_nan && !reals->may_be_negative_zero && !reals->may_have_fraction &&
         reals->low > -limit && reals->high < limit;
}

bool is_exact_arithmetic(Opcode opcode) {
  return opcode == Opcode::Add || opcode == Opcode::Subtract || opcode == Opcode::Multiply || opcode == Opcode::Negate;
}

/// Each floating operand or edge argument, with the whole number that is made from it.
std::vector<graph::Arc> flows_into(const ir::Module& module, const ir::Function& function,
                                   const std::vector<bool>& is_whole) {
  std::vector<graph::Arc> flows;
  for (const ir::Block& block : function.blocks) {
    for (const ValueId id : block.operations)
      for (const ValueId operand : function.values[id].operands)
        if (is_whole[id] && ir::is_floating(module.types, function.values[operand].type))
          flows.emplace_back(operand, id);
    for (const ir::Edge& edge : block.terminator.edges)
      for (const auto [given, argument] : llvm::zip(edge.arguments, function.blocks[edge.target].arguments))
        if (is_whole[argument]) flows.emplace_back(given, argument);
  }
  return flows;
}

/// The whole numbers that are made from whole numbers alone, in groups that do some arithmetic.
std::vector<bool> choose_whole_numbers(const ir::Module& module, const ir::Function& function, const Ranges& ranges) {
  const std::size_t count = ranges.of.size();
  std::vector<bool> is_whole(count);
  bool has_arithmetic = false;
  for (ValueId id = 0; id < count; ++id) {
    const ir::Value& value = function.values[id];
    const bool has_twin = is_exact_arithmetic(value.opcode) || value.opcode == Opcode::Constant ||
                          value.opcode == Opcode::BlockArgument || value.opcode == Opcode::Select ||
                          value.opcode == Opcode::Convert;
    is_whole[id] = has_twin && is_small_and_whole(ranges.of[id], value.type);
    has_arithmetic |= is_whole[id] && is_exact_arithmetic(value.opcode);
  }
  if (!has_arithmetic) return {};

  const std::vector<graph::Arc> flows = flows_into(module, function, is_whole);
  const graph::Adjacency users(count, flows);
  std::vector<ValueId> spoiled;
  for (ValueId id = 0; id < count; ++id)
    if (!is_whole[id]) spoiled.push_back(id);
  while (!spoiled.empty()) {
    const ValueId id = spoiled.back();
    spoiled.pop_back();
    for (const ValueId user : users[id]) {
      if (is_whole[user]) spoiled.push_back(user);
      is_whole[user] = false;
    }
  }

  llvm::IntEqClasses groups(count);
  for (const auto& [source, user] : flows)
    if (is_whole[user] && ir::constant_of(function, source) == nullptr) groups.join(source, user);
  groups.compress();
  std::vector<bool> is_worthwhile(count);
  for (ValueId id = 0; id < count; ++id)
    if (is_whole[id] && is_exact_arithmetic(function.values[id].opcode)) is_worthwhile[groups[id]] = true;
  for (ValueId id = 0; id < count; ++id)
    if (ir::constant_of(function, id) == nullptr && !is_worthwhile[groups[id]]) is_whole[id] = false;
  return is_whole;
}

class Twins {
 public:
  Twins(ir::Module& module, ir::Function& function, const Ranges& ranges, std::vector<bool> is_whole)
      : builder_(module, function), function_(function), ranges_(ranges), is_whole_(std::move(is_whole)) {}

  bool rewrite() {
    for (ir::Block& block : function_.blocks)
      for (ir::Edge& edge : block.terminator.edges)
        for (const auto [given, argument] : llvm::zip(edge.arguments, function_.blocks[edge.target].arguments))
          if (is_whole(argument)) given = twin(given);
    for (ir::Block& block : function_.blocks) rewrite(block);
    return !twins_.empty();
  }

 private:
  bool is_whole(ValueId id) const { return id < is_whole_.size() && is_whole_[id]; }

  ValueId twin(ValueId id) {
    if (ir::constant_of(function_, id) != nullptr)
      return builder_.integer(ir::builtin::Int, static_cast<int>(std::get<Reals>(ranges_.of[id]).low));
    const auto [entry, is_new] = twins_.try_emplace(id);
    if (is_new) entry->second = builder_.create({.opcode = Opcode::BlockArgument, .type = ir::builtin::Int});
    return entry->second;
  }

  /// Moves a value's computation to its twin.
  ValueId hand_over(ValueId id) {
    const ValueId integer = twin(id);
    ir::Value moved = function_.values[id];
    for (ValueId& operand : moved.operands)
      if (is_whole(operand)) operand = twin(operand);
    moved.type = ir::builtin::Int;
    function_.values[id] = {Opcode::Convert, function_.values[id].type, 0, {integer}, 0, moved.place};
    function_.values[integer] = std::move(moved);
    return integer;
  }

  void rewrite(ir::Block& block) {
    std::vector<ValueId> operations;
    for (ValueId& argument : block.arguments) {
      if (!is_whole(argument)) continue;
      operations.push_back(argument);
      argument = hand_over(argument);
    }
    for (const ValueId id : block.operations) {
      if (is_whole(id))
        operations.push_back(hand_over(id));
      else
        read_twins(id);
      operations.push_back(id);
    }
    block.operations = std::move(operations);
  }

  /// Comparisons and conversions need no floating operands.
  void read_twins(ValueId id) {
    const Opcode opcode = function_.values[id].opcode;
    if (!ir::is_comparison(opcode) && opcode != Opcode::Convert) return;
    auto operands = function_.values[id].operands;
    if (!llvm::all_of(operands, [&](ValueId operand) { return is_whole(operand); })) return;
    for (ValueId& operand : operands) operand = twin(operand);
    function_.values[id].operands = operands;
  }

  ir::Builder builder_;
  ir::Function& function_;
  const Ranges& ranges_;
  std::vector<bool> is_whole_;
  llvm::DenseMap<ValueId, ValueId> twins_;
};

}  // namespace

bool compute_whole_numbers_as_integers(ir::Module& module, ir::Function& function, const Ranges& ranges) {
  std::vector<bool> is_whole = choose_whole_numbers(module, function, ranges);
  return !is_whole.empty() && Twins(module, function, ranges, std::move(is_whole)).rewrite();
}

}  // namespace stagecraft::ranges
