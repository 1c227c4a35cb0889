// Where a value meets a consumer of another shape: it is lifted or converted, or what it comes from moves up.
#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

bool never_changes(const Bindings& places) {
  return std::ranges::all_of(storage_of(places), [](const Binding* binding) {
    const bool is_alias = binding->is_reference || binding->role == Role::Target;
    return !is_alias && (binding->shape->is_read_only() || (binding->pin == Pin::Static && !binding->is_written));
  });
}

/// Lets the constant static locals of an entry move to the second stage, where the entry declares them again.
bool release_own_constants(const Walk& walk, const Bindings& places) {
  const auto is_own_constant = [&](const Binding* binding) {
    const Variable* variable = binding->variable;
    return variable != nullptr && variable->storage == Storage::StaticLocal && !variable->is_static &&
           !variable->declaration.empty() && binding->owner->function().is_entry && walk.instance.function().is_entry;
  };
  if (places.empty() || !std::ranges::all_of(places, is_own_constant)) return false;
  for (Binding* binding : places) binding->pin = Pin::None;
  return true;
}

bool is_fresh(const Expr& expr) { return without_base_casts(&expr)->is(ExprKind::Materialize); }

void cross(Walk& walk, const Expr& expr, Crossing crossing, const Type* wanted) {
  Fact& fact = walk.fact(expr);
  fact.crossing = crossing;
  fact.wanted = wanted->unqualified;
  walk.solver.use_type(wanted, walk.viewpoint());
  if (is_second(wanted) && expr.type->is_class()) require_nameable(walk, expr.type, expr.place);
}

Reason escapes_at(const Expr& expr) { return {expr.place, "its address reaches the second stage"}; }

void lift_pointer(Walk& walk, const Expr& expr, const Value& value, Escape escape) {
  const Type* pointee = value.shape->element;
  if (is_mixed(value.shape)) {
    const bool can_move = !value.pointees.empty() && std::ranges::all_of(value.pointees, [](const Binding* binding) {
      return binding->pin == Pin::None && binding->role != Role::Target && !is_mixed(binding->declared);
    });
    if (!can_move) return refuse_cells(walk, expr.place, "their address cannot reach the second stage");
  }
  if (pointee->is_read_only() && is_liftable(pointee->plain) && !is_mixed(pointee)) {
    escape_as_const(walk, value.pointees, pointee, escape, escapes_at(expr));
  } else {
    promote(walk, value.pointees, escapes_at(expr));
  }
}

/// An array can only be copied as bytes, so one of such objects has to be made where it is wanted.
bool lists_objects(const Expr& expr) {
  const Type* element = expr.type->innermost();
  return expr.is(ExprKind::List) && element != expr.type && element->is_class() &&
         (element->record == nullptr || !element->record->is_trivial);
}

void pass_to_second(Walk& walk, const Expr& expr, const Value& value, const Type* wanted, Escape escape) {
  const Type* plain = value.shape->bare();
  if (plain->is(TypeKind::Closure)) return pass_verbatim(walk, expr, value);
  if (plain->is(TypeKind::Pointer)) {
    lift_pointer(walk, expr, value, escape);
  } else if (lists_objects(expr) ||
             (is_mixed(value.shape) ? !is_convertible(plain) : !is_liftable(plain) && !expr.is(ExprKind::Zero))) {
    return force_second(walk, expr, value, {expr.place, "the second stage needs it as a whole"});
  } else {
    escape_as_const(walk, value.pointees, walk.types.intern({.kind = TypeKind::Integer, .name = "char"}), escape,
                    escapes_at(expr));
  }
  cross(walk, expr, is_mixed(value.shape) ? Crossing::Convert : Crossing::Lift, wanted);
}

}  // namespace

void promote(Walk& walk, Binding& binding, const Reason& why) {
  if (is_second(binding.shape)) return;
  if (binding.pin != Pin::None) return refuse_promotion(walk, binding, why);
  binding.shape = walk.types.second(binding.shape);
  binding.reason = why;
  walk.solver.note_change();
}

void promote(Walk& walk, const Bindings& places, const Reason& why) {
  // A reference follows what it is bound to.
  for (Binding* binding : storage_of(places)) promote(walk, *binding, why);
}

void grow(Walk& walk, Bindings& set, const Bindings& more) {
  if (&set != &more && set.set_union(more)) walk.solver.note_change();
}

void escape_as_const(Walk& walk, const Bindings& pointees, const Type* pointee, Escape escape, const Reason& why) {
  const bool is_text = pointee->name == "char";
  for (Binding* binding : storage_of(pointees)) {
    const bool is_steady = escape == Escape::Briefly || never_changes(Bindings(&binding, &binding + 1));
    const bool is_global = binding->variable != nullptr && binding->variable->storage == Storage::Global;
    if (binding->role == Role::Target) {
      // The callers know what it is.
      if (binding->escape < escape) walk.solver.note_change();
      binding->escape = std::max(binding->escape, escape);
    } else if (!is_steady || (binding->pin == Pin::None && (!is_text || (is_global && escape == Escape::Lastingly)))) {
      // A copy would not do: it may change, or its address may be compared.
      promote(walk, *binding, why);
    }
  }
}

void force_second(Walk& walk, const Expr& expr, const Value& value, const Reason& why) {
  if (expr.is(ExprKind::Load)) return promote(walk, value.sources, why);
  if (!expr.is_glvalue()) return walk.raise(walk.fact(expr).is_forced);
  if (value.places.empty()) {
    return fail(walk, expr.place, "the second stage needs this object, which has no constant form; declare it dyn");
  }
  promote(walk, value.places, why);
}

void pass_value(Walk& walk, const Expr& expr, const Value& value, const Type* wanted, Escape escape) {
  if (value.shape->unqualified == wanted->unqualified || value.shape->is(TypeKind::Void)) return;
  if (is_second(wanted)) {
    if (!value.is_second()) pass_to_second(walk, expr, value, wanted, escape);
  } else if (!is_mixed(wanted) && (value.is_second() || is_mixed(value.shape))) {
    // The consumer has been promoted, or has refused to be.
    return;
  } else if (expr.is(ExprKind::Zero) && expr.type->is_scalar()) {
    walk.fact(expr).wanted = wanted;
  } else if (!wanted->is(TypeKind::Pointer) &&
             (value.is_second() ? has_fixed_size(wanted) : is_convertible(wanted->plain))) {
    cross(walk, expr, Crossing::Convert, wanted);
  } else {
    fail(walk, expr.place,
         "this value cannot be copied into a type with other dyn marks; write the same marks on both sides", value.why);
  }
}

void pass_reference(Walk& walk, const Expr& expr, const Value& value, const Type* wanted, Escape escape) {
  const bool is_copy_enough = (is_fresh(expr) && escape == Escape::Briefly) ||
                              (wanted->is_read_only() && (escape == Escape::Briefly || never_changes(value.places)));
  const Reason why{expr.place, "a second-stage reference is bound to it"};
  if (value.is_second() && is_second(wanted)) {
    if (value.is_table && !is_copy_enough) promote(walk, value.places, why);
    return;
  }
  if (value.shape->unqualified == wanted->unqualified) return;
  const Type* plain = value.shape->bare();
  // The text of a lambda makes a copy of it, which would not pass its changes back.
  if (is_second(wanted) && plain->is(TypeKind::Closure) && plain->record->is_mutable_closure && !is_fresh(expr) &&
      !wanted->is_read_only()) {
    return force_second(walk, expr, value, why);
  }
  if (!is_second(wanted) || plain->is(TypeKind::Closure)) {
    if (is_copy_enough || !is_mixed(wanted)) return pass_value(walk, expr, value, wanted, escape);
    return fail(
        walk, expr.place,
        "this reference has other dyn marks than the object that it is bound to; write the same marks on both sides");
  }
  const bool is_global = std::ranges::any_of(storage_of(value.places), [](const Binding* binding) {
    return binding->variable != nullptr && binding->variable->storage == Storage::Global;
  });
  const bool has_copy = is_mixed(value.shape)
                            ? is_convertible(plain) && escape == Escape::Briefly
                            : is_liftable(plain) || (plain->is(TypeKind::Pointer) && escape == Escape::Briefly);
  const bool keeps_address = !plain->is_scalar() && escape == Escape::Lastingly;
  const bool is_named_instead = keeps_address && (is_global || release_own_constants(walk, value.places));
  if (!is_copy_enough || !has_copy || is_named_instead) return force_second(walk, expr, value, why);
  pass_to_second(walk, expr, value, wanted, escape);
  const bool is_temporary_enough = escape == Escape::Briefly && (plain->is_scalar() || is_fresh(expr));
  if (walk.fact(expr).crossing == Crossing::Lift && !is_temporary_enough) walk.fact(expr).crossing = Crossing::Constant;
}

}  // namespace stagecraft::front
