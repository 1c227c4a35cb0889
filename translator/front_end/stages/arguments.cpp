#include "translator/front_end/stages/arguments.h"

#include <algorithm>

#include "translator/front_end/stages/call_policy.h"
#include "translator/front_end/stages/remedies.h"

namespace stagecraft::front {
namespace {

class EnteredCall {
 public:
  EnteredCall(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object)
      : walk_(walk), call_(call), fact_(walk.fact(call)), arguments_(arguments), object_(object) {}

  Value enter(Instance& instance, Mode mode) {
    fact_.mode = mode;
    fact_.callee = &instance;
    note_call(walk_);
    for (std::size_t i = 0; i < arguments_.size(); ++i) pass_argument(instance, i, mode);
    if (is_in_cycle(*call_.function, walk_.instance) &&
        (is_under_branch(walk_) || instance.behaviour.recurses_under_branch))
      walk_.behaviour.recurses_under_branch = true;
    if (mode == Mode::Outlined) {
      ++walk_.tally.generated;
      if (instance.behaviour.may_throw) note_may_throw(walk_, call_.place);
    } else {
      absorb_behaviour(walk_, instance, call_.place);
      Bindings own;
      for (Binding* written : instance.behaviour.writes) {
        if (written->owner == &instance) own.insert(written);
      }
      note_write(walk_, translate(instance, own));
      for (Binding* varied : translate(instance, instance.behaviour.varies))
        undecide(walk_, *varied, {call_.place, "a second-stage condition in this call decides its value"});
    }
    if (instance.obstacle && !walk_.instance.obstacle) walk_.instance.obstacle = instance.obstacle;
    if (call_.function->is_noreturn) walk_.flow.is_reachable = false;
    return object_ != nullptr ? constructed(instance) : result_of(instance);
  }

 private:
  std::size_t first_parameter() const { return object_ != nullptr ? 1 : 0; }

  /// Says what bindings of the callee's stand for here.
  Bindings translate(const Instance& instance, const Bindings& inner) const {
    Bindings outer;
    for (Binding* binding : storage_of(inner)) {
      bool is_parameter = false;
      for (std::size_t i = 0; i < arguments_.size() && i + first_parameter() < instance.parameters.size(); ++i) {
        const Binding* parameter = instance.parameters[i + first_parameter()];
        if (binding == parameter) outer.set_union(arguments_[i].places);
        if (binding == parameter->target) outer.set_union(arguments_[i].pointees);
        is_parameter |= binding == parameter || binding == parameter->target;
      }
      if (!is_parameter) outer.insert(binding);
    }
    return outer;
  }

  void pass_argument(const Instance& instance, std::size_t index, Mode mode) {
    const Binding& parameter = *instance.parameters[index + first_parameter()];
    const Value& argument = arguments_[index];
    const Expr& expr = call_.operand(index);
    // The parameter of a virtual function stays as it is declared, whatever one body makes of its copy.
    const Type* wanted = mode == Mode::Library
                             ? walk_.types.qualified_as(instance.signature.shapes[index], parameter.declared)
                             : parameter.shape;
    if (parameter.is_reference) {
      const Bindings written = storage_of(translate(instance, instance.behaviour.writes));
      const bool changes =
          std::ranges::any_of(storage_of(argument.places), [&](Binding* place) { return written.contains(place); });
      const bool is_kept = changes || parameter.is_addressed || parameter.variable->is_watched ||
                           (instance.result->is_reference && mode == Mode::Library) ||
                           (object_ != nullptr && may_hold_pointers(object_));
      const bool is_temporary = without_base_casts(&expr)->is(ExprKind::Materialize);
      pass_reference(walk_, expr, argument, wanted, is_kept && !is_temporary ? Escape::Lastingly : Escape::Briefly);
      if (parameter.escape == Escape::Lastingly && !argument.is_second() && !is_temporary)
        escape_as_const(walk_, argument.places, parameter.declared, Escape::Lastingly,
                        {expr.place, "its address reaches the second stage"});
      if (argument.is_second() && parameter.is_addressed) expose_neighbours(walk_, expr, argument);
      for (Binding* place : storage_of(argument.places))
        grow(walk_, place->pointees, translate(instance, parameter.pointees));
    } else {
      pass_value(walk_, expr, argument, wanted);
    }
    if (parameter.is_needed || parameter.pin == Pin::Static) note_need(walk_, argument.sources);
    if (parameter.is_selector) note_lookup(walk_, argument.sources);
    if (parameter.target == nullptr) return;
    note_read(walk_, argument.pointees);
    if (parameter.target->must_be_memory)
      demand_memory(walk_, argument.pointees, {expr.place, "this call needs it as memory"});
    if (is_second(parameter.target->shape) && !is_generated(argument.shape))
      promote(walk_, argument.pointees, parameter.target->reason);
    if (parameter.target->escape != Escape::None) {
      escape_as_const(walk_, argument.pointees, parameter.target->declared, parameter.target->escape,
                      {expr.place, "its address reaches the second stage"});
    }
  }

  Value constructed(Instance& instance) {
    // A local class belongs to one stage as a whole.
    if (is_second(instance.parameters[0]->shape)) {
      walk_.raise(fact_.is_forced);
      return second_value(walk_, call_, instance.parameters[0]->reason);
    }
    walk_.solver.twin(object_, walk_.viewpoint()).members.insert(&instance);
    Value value{.shape = object_, .pointees = translate(instance, instance.parameters[0]->pointees)};
    value.pointees.remove(instance.parameters[0]->target);
    return value;
  }

  Value result_of(Instance& instance) {
    Binding& result = *instance.result;
    const Type* shape =
        call_.is_glvalue() ? walk_.types.qualified_as(result.shape, call_.type) : result.shape->unqualified;
    if (is_second(shape)) return {.shape = shape, .why = {call_.place, "it is computed from " + result.name, &result}};
    Value value{.shape = shape,
                .places = translate(instance, result.referents),
                .pointees = translate(instance, result.pointees)};
    value.sources.insert(&result);
    for (const Value& argument : arguments_) value.sources.set_union(argument.sources);
    note_read(walk_, value.places);
    return value;
  }

  Walk& walk_;
  const Expr& call_;
  Fact& fact_;
  const std::vector<Value>& arguments_;
  const Type* object_;
};

}  // namespace

Value enter_callee(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object,
                   Instance& callee, Mode mode) {
  return EnteredCall(walk, call, arguments, object).enter(callee, mode);
}

void absorb_behaviour(Walk& walk, const Instance& callee, const Place& place) {
  const Behaviour& behaviour = callee.behaviour;
  walk.tally.generated += behaviour.generates ? 1 : 0;
  walk.tally.branches += behaviour.branches ? 1 : 0;
  const bool is_same_cycle = callee.function().summary.cycle == walk.instance.function().summary.cycle;
  walk.behaviour.has_first_choice |= is_same_cycle && behaviour.has_first_choice;
  walk.behaviour.recurses_under_branch |= is_same_cycle && behaviour.recurses_under_branch;
  if (behaviour.may_throw) note_may_throw(walk, place);
  walk.tally.observers += behaviour.has_observers ? 1 : 0;
  walk.tally.destructors += behaviour.has_destructors ? 1 : 0;
  walk.behaviour.looks_up |= behaviour.looks_up;
  Bindings foreign;
  for (Binding* written : behaviour.writes) {
    if (written->owner != &callee) foreign.insert(written);
  }
  note_write(walk, foreign);
  for (Binding* varied : behaviour.varies) {
    if (varied->owner != &callee)
      undecide(walk, *varied, {place, "a second-stage condition in this call decides its value"});
  }
}

}  // namespace stagecraft::front
