// Calls of the user's functions: finds the signature that the arguments ask for, and carries out the policy's plan.
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/arguments.h"
#include "translator/front_end/stages/call_policy.h"
#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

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
    const CallSite site{.call = call_,
                        .arguments = arguments_,
                        .object = object_,
                        .signature = signature,
                        .fact = fact_,
                        .caller = walk_.instance,
                        .options = walk_.solver.options,
                        .observed = late_effect(walk_, call_),
                        .is_visible = is_visible(walk_, callee_.visibility),
                        .at_build_time = walk_.at_build_time,
                        .is_tried = walk_.try_depth != 0};
    const CallPlan planned = plan_call(site);
    switch (planned.plan) {
      case Plan::RunForInitializer:
        return run_for_initializer();
      case Plan::Run:
        return run(signature);
      case Plan::RunUnseen:
        return run_natively(walk_, call_, arguments_, call_.type);
      case Plan::Dispatch:
      case Plan::RunOrDispatch:
        return dispatch(planned.plan == Plan::RunOrDispatch);
      case Plan::Unfold:
        return enter(analyze(site, signature), Mode::Unfolded);
      case Plan::Outline:
        return enter(analyze(site, outlined(signature)), Mode::Outlined);
      case Plan::Keep:
        break;
    }
    return keep(planned.why_kept);
  }

 private:
  Value enter(Instance& instance, Mode mode) { return enter_callee(walk_, call_, arguments_, object_, instance, mode); }

  Instance& analyze(const CallSite& site, const Signature& signature) {
    Instance& instance = walk_.solver.instance(signature, reasons());
    const Review review = review_call(site, instance);
    fact_.is_budgeted = review.is_budgeted;
    if (review.is_outlined) walk_.raise(fact_.is_outlined);
    if (!review.why_kept.empty()) {
      fact_.why_kept = review.why_kept;
      walk_.raise(fact_.is_kept);
    }
    return instance;
  }

  std::size_t first_parameter() const { return object_ != nullptr ? 1 : 0; }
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
             (object->is_class() && may_hold_pointers(object) && !is_text_view(object));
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

  Signature outlined(Signature signature) const {
    const std::vector<const Variable*> parameters = all_parameters(callee_);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!parameters[i]->is_static) signature.shapes[i] = walk_.types.second(signature.shapes[i]);
    }
    signature.is_outlined = signature.has_second_result = true;
    signature.at_build_time = false;
    return signature;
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

Value infer_user_call(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object) {
  return UserCall(walk, call, arguments, object).infer();
}

}  // namespace stagecraft::front
