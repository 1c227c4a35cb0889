// Calls of the user's functions: run, unfolded, made a second-stage function, or kept. See docs/language.md.
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

/// A helper with nothing first-stage to exploit is unfolded up to this many nodes, so that the passes see into it.
constexpr std::uint64_t small_helper = 150;
/// Past this, unfolding helpers within helpers would multiply the code.
constexpr std::uint64_t huge_helper = 200'000;

/// A helper of more nodes than this is unfolded within a budget, unless that gains.
constexpr std::uint64_t large_helper = 600;

template <class Test>
bool any_argument(const std::vector<Value>& arguments, Test test) {
  return std::ranges::any_of(arguments, [&](const Value& value) { return test(value.shape); });
}

/// A lambda without state of its own, so that copies of its text behave as it does.
bool is_rewritable_closure(const Type* shape) {
  if (!shape->is(TypeKind::Closure) || shape->record->is_mutable_closure) return false;
  return shape->creator == nullptr || std::ranges::all_of(shape->record->fields, [&](const Variable* field) {
           const auto found = shape->creator->variables.find(field);
           const Type* captured = found != shape->creator->variables.end() ? found->second->shape : field->type->plain;
           return is_second(captured) || !is_generated(captured) || is_rewritable_closure(captured);
         });
}

/// The second stage gets a lambda as its text. Nothing else that is generated can be passed there.
bool cannot_cross(const Type* shape) {
  return !is_second(shape) && is_generated(shape) && !is_rewritable_closure(shape);
}

bool is_first_stage_object(const Type* shape) {
  if (is_second(shape) || is_rewritable_closure(shape)) return false;
  return !shape->is_scalar() ||
         (shape->is(TypeKind::Pointer) && shape->element->name != "char" && !shape->is_function_pointer());
}

/// Copied as bytes, and made without running anything.
bool is_plain_data(const Type* type) {
  if (type->is(TypeKind::Array)) return is_plain_data(type->element);
  if (type->is_library("std::array")) return is_plain_data(type->arguments[0]);
  if (!type->is(TypeKind::Record)) return !type->is_class();
  const Record& record = *type->record;
  return record.is_aggregate && record.is_trivial && record.bases.empty() &&
         std::ranges::all_of(record.fields, [](const Variable* field) {
           return field->default_value == nullptr && !field->type->is_reference() && !field->type->is_read_only() &&
                  is_plain_data(field->type->plain);
         });
}

const Type* marked_scope(Walk& walk, const Expr& call) {
  if (call.written == nullptr || call.function->self != nullptr) return nullptr;
  const Type* scope = walk.instance.bindings.shape_of(call.written);
  return scope != scope->plain ? scope : nullptr;
}

/// The shape that a parameter starts with. It adopts its argument's, unless its marks ask for a copy.
const Type* parameter_shape(Walk& walk, const Variable& parameter, const Type* declared, const Value& argument,
                            const Expr& expr) {
  const Type* given = argument.shape->unqualified;
  const bool is_copy = !parameter.type->is_reference() || declared->is_read_only() || expr.category == Category::Xvalue;
  declared = declared->unqualified;
  if (is_second(declared) || given->bare() != declared->bare()) return declared;
  if (parameter.is_static && (argument.is_second() || (is_mixed(given) && !is_mixed(declared)))) {
    fail(walk, expr.place,
         "'" + parameter.name +
             "' is static_, but second-stage data flows into it; declare it dyn, or pass a first-stage value",
         argument.why);
    walk.instance.errors.back().notes.push_back({parameter.place, "'" + parameter.name + "' is declared here"});
    return declared;
  }
  if (!is_mixed(declared) || is_mixed(given)) return given;
  if (expr.is(ExprKind::Zero)) return declared;
  const bool asks_for_cells = declared != declared->plain && !declared->is(TypeKind::Pointer);
  return is_copy && asks_for_cells &&
                 (argument.is_second() ? has_fixed_size(declared) : is_convertible(declared->plain))
             ? declared
             : given;
}

TemplateBindings written_bindings(Walk& walk, const Expr& call, const Type* object) {
  TemplateBindings bindings(walk.types);
  if (object != nullptr) bindings.bind_class(object);
  if (const Type* scope = marked_scope(walk, call)) bindings.bind_class(scope);
  std::vector<const Type*> written;
  written.reserve(call.template_arguments.size());
  for (const Type* argument : call.template_arguments) written.push_back(walk.instance.bindings.shape_of(argument));
  bindings.bind_written_arguments(written);
  return bindings;
}

class UserCall {
 public:
  UserCall(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object)
      : walk_(walk),
        call_(call),
        callee_(*call.function),
        summary_(callee_.summary),
        fact_(walk.fact(call)),
        arguments_(arguments),
        object_(object) {}

  Value infer() {
    const Signature signature = make_signature();
    const bool is_all_first =
        object_ == nullptr && !any_argument(arguments_, is_generated) && !fact_.is_forced &&
        !is_generated(call_.type) && std::ranges::none_of(signature.template_arguments, is_generated) &&
        signature.scope == nullptr && (callee_.owner == nullptr || !callee_.owner->record->is_local);
    const bool has_static_state = std::ranges::any_of(callee_.statics, &Variable::is_mutable);
    const Finding* observed = late_effect(walk_, call_);
    if (is_all_first && walk_.at_build_time && !has_static_state && !summary_.has_marks && observed == nullptr)
      return run_for_initializer();
    if (callee_.is_entry) return keep("it is an entry");
    if (has_static_state) return keep("it has a mutable static local");
    if (callee_.self != nullptr && callee_.owner->is(TypeKind::Closure) && object_ == nullptr &&
        arguments_[0].is_second())
      return keep("the lambda is an object of the second stage");
    if (call_.is_virtual) return dispatch(is_all_first && observed == nullptr);
    if (callee_.body == nullptr) return keep("its body is not visible");
    if (!callee_.attribute.empty() && can_keep()) return keep("it is marked '" + callee_.attribute + "'");
    if (const Finding* effect = finding_of(callee_.observed); effect != nullptr && can_keep())
      return keep(effect->what);
    const bool is_pure = is_all_first && !summary_.effect && !summary_.has_marks && observed == nullptr;
    if (is_pure && (!summary_.may_fail || callee_.has_try || walk_.try_depth != 0)) return run(signature);
    if (callee_.type != nullptr && callee_.type->is_variadic) return keep("it takes '...'");
    if (fact_.is_kept) return is_pure ? run_natively(walk_, call_, arguments_, call_.type) : keep(fact_.why_kept);
    if (is_second_stage_function()) {
      if (can_outline() && !takes_closure()) return outline(signature);
      if (summary_.is_recursive || !has_statics()) return keep(why_it_stays());
    }
    if (walk_.viewpoint().keeps_helpers && can_keep() && !takes_closure())
      return keep("its text would mean something else in this entry");
    if (passes_visibly() && is_optional()) return keep("it takes or gives an object whose copies and moves would show");
    if (is_optional() && may_throw_on_leaving()) return keep("the destructor of one of its locals may throw");
    if (callee_.why_better_called != nullptr && is_optional() && !walk_.solver.options.self_contained)
      return keep(callee_.why_better_called);
    if (has_nothing_to_exploit()) return keep("nothing in it is known in the first stage");

    Instance& instance = walk_.solver.instance(signature, reasons());
    if (instance.obstacle && can_keep()) {
      fact_.why_kept = instance.obstacle->message;
      walk_.raise(fact_.is_kept);
    }
    if (instance.needs_barrier && is_optional()) {
      fact_.why_kept = "it is noexcept, and what it calls may throw";
      walk_.raise(fact_.is_kept);
    }
    if (gains_nothing(instance)) {
      fact_.is_budgeted = true;
      if (walk_.solver.options.long_loops.contains(call_.number | over_budget)) walk_.raise(fact_.is_outlined);
    }
    // What a lambda has captured may end the recursion.
    const bool has_object = any_argument(arguments_, is_first_stage_object) || object_ != nullptr || takes_closure();
    if (instance.behaviour.recurses_under_branch && (!is_in_cycle() || takes_closure()) && !callee_.result->is_static &&
        (!has_object || (!instance.behaviour.has_first_choice && can_keep()))) {
      walk_.raise(fact_.is_outlined);
    }
    return enter(instance, Mode::Unfolded);
  }

 private:
  std::size_t first_parameter() const { return object_ != nullptr ? 1 : 0; }
  bool is_in_cycle() const {
    return summary_.is_recursive && summary_.cycle == walk_.instance.function().summary.cycle;
  }
  bool can_keep() const {
    return object_ == nullptr && is_visible(walk_, callee_.visibility) && !any_argument(arguments_, cannot_cross);
  }

  /// No mark asks for it to be unfolded.
  bool is_optional() const {
    return can_keep() && !summary_.has_marks && !summary_.has_static && !callee_.name.starts_with("operator()") &&
           !takes_closure();
  }

  /// Unfolding would decide anew which copies are left out.
  bool passes_visibly() const {
    const auto is_visible_value = [](const Variable* variable) {
      return !variable->type->is_reference() && has_visible_moves(variable->type);
    };
    return is_visible_value(callee_.result) || std::ranges::any_of(callee_.parameters, is_visible_value);
  }

  /// Once it is unfolded, the scopes of its locals may be gone, and only a scope lets a destructor throw.
  bool may_throw_on_leaving() const {
    bool found = false;
    for_each_stmt(*callee_.body, [&](const Stmt& stmt) {
      found |= stmt.is(StmtKind::Declare) && has_throwing_destructor(stmt.variable->type);
    });
    return found;
  }

  /// Whether unfolding a recursion or a large helper would only copy it.
  bool gains_nothing(const Instance& instance) const {
    return (summary_.is_recursive ? !is_in_cycle() : summary_.size > large_helper) && is_optional() &&
           !instance.behaviour.looks_up && !any_argument(arguments_, is_first_stage_object) &&
           is_second(instance.result->shape) != instance.result->shape->is(TypeKind::Void);
  }

  std::vector<Reason> reasons() const {
    std::vector<Reason> all(first_parameter());
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Reason& why = arguments_[i].why;
      all.push_back(
          {call_.operand(i).place, why.from != nullptr ? "it is given " + why.from->name : why.text, why.from});
    }
    return all;
  }

  /// Whether the callee could tell the run-time object that a reference is bound to from a copy of it in cells.
  bool needs_the_object(std::size_t index) const {
    const Variable& parameter = *parameter_for(call_, index);
    if (!parameter.type->is_reference() || !arguments_[index].is_second() ||
        without_base_casts(&call_.operand(index))->is(ExprKind::Materialize))
      return false;
    if (parameter.is_watched || summary_.effect || summary_.mutable_global) return true;
    const auto may_write_it = [&](std::size_t other) {
      const Variable* taker = parameter_for(call_, other);
      const Type* shape = arguments_[other].shape;
      const bool is_written =
          taker != nullptr && taker->type->is_reference() && !taker->type->referred()->is_read_only();
      return other != index && ((is_written && is_second(shape)) || (may_hold_pointers(shape) && is_generated(shape)));
    };
    return summary_.changes_state && llvm::any_of(llvm::seq(arguments_.size()), may_write_it);
  }

  Signature make_signature() const {
    Signature signature{.function = &callee_, .scope = marked_scope(walk_, call_), .viewpoint = walk_.viewpoint()};
    signature.at_build_time = walk_.at_build_time && object_ == nullptr;
    signature.has_second_result = fact_.is_forced && object_ == nullptr;
    for (const Type* argument : call_.template_arguments)
      signature.template_arguments.push_back(walk_.instance.bindings.shape_of(argument));
    if (object_ != nullptr) signature.shapes.push_back(object_);
    const bool has_receiver = object_ == nullptr && callee_.self != nullptr;
    const TemplateBindings bindings = written_bindings(walk_, call_, has_receiver ? arguments_[0].shape : object_);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Variable* parameter = parameter_for(call_, i);
      if (parameter == nullptr) continue;
      const Type* declared = bindings.shape_of(parameter->type)->referred();
      signature.shapes.push_back(is_mixed(declared) && needs_the_object(i)
                                     ? arguments_[i].shape->unqualified
                                     : parameter_shape(walk_, *parameter, declared, arguments_[i], call_.operand(i)));
    }
    return signature;
  }

  bool is_second_stage_function() const {
    if (object_ != nullptr || any_argument(arguments_, cannot_cross)) return false;
    if (takes_closure()) return fact_.is_outlined;
    const bool continues_recursion =
        walk_.instance.signature.is_outlined && is_in_cycle() && !any_argument(arguments_, is_first_stage_object);
    return fact_.is_outlined || continues_recursion || (callee_.is_noinline && !callee_.result->is_static);
  }

  bool takes_closure() const {
    return any_argument(arguments_, [](const Type* shape) { return shape->is(TypeKind::Closure); });
  }
  bool has_statics() const { return std::ranges::any_of(callee_.parameters, &Variable::is_static); }
  const char* why_it_stays() const {
    if (callee_.is_noinline) return "it is noinline";
    return walk_.solver.options.long_loops.contains(call_.number | over_budget)
               ? "unfolding it would only copy it"
               : "it is recursive under a second-stage condition";
  }

  /// A second-stage function is generated later, from the bytes of its static_ arguments alone.
  bool can_outline() const {
    const auto lasts = [](const Binding* binding) {
      return binding->role == Role::Target ||
             (binding->variable != nullptr &&
              (binding->variable->storage == Storage::Global || binding->variable->storage == Storage::StaticLocal));
    };
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Variable* parameter = parameter_for(call_, i);
      if (parameter == nullptr || !parameter->is_static) continue;
      const Type* type = parameter->type->plain->referred();
      const bool is_address = type->is(TypeKind::Pointer) || type->is_library("std::basic_string_view");
      if (is_address ? !std::ranges::all_of(storage_of(arguments_[i].pointees), lasts)
                     : !is_plain_data(type) || may_hold_pointers(type))
        return false;
    }
    return call_.is_glvalue() || is_plain_data(call_.type);
  }

  bool has_nothing_to_exploit() const {
    if (walk_.solver.options.self_contained || summary_.has_marks || summary_.has_static || !can_keep() ||
        takes_closure())
      return false;
    if (summary_.size > huge_helper) return true;
    const auto is_library_object = [](const Type* shape) { return shape->plain->is(TypeKind::Library); };
    return std::ranges::all_of(arguments_, &Value::is_second) && !arguments_.empty() &&
           (summary_.size > small_helper || any_argument(arguments_, is_library_object));
  }

  Value keep(const std::string& why) {
    fact_.why_kept = why;
    return make_opaque(walk_, call_, arguments_,
                       {call_.place, "the call of '" + callee_.name + "' stays in the second stage: " + why});
  }

  Value run_for_initializer() {
    if (!summary_.mutable_global) return run_natively(walk_, call_, arguments_, call_.type);
    const Finding& global = *summary_.mutable_global;
    return make_opaque(
        walk_, call_, arguments_,
        {global.place, "'" + callee_.name + "' reads or writes at run time: " + global.what + "; make it const"});
  }

  /// A function that can run as it stands is still analyzed where that tells what it writes, or what its result
  /// points to. If that turns out to be the second stage's, it is unfolded after all.
  Value run(const Signature& signature) {
    const auto may_write = [](const Variable* parameter) {
      const Type* type = parameter->type->plain;
      const Type* object = type->is(TypeKind::Pointer) ? type->element : type->referred();
      // Const does not protect what an object points to.
      return (object != type && !object->is_read_only()) ||
             (object->is_class() && may_hold_pointers(object) && !object->is_library("std::basic_string_view"));
    };
    const Type* result = callee_.result->type->plain;
    const bool is_simple = !result->is_reference() && !may_hold_pointers(result) && !result->is_function_pointer() &&
                           std::ranges::none_of(all_parameters(callee_), may_write);
    if (is_simple || callee_.type->is_variadic) return run_natively(walk_, call_, arguments_, call_.type);
    Instance& instance = walk_.solver.instance(signature, reasons());
    if (instance.obstacle || !instance.errors.empty() || summary_.may_fail)
      return run_natively(walk_, call_, arguments_, call_.type);
    return enter(instance,
                 instance.behaviour.generates || is_second(instance.result->shape) ? Mode::Unfolded : Mode::Native);
  }

  Value outline(Signature signature) {
    const bool needs_body =
        has_statics() || walk_.solver.options.self_contained || !is_visible(walk_, callee_.visibility);
    if (!needs_body) return keep(why_it_stays());
    const std::vector<const Variable*> parameters = all_parameters(callee_);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!parameters[i]->is_static) signature.shapes[i] = walk_.types.second(signature.shapes[i]);
    }
    signature.is_outlined = signature.has_second_result = true;
    signature.at_build_time = false;
    Instance& instance = walk_.solver.instance(signature, reasons());
    if (instance.obstacle && can_keep()) {
      fact_.why_kept = instance.obstacle->message;
      walk_.raise(fact_.is_kept);
    }
    return enter(instance, Mode::Outlined);
  }

  void ask_for_mark(std::size_t index) {
    if (const Variable* parameter = parameter_for(call_, index))
      walk_.solver.staging.unmarked_virtuals.insert({&callee_, parameter});
  }

  Value dispatch(bool is_all_first) {
    const Value& object = arguments_[0];
    if (object.is_second()) return keep("it is virtual");
    if (!is_generated(object.shape)) {
      const auto has_effect = [](const Function* function) { return function->summary.effect.has_value(); };
      if (is_all_first && !fact_.is_forced && !has_effect(&callee_) &&
          std::ranges::none_of(callee_.overriders, has_effect)) {
        return run_natively(walk_, call_, arguments_, call_.type);
      }
      for (std::size_t i = 1; i < arguments_.size(); ++i)
        if (arguments_[i].is_second() && comes_from_static(object)) ask_for_mark(i);
      const Reason why{call_.place, "the virtual function '" + callee_.name +
                                        "' does second-stage work and its signature does not say dyn"};
      force_second(walk_, call_.operand(), object, why);
      return second_value(walk_, call_, why);
    }
    Instance* declared = nullptr;
    walk_.solver.twin(object.shape, walk_.viewpoint());
    for (auto& [shape, twin] : walk_.solver.staging.twins) {
      for (Instance* member : twin.members) {
        const bool is_overrider =
            std::ranges::find(callee_.overriders, &member->function()) != callee_.overriders.end();
        if (&member->function() == &callee_ && shape == object.shape->unqualified) declared = member;
        if (is_overrider) absorb_behaviour(walk_, *member, call_.place);
      }
    }
    if (declared == nullptr) return keep("it is virtual");
    for (std::size_t i = 1; i < arguments_.size(); ++i) {
      const Type* wanted = declared->signature.shapes[i];
      if (!is_second(wanted) && !is_mixed(wanted) && (arguments_[i].is_second() || is_mixed(arguments_[i].shape))) {
        ask_for_mark(i);
        fail(walk_, call_.operand(i).place,
             "this argument belongs to the second stage, but the signature of a virtual function is not inferred; "
             "declare the parameter dyn",
             arguments_[i].why);
      }
    }
    ++walk_.tally.first_choices;
    return enter(*declared, Mode::Library);
  }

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

  Value enter(Instance& instance, Mode mode) {
    fact_.mode = mode;
    fact_.callee = &instance;
    note_call(walk_);
    for (std::size_t i = 0; i < arguments_.size(); ++i) pass_argument(instance, i, mode);
    if (is_in_cycle() && (is_under_branch(walk_) || instance.behaviour.recurses_under_branch))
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
    if (callee_.is_noreturn) walk_.flow.is_reachable = false;
    return object_ != nullptr ? constructed(instance) : result_of(instance);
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
  const Function& callee_;
  const Summary& summary_;
  Fact& fact_;
  const std::vector<Value>& arguments_;
  const Type* object_;
};

}  // namespace

std::vector<Value> infer_arguments(Walk& walk, const Expr& call, const Type* object) {
  std::vector<Value> arguments;
  TemplateBindings bindings = written_bindings(walk, call, object);
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Variable* parameter = parameter_for(call, i);
    const bool is_static = parameter != nullptr && parameter->is_static;
    const llvm::SaveAndRestore at_build_time(walk.at_build_time, walk.at_build_time || is_static);
    const llvm::SaveAndRestore wants_first(walk.wants_first, is_static);
    const llvm::SaveAndRestore lent(walk.lent, lent_address(call, i));
    arguments.push_back(
        infer(walk, call.operand(i), parameter != nullptr ? bindings.shape_of(parameter->type) : nullptr));
    if (call.function->owner != nullptr && arguments.back().shape->bare() == call.function->owner)
      bindings.bind_class(arguments.back().shape);
  }
  return arguments;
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

Value infer_user_call(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object) {
  return UserCall(walk, call, arguments, object).infer();
}

}  // namespace stagecraft::front
