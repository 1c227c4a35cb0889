// Makes paths meet: what differs between them becomes an argument of a new block.
#include <llvm/ADT/MapVector.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// Visits each cover, in one order for all states, with what a state has there.
template <class AnyGeneralization, class Visit>
void for_each_covered(Machine& machine, AnyGeneralization& general, const State& state, const Visit& visit) {
  for (auto& [index, cover] : general.registers) visit(cover, unless_dangling(state, state.registers[index]));
  for (auto& [id, object] : general.objects)
    for (auto& [offset, cover] : object.parts)
      if (cover.kind != Cover::Kind::Forgotten)
        visit(cover, unless_dangling(state, object_in(machine, state, id).contents.read(offset, cover.size)));
}

/// Gives a state's objects the presence that the generalization asks for, and exposes those whose addresses become
/// variables. Returns whether that has changed anything.
bool adapt(Machine& machine, Generalization& general, State& state) {
  machine.focus(state);
  const auto presences = [&] {
    std::size_t sum = 0;
    for (const std::vector<SharedObject>& area : state.areas)
      for (const SharedObject& object : area) sum += object != nullptr ? static_cast<std::size_t>(object->presence) : 0;
    return sum;
  };
  const std::size_t before = presences();
  bool has_changed = false;
  for (const auto& [id, cover] : general.objects)
    if (object_in(machine, state, id).presence < cover.presence) raise_presence(machine, id, cover.presence);
  for_each_covered(machine, general, state, [&](Cover& cover, const Value& value) {
    if (cover.kind != Cover::Kind::Variable || !(value.is(Value::Kind::Pointer) || value.is(Value::Kind::Bundle)))
      return;
    Value converted = Value::runtime(runtime_like(machine, value, cover.type));
    has_changed |= absorb(machine, cover, converted);
  });
  return has_changed || presences() != before;
}

/// A generalization that an earlier try has left may speak of objects that are others now.
void drop_strangers(Machine& machine, Generalization& general, unsigned block, const State& state) {
  std::erase_if(general.objects, [&](const auto& each) {
    if (each.first.area != Area::Global && state.find(each.first) == nullptr) return true;
    const Object& object = object_in(machine, state, each.first);
    return object.site != each.second.site || object.contents.size() != each.second.size;
  });
  const std::vector<unsigned>& live = machine.activation->routine.blocks[block].live;
  std::erase_if(general.registers, [&](const auto& each) { return !std::ranges::binary_search(live, each.first); });
}

Value general_value(Machine& machine, const Cover& cover, ir::BlockId block, LossSource source, llvm::StringRef name) {
  if (cover.kind == Cover::Kind::Nothing) return {};
  if (cover.kind == Cover::Kind::Constant) return cover.value;
  Writer& writer = machine.writer;
  const bool is_indexed = cover.kind == Cover::Kind::Indexed;
  Value value = Value::runtime(writer.builder.add_argument(block, is_indexed ? ir::builtin::Long : cover.type));
  if (machine.scope.can_name_local(name)) writer.name(value.id, name);
  if (!is_indexed && cover.facts && !cover.facts->says_nothing())
    machine.facts.insert_or_assign(value.id, *cover.facts);
  source.base = cover.base;
  source.is_address = is_indexed;
  if (cover.has_guessed_type) machine.guessed_variables.insert(value.id);
  if (is_indexed) {
    value.kind = Value::Kind::Pointer;
    value.object = cover.value.object;
    value.scale = cover.value.scale;
    value.offset = llvm::mod(cover.value.offset, cover.value.scale);
  }
  if (cover.is_lost) value.loss = add_loss(machine, {source});
  return value;
}

}  // namespace

void settle(Machine& machine, Generalization& general, unsigned block, llvm::MutableArrayRef<State> states) {
  drop_strangers(machine, general, block, states.front());
  // It is a value of an earlier try.
  for_each_covered(machine, general, states.front(),
                   [](Cover& cover, const Value& /*value*/) { cover.base = ir::none; });
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const State& state : states) widen(machine, general, block, states.front(), state);
    for (State& state : states) has_changed |= adapt(machine, general, state);
    // What one state has added must be tried on those before it.
    for (const State& state : states) has_changed |= widen(machine, general, block, states.front(), state);
  }
  for (const State& state : states)
    for_each_covered(machine, general, state,
                     [&](Cover& cover, const Value& value) { absorb_facts(machine, cover, state, value, false); });
}

bool settle_late(Machine& machine, Generalization& general, unsigned block, const State& base, State& state) {
  bool was_covered = !widen(machine, general, block, base, state);
  while (adapt(machine, general, state)) was_covered &= !widen(machine, general, block, base, state);
  for_each_covered(machine, general, state, [&](Cover& cover, const Value& value) {
    was_covered &= !absorb_facts(machine, cover, state, value, true);
  });
  return was_covered;
}

State general_state(Machine& machine, const Generalization& general, const State& base, Key loop) {
  const Activation& activation = *machine.activation;
  State state = base;
  state.block = machine.writer.builder.add_block();
  state.tested_ranges.clear();
  state.known_errno = {};
  state.past = std::max(state.past, general.past);
  machine.focus(state);
  const Time time = machine.clock;
  for (const auto& [index, cover] : general.registers) {
    const Register& about = activation.routine.registers[index];
    state.registers[index] =
        general_value(machine, cover, state.block, {{key_of(activation.path, &about), 0}, cover.size, time, loop},
                      activation.routine.names.lookup(about.value));
  }
  for (const auto& [id, covers] : general.objects) {
    for (const auto& [offset, cover] : covers.parts) {
      Object& object = object_to_write(machine, id);
      if (cover.kind == Cover::Kind::Forgotten) {
        object.contents.fill(offset, cover.size, Contents::Kind::Unknown);
        continue;
      }
      const auto field = machine.field_names.find({object.site, offset});
      const Value value = general_value(machine, cover, state.block, {{object.site, offset}, cover.size, time, loop},
                                        field != machine.field_names.end() ? field->second : object.name);
      object.contents.write({offset, cover.size, cover.written_as}, value);
    }
  }
  return state;
}

void jump_to(Machine& machine, const Generalization& general, State& from, ir::BlockId target) {
  machine.focus(from);
  ir::Edge edge{target};
  for_each_covered(machine, general, from, [&](const Cover& cover, const Value& value) {
    if (cover.kind == Cover::Kind::Variable) edge.arguments.push_back(runtime_as(machine, value, cover.type));
    if (cover.kind != Cover::Kind::Indexed) return;
    const std::int64_t origin = llvm::mod(cover.value.offset, cover.value.scale);
    edge.arguments.push_back(
        index_of(machine, value.is_number() ? Value::pointer({}, origin) : value, origin, cover.value.scale));
  });
  machine.spend(edge.arguments.size());
  machine.writer.builder.jump(from.block, std::move(edge));
}

std::vector<State> meet(Machine& machine, unsigned block, std::vector<State> states) {
  if (states.size() == 1) return states;
  machine.writer.source = &*machine.activation->routine.blocks[block].code->getFirstNonPHIIt();
  llvm::MapVector<Key, std::vector<State>, std::map<Key, unsigned>> groups;
  for (State& state : states) groups[distinction_of(machine, state, block)].push_back(std::move(state));
  if (groups.size() > limits::paths_apart) {
    std::vector<const State*> samples;
    for (const auto& [key, group] : groups) samples.push_back(&group.front());
    if (const std::optional<Time> time = merge_most_varied(machine, samples, block, machine.activation->start))
      throw Retry{*time};
  }
  states.clear();
  for (auto& [key, group] : groups) {
    note_meeting(machine, machine.activation->routine.blocks[block], key);
    if (group.size() == 1) {
      states.push_back(std::move(group.front()));
      continue;
    }
    Generalization general;
    settle(machine, general, block, group);
    states.push_back(general_state(machine, general, group.front(), 0));
    states.back().tested_ranges = common_ranges(group);
    for (State& state : group) jump_to(machine, general, state, states.back().block);
  }
  return states;
}

}  // namespace stagecraft::by_value
