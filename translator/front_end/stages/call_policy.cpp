#include "translator/front_end/stages/call_policy.h"

#include <algorithm>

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
  if (type->has(Trait::Array)) return is_plain_data(type->arguments[0]);
  if (!type->is(TypeKind::Record)) return !type->is_class();
  const Record& record = *type->record;
  return record.is_aggregate && record.is_trivial && record.bases.empty() &&
         std::ranges::all_of(record.fields, [](const Variable* field) {
           return field->default_value == nullptr && !field->type->is_reference() && !field->type->is_read_only() &&
                  is_plain_data(field->type->plain);
         });
}

class CallPolicy {
 public:
  explicit CallPolicy(const CallSite& site)
      : site_(site),
        call_(site.call),
        callee_(*site.call.function),
        summary_(callee_.summary),
        arguments_(site.arguments),
        object_(site.object) {}

  CallPlan plan() const {
    const bool is_early = is_all_first() && site_.observed == nullptr;
    const bool has_static_state = std::ranges::any_of(callee_.statics, &Variable::is_mutable);
    if (is_early && site_.at_build_time && !has_static_state && !summary_.has_marks) return {Plan::RunForInitializer};
    if (callee_.is_entry) return keep("it is an entry");
    if (has_static_state) return keep("it has a mutable static local");
    if (callee_.self != nullptr && callee_.owner->is(TypeKind::Closure) && object_ == nullptr &&
        arguments_[0].is_second())
      return keep("the lambda is an object of the second stage");
    if (call_.is_virtual) return {is_early ? Plan::RunOrDispatch : Plan::Dispatch};
    if (callee_.body == nullptr) return keep("its body is not visible");
    if (!callee_.attribute.empty() && can_keep()) return keep("it is marked '" + callee_.attribute + "'");
    if (const Finding* effect = finding_of(callee_.observed); effect != nullptr && can_keep())
      return keep(effect->what);
    const bool is_pure = is_early && !summary_.effect && !summary_.has_marks;
    if (is_pure && (!summary_.may_fail || callee_.has_try || site_.is_tried)) return {Plan::Run};
    if (callee_.type != nullptr && callee_.type->is_variadic) return keep("it takes '...'");
    if (site_.fact.is_kept) return is_pure ? CallPlan{Plan::RunUnseen} : keep(site_.fact.why_kept);
    if (is_second_stage_function()) {
      const bool can_generate = can_outline() && !takes_closure();
      if (can_generate && (has_statics() || site_.options.self_contained || !site_.is_visible)) return {Plan::Outline};
      if (can_generate || summary_.is_recursive || !has_statics()) return keep(why_it_stays());
    }
    const char* why = why_not_worth_unfolding();
    return why != nullptr ? keep(why) : CallPlan{Plan::Unfold};
  }

  Review review(const Instance& instance) const {
    Review found;
    if (instance.obstacle && can_keep()) found.why_kept = instance.obstacle->message;
    if (instance.signature.is_outlined) return found;
    if (instance.needs_barrier && is_optional()) found.why_kept = "it is noexcept, and what it calls may throw";
    found.is_budgeted = gains_nothing(instance);
    found.is_outlined = (found.is_budgeted && site_.options.long_loops.contains(call_.number | over_budget)) ||
                        would_recurse_forever(instance);
    return found;
  }

 private:
  static CallPlan keep(std::string why) { return {Plan::Keep, std::move(why)}; }

  bool is_all_first() const {
    return object_ == nullptr && !any_argument(arguments_, is_generated) && !site_.fact.is_forced &&
           !is_generated(call_.type) && std::ranges::none_of(site_.signature.template_arguments, is_generated) &&
           site_.signature.scope == nullptr && (callee_.owner == nullptr || !callee_.owner->record->is_local);
  }

  /// Null if it is.
  const char* why_not_worth_unfolding() const {
    if (site_.caller.signature.viewpoint.keeps_helpers && can_keep() && !takes_closure())
      return "its text would mean something else in this entry";
    if (passes_visibly() && is_optional()) return "it takes or gives an object whose copies and moves would show";
    if (is_optional() && may_throw_on_leaving()) return "the destructor of one of its locals may throw";
    if (callee_.why_better_called != nullptr && is_optional() && !site_.options.self_contained)
      return callee_.why_better_called;
    return has_nothing_to_exploit() ? "nothing in it is known in the first stage" : nullptr;
  }

  bool would_recurse_forever(const Instance& instance) const {
    // What a lambda has captured may end the recursion.
    const bool has_object = any_argument(arguments_, is_first_stage_object) || object_ != nullptr || takes_closure();
    return instance.behaviour.recurses_under_branch && (!is_in_cycle(callee_, site_.caller) || takes_closure()) &&
           !callee_.result->is_static && (!has_object || (!instance.behaviour.has_first_choice && can_keep()));
  }

  bool can_keep() const { return object_ == nullptr && site_.is_visible && !any_argument(arguments_, cannot_cross); }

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
    return (summary_.is_recursive ? !is_in_cycle(callee_, site_.caller) : summary_.size > large_helper) &&
           is_optional() && !instance.behaviour.looks_up && !any_argument(arguments_, is_first_stage_object) &&
           is_second(instance.result->shape) != instance.result->shape->is(TypeKind::Void);
  }

  bool is_second_stage_function() const {
    if (object_ != nullptr || any_argument(arguments_, cannot_cross)) return false;
    if (takes_closure()) return site_.fact.is_outlined;
    const bool continues_recursion = site_.caller.signature.is_outlined && is_in_cycle(callee_, site_.caller) &&
                                     !any_argument(arguments_, is_first_stage_object);
    return site_.fact.is_outlined || continues_recursion || (callee_.is_noinline && !callee_.result->is_static);
  }

  bool takes_closure() const {
    return any_argument(arguments_, [](const Type* shape) { return shape->is(TypeKind::Closure); });
  }

  bool has_statics() const { return std::ranges::any_of(callee_.parameters, &Variable::is_static); }

  const char* why_it_stays() const {
    if (callee_.is_noinline) return "it is noinline";
    return site_.options.long_loops.contains(call_.number | over_budget)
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
      const bool is_address = type->is(TypeKind::Pointer) || is_text_view(type);
      if (is_address ? !std::ranges::all_of(storage_of(arguments_[i].pointees), lasts)
                     : !is_plain_data(type) || may_hold_pointers(type))
        return false;
    }
    return call_.is_glvalue() || is_plain_data(call_.type);
  }

  bool has_nothing_to_exploit() const {
    if (site_.options.self_contained || summary_.has_marks || summary_.has_static || !can_keep() || takes_closure())
      return false;
    if (summary_.size > huge_helper) return true;
    const auto is_library_object = [](const Type* shape) { return shape->plain->is(TypeKind::Library); };
    return std::ranges::all_of(arguments_, &Value::is_second) && !arguments_.empty() &&
           (summary_.size > small_helper || any_argument(arguments_, is_library_object));
  }

  const CallSite& site_;
  const Expr& call_;
  const Function& callee_;
  const Summary& summary_;
  const std::vector<Value>& arguments_;
  const Type* object_;
};

}  // namespace

bool is_in_cycle(const Function& callee, const Instance& caller) {
  return callee.summary.is_recursive && callee.summary.cycle == caller.function().summary.cycle;
}

CallPlan plan_call(const CallSite& site) { return CallPolicy(site).plan(); }

Review review_call(const CallSite& site, const Instance& callee) { return CallPolicy(site).review(callee); }

}  // namespace stagecraft::front
