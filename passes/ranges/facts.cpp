#include "passes/ranges/facts.h"

#include <algorithm>

#include "passes/ir/queries.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using ir::ValueId;

constexpr unsigned fuel_for_one_fact = 48;
constexpr unsigned longest_replayed_path = 8;

}  // namespace

Facts::Facts(const ir::Module& module, const ir::Function& function, const graph::DominatorTree& dominators,
             const std::vector<Passage>& passages, std::vector<Range>& ranges)
    : module_(module), function_(function), dominators_(dominators), passages_(passages), ranges_(ranges) {
  for (ir::BlockId block = 0; block < function.blocks.size(); ++block)
    for (const auto [position, argument] : llvm::enumerate(function.blocks[block].arguments))
      if (function.values[argument].type == ir::builtin::Bool) merged_bools_[argument] = {block, position};
}

void Facts::undo(Mark mark) {
  for (; old_ranges_.size() > mark.ranges; old_ranges_.pop_back())
    ranges_[old_ranges_.back().first] = std::move(old_ranges_.back().second);
  for (; old_relations_.size() > mark.relations; old_relations_.pop_back()) {
    const auto& [pair, orders] = old_relations_.back();
    if (orders == order::any)
      relations_.erase(pair);
    else
      relations_[pair] = orders;
  }
}

bool Facts::learn_truth(ValueId condition, bool truth) {
  fuel_ = fuel_for_one_fact;
  return refine_truth(condition, truth);
}

bool Facts::learn_edge(Arrival arrival) {
  fuel_ = fuel_for_one_fact;
  return refine_edge(arrival);
}

bool Facts::learn_entry(ir::BlockId block) {
  fuel_ = fuel_for_one_fact;
  const Passage& passage = passages_[block];
  return passage.arrivals.size() != 1 || passage.is_reentered_sideways || refine_path(passage.arrivals[0], block);
}

Orders Facts::orders(ValueId left, ValueId right) const {
  Orders result = possible_orders(type_of(left), ranges_[left], ranges_[right]);
  if (left == right) result &= order::equal | order::unordered;
  if (const auto known = relations_.find(std::minmax(left, right)); known != relations_.end())
    result &= left < right ? known->second : mirrored(known->second);
  return result;
}

bool Facts::refine(ValueId id, const Range& range) {
  Range narrower = range;
  auto* integers = std::get_if<Integers>(&narrower);
  if (integers != nullptr) {
    *integers = integers->intersectWith(std::get<Integers>(ranges_[id]),
                                        type_of(id).is_signed ? Integers::Signed : Integers::Unsigned);
    if (integers->isEmptySet()) return false;
  }
  if (fuel_ == 0 || narrower == ranges_[id]) return true;
  --fuel_;
  old_ranges_.emplace_back(id, std::exchange(ranges_[id], narrower));
  return integers == nullptr || refine_operands(id, *integers);
}

bool Facts::refine_operands(ValueId id, const Integers& range) {
  const ir::Value& value = function_.values[id];
  if (value.type == ir::builtin::Bool) {
    if (!range.isSingleElement()) return true;
    const bool truth = !range.getLower().isZero();
    if (ir::is_comparison(value.opcode))
      return refine_orders(value.operands[0], truth ? orders_of(value.opcode) : order::any & ~orders_of(value.opcode),
                           value.operands[1]);
    if (value.opcode == Opcode::Not) return refine_truth(value.operands[0], !truth);
    if (value.opcode == (truth ? Opcode::And : Opcode::Or))
      return refine_truth(value.operands[0], truth) && refine_truth(value.operands[1], truth);
    if (value.opcode == Opcode::BlockArgument) return refine_merged(id, truth);
    if (value.opcode == Opcode::Select)
      for (const unsigned arm : {1U, 2U})
        if (decided(ranges_[value.operands[3 - arm]]) == !truth)
          return refine_truth(value.operands[0], arm == 1) && refine_truth(value.operands[arm], truth);
  }
  if (value.opcode == Opcode::Convert) {
    const ValueId source = value.operands[0];
    const auto* before = std::get_if<Integers>(&ranges_[source]);
    if (before == nullptr) return true;
    if (value.type == ir::builtin::Bool) {
      const Integers zero(llvm::APInt::getZero(before->getBitWidth()));
      return refine(source, range.getLower().isZero() ? zero : zero.inverse());
    }
    const unsigned bits = before->getBitWidth();
    if (bits > range.getBitWidth() && !fits(type_of(source), *before, type_of(id))) return true;
    return refine(source, type_of(id).is_signed ? range.sextOrTrunc(bits) : range.zextOrTrunc(bits));
  }
  if (value.opcode == Opcode::Add || value.opcode == Opcode::Subtract)
    if (const llvm::APInt* step = ir::constant_of(function_, value.operands[1]))
      return refine(value.operands[0], range.subtract(value.opcode == Opcode::Add ? *step : -*step));
  return true;
}

bool Facts::refine_truth(ValueId condition, bool truth) {
  return refine(condition, truth_range(type_of(condition), !truth, truth));
}

bool Facts::refine_orders(ValueId left, Orders allowed, ValueId right) {
  allowed &= orders(left, right);
  if (allowed == 0) return false;
  if (ir::constant_of(function_, left) == nullptr && ir::constant_of(function_, right) == nullptr) {
    const Pair pair = std::minmax(left, right);
    Orders& known = relations_.try_emplace(pair, order::any).first->second;
    old_relations_.emplace_back(pair, known);
    known = left < right ? allowed : mirrored(allowed);
  }
  const ir::Type& type = type_of(left);
  return refine(left, restricted(type, ranges_[left], allowed, ranges_[right])) &&
         refine(right, restricted(type, ranges_[right], mirrored(allowed), ranges_[left]));
}

/// `a && b` is a merge of `b` and false: where it is true, control came by the edge that brings `b`.
bool Facts::refine_merged(ValueId argument, bool truth) {
  const auto [block, position] = merged_bools_.lookup(argument);
  const Passage& passage = passages_[block];
  if (passage.is_reentered || passage.arrivals.size() > longest_replayed_path) return true;
  const auto brought = [&, at = position](Arrival arrival) {
    return function_.blocks[arrival.from].terminator.edges[arrival.edge].arguments[at];
  };
  llvm::SmallVector<Arrival, 2> fitting;
  for (const Arrival arrival : passage.arrivals)
    if (decided(ranges_[brought(arrival)]) != !truth) fitting.push_back(arrival);
  return fitting.size() != 1 || (refine_path(fitting[0], block) && refine_truth(brought(fitting[0]), truth));
}

bool Facts::refine_edge(Arrival arrival) {
  const ir::Terminator& exit = function_.blocks[arrival.from].terminator;
  if (exit.kind == ir::Exit::Branch) return refine_truth(exit.value, arrival.edge == 0);
  if (exit.kind != ir::Exit::Switch || !std::holds_alternative<Integers>(ranges_[exit.value])) return true;
  if (arrival.edge < exit.cases.size()) return refine(exit.value, ranges_[exit.cases[arrival.edge]]);
  const auto& range = std::get<Integers>(ranges_[exit.value]);
  return range.isSizeLargerThan(exit.cases.size()) ||
         range.isSizeLargerThan(
             llvm::count_if(exit.cases, [&](ValueId label) { return covers(range, ranges_[label]); }));
}

bool Facts::refine_path(Arrival arrival, ir::BlockId block) {
  llvm::SmallVector<ir::BlockId, longest_replayed_path> path;
  for (ir::BlockId at = arrival.from; at != dominators_.parent(block) && path.size() < longest_replayed_path;
       at = dominators_.parent(at))
    path.push_back(at);
  for (const ir::BlockId at : llvm::reverse(path)) {
    const Passage& passage = passages_[at];
    if (passage.arrivals.size() == 1 && !passage.is_reentered_sideways && !refine_edge(passage.arrivals[0]))
      return false;
    for (const ValueId condition : llvm::ArrayRef(passage.assumed).take_front(fuel_))
      if (!refine_truth(condition, true)) return false;
  }
  return refine_edge(arrival);
}

}  // namespace stagecraft::ranges
