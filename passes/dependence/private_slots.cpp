#include <cstdlib>

#include "passes/dependence/accesses.h"
#include "passes/ir/queries.h"

namespace stagecraft::dependence {
namespace {

constexpr std::size_t most_private_accesses = 256;
constexpr std::uint64_t largest_private_slot = 65536;  ///< Bytes. Threads have small stacks.

/// The bytes from `first` up to, but without, `end`.
struct ByteRun {
  Polynomial first;
  Polynomial end;
};

/// What a write, which comes earlier in the order of find_accesses, is sure to have filled when `reader` is reached.
std::optional<ByteRun> filled_before(const Nest& nest, const Access& write, ir::BlockId reader) {
  const Survey& survey = nest.survey();
  ByteRun run{write.offset.value, write.offset.value + write.size};
  ir::BlockId block = write.block;
  for (graph::LoopId loop = survey.loops.loop_of(block); !survey.loops.contains(loop, reader);
       loop = survey.loops[loop].parent) {
    const Counter* counter = nest.counter_of(loop);
    if (counter == nullptr || counter->other_last || std::abs(counter->step) != 1 || !survey.has_one_exit(loop) ||
        !survey.is_on_every_trip(loop, block) || run.first.factor_of(counter->value) != run.end - run.first)
      return std::nullopt;
    run = {run.first.substitute(counter->value, counter->low()), run.end.substitute(counter->value, counter->high())};
    if (llvm::any_of(run.first.atoms(), [&](ir::ValueId atom) { return survey.is_inside(loop, atom); }))
      return std::nullopt;
    block = survey.loops[loop].header;
  }
  if (!write.is_whole || !survey.dominators.dominates(block, reader)) return std::nullopt;
  return run;
}

bool is_covered(ByteRun wanted, std::vector<ByteRun> filled) {
  const auto is_at_most = [](const Polynomial& a, const Polynomial& b) { return (b - a).constant() >= 0; };
  while (!is_at_most(wanted.end, wanted.first)) {
    const auto next = llvm::find_if(filled, [&](const ByteRun& run) {
      return is_at_most(run.first, wanted.first) && !is_at_most(run.end, wanted.first);
    });
    if (next == filled.end()) return false;
    wanted.first = next->end;
    filled.erase(next);
  }
  return true;
}

bool reads_own_writes(Nest& nest, const std::vector<const Access*>& accesses, std::int64_t size, Conditions& needs) {
  for (const auto [position, read] : llvm::enumerate(accesses)) {
    needs.insert(read->offset.needs.begin(), read->offset.needs.end());
    if (read->is_write) continue;
    std::vector<ByteRun> filled;
    for (const Access* write : llvm::ArrayRef(accesses).take_front(position))
      if (const auto run = write->is_write ? filled_before(nest, *write, read->block) : std::nullopt)
        filled.push_back(*run);
    const Polynomial& offset = read->offset.value;
    if (is_covered({offset, offset + read->size}, filled) || is_covered({0, size}, filled)) continue;
    const auto first = nest.least(offset, read->block, needs);
    const auto end = nest.greatest(offset + read->size, read->block, needs);
    if (!first || !end || !is_covered({*first, *end}, filled)) return false;
  }
  return true;
}

}  // namespace

std::vector<std::uint32_t> take_private_slots(Nest& nest, std::vector<Access>& accesses, Conditions& needs) {
  const Survey& survey = nest.survey();
  const auto slot_of = [&](const Access& access) {
    return access.root != ir::none && survey.value(access.root).opcode == ir::Opcode::SlotAddress
               ? survey.value(access.root).index
               : ir::none;
  };
  std::map<std::uint32_t, std::vector<const Access*>> by_slot;
  for (const Access& access : accesses)
    if (slot_of(access) != ir::none) by_slot[slot_of(access)].push_back(&access);
  std::vector<std::uint32_t> slots;
  for (const auto& [slot, own] : by_slot) {
    const std::uint64_t size = ir::size_of(survey.module.types, survey.function.slots[slot].type);
    Conditions own_needs;
    if (survey.slots[slot].escapes || survey.slots[slot].accesses != own.size() || own.size() > most_private_accesses ||
        size == 0 || size > largest_private_slot ||
        !reads_own_writes(nest, own, static_cast<std::int64_t>(size), own_needs))
      continue;
    slots.push_back(slot);
    needs.merge(own_needs);
  }
  std::erase_if(accesses, [&](const Access& access) { return llvm::is_contained(slots, slot_of(access)); });
  return slots;
}

}  // namespace stagecraft::dependence
