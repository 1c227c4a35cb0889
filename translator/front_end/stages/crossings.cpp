// Where a value meets a consumer of another shape: it is lifted or converted, or what it comes from moves up.
#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/address_use.h"

namespace stagecraft::front {
namespace {

bool never_changes(const Binding* binding) {
  const bool is_alias = binding->is_reference || binding->role == Role::Target;
  return !is_alias && (binding->shape->is_read_only() || (binding->pin == Pin::Static && !binding->is_written));
}

bool has_own_name(const Binding* binding) { return binding->variable != nullptr && binding->role == Role::Site; }

/// The program can tell this object from a copy. So the second stage gets the object itself, or else, for a `static_`
/// that never changes, the one copy that stands for it everywhere. Returns whether it is the latter.
bool show_address(Walk& walk, Binding& binding, const Reason& why) {
  if (binding.role == Role::Target || binding.is_reference) {
    // The callers know what it is.
    walk.solver.lattice.raise(binding.escape, Escape::Lastingly);
    return true;
  }
  if (has_own_name(&binding) && binding.variable->storage == Storage::Global) binding.pin = Pin::None;
  // No one else can name the static local of an entry, so its one copy is as good as it.
  const bool is_entrys_own = has_own_name(&binding) && binding.variable->storage == Storage::StaticLocal &&
                             binding.variable->declaration.empty() && binding.owner->function().is_entry;
  // Two calls that are under way at once have a local each.
  const bool may_be_several = binding.role == Role::Variable && binding.owner != nullptr &&
                              binding.owner->signature.is_outlined && binding.owner->function().summary.is_recursive;
  if ((binding.pin != Pin::None || is_entrys_own) && never_changes(&binding) && !may_be_several) {
    walk.solver.staging.shows_addresses = true;
    return true;
  }
  promote(walk, binding, why);
  return false;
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
    if (!can_all_move(value.pointees)) {
      demand_memory(walk, value.pointees, escapes_at(expr));
      return refuse_cells(walk, expr.place, "their address cannot reach the second stage");
    }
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

/// Whether it is or owns a vector or a string of another type than `but`.
bool holds_capacity(const Type* type, const Type* but) {
  return any_owned_part(type, [&](const Type* part) { return part != but && part->has(Trait::Capacity); });
}

/// A container that is moved keeps what it has reserved. A lifted one does too, but not inside another object.
bool loses_capacity(const Walk& walk, const Expr& expr, const Value& value) {
  const bool is_marked =
      is_mixed(value.shape) ||
      std::ranges::any_of(storage_of(value.places), [](const Binding* place) { return place->pin != Pin::None; });
  if (!walk.solver.program.reserves || expr.category == Category::Lvalue ||
      (is_marked && !walk.solver.program.reads_capacity))
    return false;
  return holds_capacity(expr.type, expr.type) && !expr.is(ExprKind::Zero) && !expr.is(ExprKind::List);
}

/// A use of a pointer to stranded cells is an error of its own.
bool strands_pointers(const Walk& walk, const Expr& expr, const Value& value) {
  const std::set<const Type*>& moved = walk.solver.moved_under_pointers;
  if (moved.empty() || expr.category == Category::Lvalue || is_mixed(value.shape) || expr.is(ExprKind::Zero))
    return false;
  return any_owned_part(expr.type, [&](const Type* part) { return moved.contains(part->bare()); });
}

void pass_to_second(Walk& walk, const Expr& expr, const Value& value, const Type* wanted, Escape escape) {
  const Type* plain = value.shape->bare();
  if (plain->is(TypeKind::Closure)) return pass_verbatim(walk, expr, value);
  if (plain->is(TypeKind::Pointer)) {
    lift_pointer(walk, expr, value, escape);
  } else if (plain->is_member_pointer && !walk.solver.program.member_pointers.empty()) {
    require_nameable(walk, plain, expr.place);
  } else if (lists_objects(expr) || loses_capacity(walk, expr, value) || strands_pointers(walk, expr, value) ||
             (is_mixed(value.shape) ? !is_convertible(plain) : !is_liftable(plain) && !expr.is(ExprKind::Zero))) {
    return force_second(walk, expr, value, {expr.place, "the second stage needs it as a whole"});
  } else {
    escape_as_text(walk, value.pointees, escape, escapes_at(expr));
    if (!plain->is_scalar()) llvm::append_range(walk.copied, storage_of(value.places));
  }
  cross(walk, expr, is_mixed(value.shape) ? Crossing::Convert : Crossing::Lift, wanted);
}

}  // namespace

void promote(Walk& walk, Binding& binding, const Reason& why) {
  if (is_second(binding.shape)) return;
  if (binding.pin != Pin::None) return refuse_promotion(walk, binding, why);
  walk.solver.lattice.promote(binding, why);
}

void promote(Walk& walk, const Bindings& places, const Reason& why) {
  // A reference follows what it is bound to.
  for (Binding* binding : storage_of(places)) promote(walk, *binding, why);
}

void grow(Walk& walk, Bindings& set, const Bindings& more) { walk.solver.lattice.grow(set, more); }

void escape_as_const(Walk& walk, const Bindings& pointees, const Type* pointee, Escape escape, const Reason& why) {
  for (Binding* binding : storage_of(pointees)) {
    // An unmarked object costs less in the second stage than its copies would, unless it is text.
    const bool is_static_local = has_own_name(binding) && binding->variable->storage == Storage::StaticLocal;
    const bool is_unmarked = binding->role != Role::Target && binding->pin == Pin::None && !is_static_local;
    if (escape > Escape::Briefly || (is_unmarked && pointee->name != "char")) {
      show_address(walk, *binding, why);
    } else if (binding->role == Role::Target && binding->escape == Escape::None) {
      walk.solver.lattice.raise(binding->escape, escape);
    } else {
      walk.copied.push_back(binding);
    }
  }
}

void escape_as_text(Walk& walk, const Bindings& pointees, Escape escape, const Reason& why) {
  escape_as_const(walk, pointees, walk.types.intern({.kind = TypeKind::Integer, .name = "char"}), escape, why);
}

void expose_neighbours(Walk& walk, const Expr& expr, const Value& value) {
  if (!expr.type->is_scalar()) return;
  const Fact& fact = walk.fact(expr);
  Binding* named = expr.is(ExprKind::Local)      ? fact.binding
                   : fact.mode == Mode::Unfolded ? fact.callee->result
                                                 : nullptr;
  if (named != nullptr && named->is_reference) walk.raise(named->is_addressed);
  if (!value.is_cell && value.wholes.empty()) return;
  demand_memory(walk, value.wholes, escapes_at(expr));
  refuse_cells(walk, expr.place, "the address of this one cannot reach the second stage");
}

const Expr* lent_address(const Expr& call, std::size_t index) {
  const Expr* argument = &call.operand(index);
  while (argument->is(ExprKind::Convert)) argument = argument->operands[0];
  // A library does not know what lies around an object of the user's.
  return call.function->is_library || forgets_operand(call, index) ? argument : nullptr;
}

void note_move(Walk& walk, const Value& moved) {
  if (moved.is_second() || !is_emptied_by_move(moved.shape)) return;
  const Bindings storage = storage_of(moved.places);
  const auto is_moved = [&](Binding* binding) { return storage.contains(binding); };
  const auto points_into_it = [&](const Binding* holder) {
    const bool is_whole = holder->is_reference && holder->shape->bare() == moved.shape->bare();
    return llvm::any_of(holder->pointees, is_moved) || (!is_whole && llvm::any_of(holder->referents, is_moved));
  };
  // Only its callers know what points into an object that a function borrows.
  const auto is_borrowed = [](const Binding* binding) {
    return binding->role == Role::Target || (binding->is_reference && binding->variable->type->is(TypeKind::Reference));
  };
  if (llvm::none_of(walk.scope, points_into_it) && llvm::none_of(storage, is_borrowed)) return;
  // A string's characters need not stay where they are.
  any_owned_part(moved.shape, [&](const Type* part) {
    if (part->is(TypeKind::Library) && !part->has(Trait::Text) && is_emptied_by_move(part))
      walk.solver.lattice.insert(walk.solver.moved_under_pointers, part->bare());
    return false;
  });
}

void force_second(Walk& walk, const Expr& expr, const Value& value, const Reason& why) {
  if (expr.is(ExprKind::Load)) return promote(walk, value.sources, why);
  if (expr.is(ExprKind::Comma)) return force_second(walk, expr.operand(1), value, why);
  const bool is_given =
      (expr.is(ExprKind::Call) || expr.is(ExprKind::Builtin)) && value.places.empty() && !walk.fact(expr).is_forced;
  if (!expr.is_glvalue() || is_given) return walk.raise(walk.fact(expr).is_forced);
  if (value.places.empty()) {
    return obstruct(walk, expr.place, "the second stage needs this object, which has no constant form; declare it dyn");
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
  const bool is_copy_enough = escape == Escape::Briefly && (is_fresh(expr) || wanted->is_read_only());
  const Reason why{expr.place, "a second-stage reference is bound to it"};
  const auto has_lasting_copy = [&] {
    if (!wanted->is_read_only()) return false;
    bool has_copy = true;
    for (Binding* binding : storage_of(value.places)) {
      const bool is_named = !value.is_table && has_own_name(binding) && binding->variable->storage == Storage::Global;
      if (escape == Escape::Privately && never_changes(binding) && !is_named && !is_fresh(expr)) continue;
      // A copy of a base alone could not be cast back to its object.
      has_copy &= show_address(walk, *binding, why) && !derives_from(binding->shape->plain, expr.type);
    }
    return has_copy;
  };
  if (value.is_second() && is_second(wanted)) {
    if (value.is_table && !is_copy_enough && !has_lasting_copy()) promote(walk, value.places, why);
    return;
  }
  if (value.shape->unqualified == wanted->unqualified) return;
  const Type* plain = value.shape->bare();
  // The text of a lambda makes a temporary copy of it, which would neither pass changes back nor live as long.
  if (is_second(wanted) && plain->is(TypeKind::Closure) && !is_fresh(expr) && plain->record->wrapped == nullptr &&
      (escape == Escape::Lastingly || !wanted->is_read_only())) {
    return force_second(walk, expr, value, why);
  }
  if (!is_second(wanted) || plain->is(TypeKind::Closure)) {
    if (is_copy_enough || !is_mixed(wanted) ||
        (wanted->is_read_only() && !value.is_second() && std::ranges::all_of(storage_of(value.places), never_changes)))
      return pass_value(walk, expr, value, wanted, escape);
    return fail(
        walk, expr.place,
        "this reference has other dyn marks than the object that it is bound to; write the same marks on both sides");
  }
  const bool has_copy = is_mixed(value.shape)
                            ? is_convertible(plain) && escape == Escape::Briefly
                            : is_liftable(plain) || (plain->is(TypeKind::Pointer) && escape == Escape::Briefly);
  const bool shows_capacity =
      walk.solver.program.reads_capacity && !is_mixed(value.shape) && holds_capacity(expr.type, nullptr);
  if (!has_copy || shows_capacity || (!is_copy_enough && !has_lasting_copy()))
    return force_second(walk, expr, value, why);
  pass_to_second(walk, expr, value, wanted, escape);
  const bool is_temporary_enough = escape == Escape::Briefly && (plain->is_scalar() || is_fresh(expr));
  if (walk.fact(expr).crossing == Crossing::Lift && !is_temporary_enough) walk.fact(expr).crossing = Crossing::Constant;
}

}  // namespace stagecraft::front
