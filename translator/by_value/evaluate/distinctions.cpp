// What keeps two paths apart: cursors, marked values, results that are about to be tested, which objects their pointers
// lead to, and which blocks they have on the heap.
#include <llvm/ADT/MapVector.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

struct Distinction {
  Location location;
  Key value;
  std::int64_t rank = 0;
  bool may_merge = true;
  Time birth = 0;  ///< Of a block on the heap.
};

using DistinctionVisitor = llvm::function_ref<void(const Distinction&)>;

void visit_value(Machine& machine, Location location, const Value& value, bool is_tested, DistinctionVisitor visit) {
  const Key object = key_of(value.kind, value.object.area, value.object.index);
  const auto whole = [&](bool may_merge) {
    const std::int64_t number =
        value.is(Value::Kind::Number) ? value.bits.sextOrTrunc(64).getSExtValue() : value.offset;
    visit({location, key_of(object, number), is_tested ? 0 : number, may_merge});
  };
  if (value.is_pinned || value.is(Value::Kind::Landing)) return whole(false);
  if (value.is(Value::Kind::Undefined) || machine.decisions.merged.contains(location)) return;
  const auto cursor = machine.decisions.cursors.find(location);
  const bool is_cursor = cursor != machine.decisions.cursors.end();
  if (is_cursor && value.loss != 0)
    cursor->second.is_counter ? regret_within_loop(machine, value.loss) : regret(machine, value.loss);
  if (value.is_known() && (is_cursor || is_tested)) return whole(true);
  if (is_cursor && value.is(Value::Kind::Runtime)) return whole(true);
  if (value.is(Value::Kind::Pointer)) visit({location, object});
}

void visit_object(Machine& machine, const Object& object, DistinctionVisitor visit) {
  const auto& cursors = machine.decisions.cursors;
  const Contents& contents = object.contents;
  machine.spend(contents.cells().size());
  for (const auto& [offset, cell] : contents.cells())
    if (!cursors.contains({object.site, offset})) visit_value(machine, {object.site, offset}, cell.value, false, visit);
  for (auto at = cursors.lower_bound({object.site, 0}); at != cursors.end() && at->first.first == object.site; ++at) {
    const std::uint64_t offset = at->first.second;
    if (offset + at->second.size <= contents.size() && !contents.has(Contents::Kind::Unknown, offset, at->second.size))
      visit_value(machine, at->first, contents.read(offset, at->second.size), false, visit);
  }
}

void visit_registers(Machine& machine, const State& state, unsigned block, DistinctionVisitor visit) {
  const Activation& activation = *machine.activation;
  for (const auto& [id, range] : state.tested_ranges) {
    const ir::Value& tested = machine.writer[id];
    const Location location{key_of(tested.index), 0};
    if (tested.opcode == Opcode::Parameter && range.isSingleElement() &&
        machine.decisions.null_parameters.contains(tested.index) && !machine.decisions.merged.contains(location))
      visit({location, 0});
  }
  for (const unsigned index : activation.routine.blocks[block].live) {
    const Register& about = activation.routine.registers[index];
    const bool is_tested = about.tested == Tested::Yes || (about.tested != Tested::No && activation.is_result_tested);
    visit_value(machine, {key_of(activation.path, &about), 0}, state.registers[index], is_tested, visit);
  }
}

void for_each_object(Machine& machine, const State& state, llvm::function_ref<void(ObjectId, const Object&)> visit) {
  for (const Area area : {Area::Stack, Area::Heap, Area::Global}) {
    machine.spend(state.objects(area).size() / 4);
    for (std::uint32_t index = 0; index < state.objects(area).size(); ++index)
      if (const Object* object = state.find({area, index})) visit({area, index}, *object);
  }
}

}  // namespace

Key distinction_of(Machine& machine, const State& state, unsigned block) {
  Key key = 0;
  visit_registers(machine, state, block,
                  [&](const Distinction& each) { key = key_of(key, each.location, each.value); });
  for_each_object(machine, state, [&](ObjectId id, const Object& object) {
    if (object.summary_version != machine.decisions.version()) {
      Key summary = 0;
      visit_object(machine, object,
                   [&](const Distinction& each) { summary = key_of(summary, each.location, each.value); });
      object.summary = summary;
      object.summary_version = machine.decisions.version();
    }
    if (id.area == Area::Heap) key = key_of(key, id.index, object.site, object.contents.size());
    if (object.summary != 0 || object.is_left_by_static) key = key_of(key, id.index, object.summary);
  });
  return key;
}

std::int64_t rank_of(Machine& machine, const State& state, unsigned block) {
  std::optional<std::pair<std::size_t, std::int64_t>> best;
  const auto consider = [&](const Distinction& each) {
    const auto cursor = machine.decisions.cursors.find(each.location);
    if (each.may_merge && cursor == machine.decisions.cursors.end()) return;
    // Of the cursors that were found for this loop, the first is its program counter.
    const std::size_t number = each.may_merge ? cursor->second.number + 1 : 0;
    if (!best || number < best->first) best = {number, each.rank};
  };
  visit_registers(machine, state, block, consider);
  for_each_object(machine, state, [&](ObjectId /*id*/, const Object& object) {
    const auto cursor = machine.decisions.cursors.lower_bound({object.site, 0});
    if (cursor != machine.decisions.cursors.end() && cursor->first.first == object.site)
      visit_object(machine, object, consider);
  });
  return best ? best->second : 0;
}

std::optional<Time> merge_counters(Machine& machine, llvm::ArrayRef<const State*> states, unsigned block, Time start) {
  std::map<Location, std::set<Key>> values;
  const auto add = [&](const Distinction& each) { values[each.location].insert(each.value); };
  for (const State* state : states) {
    visit_registers(machine, *state, block, add);
    for_each_object(machine, *state,
                    [&](ObjectId /*id*/, const Object& object) { visit_object(machine, object, add); });
  }
  std::erase_if(values, [&](const auto& each) { return 2 * each.second.size() <= states.size(); });
  const auto is_counter = [&](const Location& location) {
    const auto cursor = machine.decisions.cursors.find(location);
    return cursor != machine.decisions.cursors.end() && cursor->second.is_counter &&
           !machine.decisions.merged.contains(location);
  };
  if (values.empty() || !llvm::all_of(llvm::make_first_range(values), is_counter)) return std::nullopt;
  for (const Location& location : llvm::make_first_range(values)) machine.decisions.merged.insert(location);
  return start;
}

std::optional<Time> merge_most_varied(Machine& machine, llvm::ArrayRef<const State*> states, unsigned block,
                                      Time start) {
  struct Variety {
    std::set<Key> values;  ///< One for each state: of all that it has there.
    std::size_t states = 0;
    Time time;
  };
  llvm::MapVector<Location, Variety> varieties;
  for (const State* state : states) {
    llvm::MapVector<Location, Key> own;
    const auto add = [&](const Distinction& each) {
      if (!each.may_merge) return;
      own[each.location] = key_of(own.lookup(each.location), each.value);
      Time& time = varieties.try_emplace(each.location, Variety{.values = {}, .time = start}).first->second.time;
      if (each.birth != 0) time = std::min(time, each.birth);
    };
    visit_registers(machine, *state, block, add);
    for_each_object(machine, *state, [&](ObjectId id, const Object& object) {
      if (id.area == Area::Heap)
        add({{object.site, existence}, key_of(id.index, object.contents.size()), 0, true, object.birth});
      visit_object(machine, object, add);
    });
    for (const auto& [location, value] : own) {
      varieties[location].values.insert(value);
      ++varieties[location].states;
    }
  }
  // Among those that take many values, the latest cursor is the least needed.
  constexpr std::size_t many = 8;
  const auto weight = [&](const std::pair<Location, Variety>& each) {
    const auto cursor = machine.decisions.cursors.find(each.first);
    const std::size_t count = each.second.values.size() + (each.second.states < states.size() ? 1 : 0);
    return std::tuple(std::min(count, many), cursor != machine.decisions.cursors.end() ? cursor->second.number + 1 : 0,
                      count);
  };
  const auto most = std::ranges::max_element(varieties, {}, weight);
  if (most == varieties.end() || std::get<0>(weight(*most)) < 2) return std::nullopt;
  if (!machine.decisions.merged.insert(most->first).second) return std::nullopt;
  machine.merges.push_back(place_of(*machine.activation->routine.blocks[block].code->getTerminator()));
  return most->second.time;
}

}  // namespace stagecraft::by_value
