// Which variables a second-stage condition decides: those that are written while paths are apart, and read after they
// have met again.
#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

bool is_temporary(const Binding& binding) { return binding.role == Role::Site && binding.name == "a temporary"; }

bool stays_first(const Binding& binding) {
  return binding.pin != Pin::None || binding.role == Role::Field || is_mixed(binding.shape) ||
         any_part(binding.shape, [](const Type* part) { return part->is(TypeKind::Closure); });
}

}  // namespace

bool is_local_of(const Walk& walk, const Binding& binding) {
  if (binding.owner != &walk.instance || binding.is_reference || binding.role != Role::Variable) return false;
  return binding.variable->storage == Storage::Local || binding.variable->storage == Storage::Parameter;
}

Value enter_condition(Walk& walk, const Expr& condition, std::string_view sufficient) {
  Value value = infer(walk, condition);
  Condition entered{condition.place, value.is_second(), value.sources, walk.writes.size()};
  if (value.is_second()) {
    ++walk.tally.branches;
    const bool ends_chain = value.why.from == nullptr && !value.why.text.empty();
    entered.why = {condition.place, entered.why.text + (ends_chain ? ", as " + value.why.text : ""), value.why.from};
    if (!condition.is(ExprKind::Logical) || condition.text != sufficient) entered.sources.clear();
  } else if (!condition.is(ExprKind::Literal)) {
    ++walk.tally.first_choices;
    walk.decisions.set_union(value.sources);
    walk.solver.deciding.set_union(value.sources);
  }
  walk.conditions.push_back(std::move(entered));
  return value;
}

const Condition* second_condition(const Walk& walk, std::size_t first) {
  for (std::size_t i = first; i < walk.conditions.size(); ++i) {
    if (walk.conditions[i].is_second) return &walk.conditions[i];
  }
  return nullptr;
}

bool is_under_branch(const Walk& walk) {
  return second_condition(walk) != nullptr || walk.divergent_return ||
         std::ranges::any_of(walk.regions,
                             [](const Region& region) { return region.divergent_break || region.divergent_continue; });
}

void merge(Flow& into, const Flow& other) {
  if (!other.is_reachable) return;
  if (!into.is_reachable) into.undecided.clear();
  into.is_reachable = true;
  into.undecided.insert(other.undecided.begin(), other.undecided.end());
}

void undecide(Walk& walk, Binding& binding, const Reason& why) {
  if (is_second(binding.shape) || is_temporary(binding)) return;
  const bool is_local = is_local_of(walk, binding);
  if (is_local && std::ranges::find(walk.scope, &binding) == walk.scope.end()) return;
  if (stays_first(binding)) {
    binding.varies = true;
    walk.varied.push_back(&binding);
    if (!is_local) walk.behaviour.varies.insert(&binding);
  } else if (is_local) {
    walk.flow.undecided.try_emplace(&binding, why);
  } else {
    // Someone else may read it.
    promote(walk, binding, why);
  }
}

void rejoin(Walk& walk, const Condition& condition) {
  const Bindings written(walk.writes.begin() + static_cast<std::ptrdiff_t>(condition.first_write), walk.writes.end());
  for (Binding* binding : written) undecide(walk, *binding, condition.why);
}

void note_read(Walk& walk, const Bindings& places) {
  if (walk.flow.undecided.empty()) return;
  for (Binding* binding : storage_of(places)) {
    if (const auto found = walk.flow.undecided.find(binding); found != walk.flow.undecided.end()) {
      promote(walk, *binding, found->second);
    }
  }
}

void note_call(Walk& walk) {
  for (const auto& [binding, why] : walk.flow.undecided) {
    if (binding->is_aliased) promote(walk, *binding, why);
  }
}

void note_write(Walk& walk, const Bindings& places) {
  for (Binding* binding : storage_of(places)) {
    walk.raise(binding->is_written);
    walk.writes.push_back(binding);
    for (const Condition& condition : walk.conditions) grow(walk, binding->sources, condition.sources);
    if (binding->pin != Pin::None || binding->role == Role::Field) note_need(walk, binding->sources);
    if (!is_local_of(walk, *binding) && !is_temporary(*binding)) walk.behaviour.writes.insert(binding);
  }
}

void note_lookup(Walk& walk, const Bindings& sources) {
  walk.behaviour.looks_up = true;
  Bindings all = sources;
  for (std::size_t next = 0; next < all.size(); ++next) {
    Binding* const binding = all[next];
    walk.raise(binding->is_selector);
    all.set_union(binding->inputs);
    all.set_union(binding->referents);
  }
}

void note_need(Walk& walk, const Bindings& sources) {
  for (Binding* binding : closure_of_sources(sources)) walk.raise(binding->is_needed);
}

}  // namespace stagecraft::front
