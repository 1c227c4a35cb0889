// Finds cursors: known values that were let go at a join, and were then missed.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

void make_cursors(Machine& machine, const Loss& loss, bool is_counter,
                  llvm::function_ref<bool(const LossSource&)> is_wanted) {
  std::optional<Time> earliest;
  Decisions& decisions = machine.decisions;
  for (const LossSource& source : loss) {
    if (!is_wanted(source) || decisions.merged.contains(source.location)) continue;
    const auto [cursor, is_new] = decisions.cursors.try_emplace(
        source.location, Decisions::Cursor{source.size, decisions.cursors.size(), is_counter});
    cursor->second.is_counter &= is_counter;
    if (is_new) earliest = std::min(source.time, earliest.value_or(source.time));
  }
  if (earliest) throw Retry{*earliest};
}

/// Whether all of it comes from the header of a loop that is running, and that has no cursor yet.
bool is_counter(const Machine& machine, const Loss& loss) {
  const auto loop = llvm::find_if(machine.loops, [&](const ActiveLoop& each) { return each.instance == loss[0].loop; });
  return loop != machine.loops.end() && loop->trips <= 2 && !machine.decisions.long_loops.contains(loop->site) &&
         llvm::all_of(loss, [&](const LossSource& source) { return source.loop == loop->instance; });
}

}  // namespace

LossId add_loss(Machine& machine, Loss loss) {
  machine.losses.push_back(std::move(loss));
  return machine.losses.size() - 1;
}

LossId combined_loss(Machine& machine, llvm::ArrayRef<Value> operands) {
  constexpr std::size_t most_sources = 6;
  LossId result = 0;
  for (const Value& operand : operands) {
    if (operand.is_known() || (operand.loss == result && result != 0)) continue;
    if (operand.loss == 0) return 0;
    if (result == 0) {
      result = operand.loss;
      continue;
    }
    Loss both = machine.losses[result];
    for (const LossSource& source : machine.losses[operand.loss]) {
      const auto same = llvm::find_if(both, [&](const LossSource& each) { return each.location == source.location; });
      if (same == both.end())
        both.push_back(source);
      else
        same->has_selected |= source.has_selected;
    }
    if (both.size() > most_sources) return 0;
    result = add_loss(machine, std::move(both));
  }
  return result;
}

LossId loss_of_comparison(Machine& machine, const Value& left, const Value& right, unsigned width) {
  constexpr std::uint64_t small = 8;
  const Value& lost = left.loss != 0 ? left : right;
  const Value& other = left.loss != 0 ? right : left;
  if (lost.loss == 0) return 0;
  if (const ValueId base = machine.losses[lost.loss].front().base; base != ir::none)
    return other.is(Value::Kind::Runtime) && other.id == base ? lost.loss : 0;
  if (!other.is_known() && other.loss == 0 && facts_of(machine, other, width).range.getUnsignedMax().ule(small))
    return lost.loss;
  return combined_loss(machine, {left, right});
}

LossId loss_after_selecting(Machine& machine, LossId index) {
  if (index == 0) return 0;
  Loss loss = machine.losses[index];
  for (LossSource& source : loss) source.has_selected = true;
  return add_loss(machine, std::move(loss));
}

void regret(Machine& machine, LossId loss) {
  make_cursors(machine, machine.losses[loss], false, [](const LossSource& /*source*/) { return true; });
}

void regret_within_loop(Machine& machine, LossId loss) {
  if (machine.loops.empty()) return;
  make_cursors(machine, machine.losses[loss], true,
               [&](const LossSource& source) { return source.time >= machine.loops.back().start; });
}

void regret_joined_address(Machine& machine, LossId loss) {
  const auto is_joined = [](const LossSource& source) { return source.is_address && source.loop == 0; };
  if (llvm::all_of(machine.losses[loss], is_joined)) regret(machine, loss);
}

void regret_index(Machine& machine, const Value& pointer) {
  if (pointer.loss == 0 || !is_tracked(machine, pointer)) return;
  const Object& object = object_in(machine, *machine.state, pointer.object);
  const bool is_text = pointer.object.area == Area::Stack && object.type != nullptr && object.type->isArrayTy() &&
                       object.type->getArrayElementType()->isIntegerTy(8) &&
                       object.contents.has(Contents::Kind::Undefined, 0, object.contents.size());
  if (object.presence == Presence::Absent && !is_text) regret(machine, pointer.loss);
}

void note_runtime_branch(Machine& machine, const Value& condition) {
  if (machine.unwound != nullptr) throw Obstacle{"a destructor branches on run-time data"};
  if (machine.lazy) give_up_lazy_constant(machine);
  std::optional<Time> earliest;
  for (const ActiveLoop& loop : machine.loops) {
    if (!loop.is_unrolling) continue;
    machine.decisions.branching_loops.insert(loop.instance);
    if (!earliest) earliest = loop.start;
  }
  if (earliest) throw Retry{*earliest};
  const Loss& loss = machine.losses[condition.loss];
  make_cursors(machine, loss, false, [](const LossSource& source) { return source.has_selected; });
  if (!loss.empty() && is_counter(machine, loss))
    make_cursors(machine, loss, true, [](const LossSource& /*source*/) { return true; });
  ++machine.progress.tally.branches;
}

void note_decision(Machine& machine) {
  ++machine.progress.tally.decisions;
  if (machine.activation->stays_at_source_level) ++machine.progress.tally.new_decisions;
}

void note_known_read(Machine& machine, const Value& pointer) {
  if (machine.loops.empty()) return;
  const std::uint64_t object = std::uint64_t{pointer.object.index} << 2 | static_cast<unsigned>(pointer.object.area);
  const Time last = std::exchange(machine.last_reads[{object, pointer.offset}], machine.clock);
  for (ActiveLoop& loop : llvm::reverse(machine.loops)) {
    if (loop.start <= last) break;
    ++loop.fresh_reads;
  }
}

}  // namespace stagecraft::by_value
