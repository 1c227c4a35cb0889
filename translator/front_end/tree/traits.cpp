#include "translator/front_end/tree/traits.h"

#include <algorithm>

#include <llvm/ADT/STLExtras.h>

namespace stagecraft::front {
namespace {

/// Whether `test` holds for all that a class consists of. A class that comes up again passes.
template <class Test>
bool all_members(const Type* type, std::set<const Record*>& seen, Test test) {
  if (type->record == nullptr) {
    return std::ranges::all_of(type->arguments,
                               [&](const Type* part) { return part->is(TypeKind::Constant) || test(part, seen); });
  }
  if (!seen.insert(type->record).second) return true;
  return std::ranges::all_of(type->record->bases, [&](const Type* base) { return test(base, seen); }) &&
         std::ranges::all_of(type->record->fields, [&](const Variable* f) { return test(f->type->plain, seen); });
}

bool has_plain_fields(const Record& record) {
  return record.bases.empty() && !record.is_union && !record.has_anonymous_member && !record.is_polymorphic &&
         std::ranges::none_of(record.fields, [](const Variable* field) { return field->bit_width != 0; });
}

bool can_lift(const Type* type, std::set<const Record*>& seen) {
  if (type->is(TypeKind::Pointer)) return type->element->is_const && type->element->name == "char";
  if (type->is(TypeKind::OtherScalar)) return false;
  if (type->is_scalar()) return true;
  if (type->is(TypeKind::Array)) return can_lift(type->element, seen);
  if (type->is(TypeKind::Record)) {
    // A copy would lose what a const member function writes.
    if (std::ranges::any_of(type->record->fields, &Variable::is_mutable)) return false;
    return type->record->is_aggregate && has_plain_fields(*type->record) && destruction_effect(type) == nullptr &&
           all_members(type, seen, can_lift);
  }
  // A comparator may have state of its own.
  const auto has_state = [](const Type* part) { return part->record != nullptr && !part->record->fields.empty(); };
  if (type->has(Trait::Container) &&
      llvm::any_of(llvm::drop_begin(type->arguments, type->has(Trait::Keyed) ? 2 : 1), has_state))
    return false;
  return type->has(Trait::Liftable) && all_members(type, seen, can_lift);
}

bool can_convert(const Type* type, std::set<const Record*>& seen) {
  if (type->is_reference()) return false;
  if (type->is(TypeKind::Array)) return can_convert(type->element, seen);
  if (type->is(TypeKind::Record)) {
    const Record& record = *type->record;
    return has_plain_fields(record) && record.is_aggregate && all_members(type, seen, can_convert);
  }
  return type->is_scalar() || (type->has(Trait::Convertible) && all_members(type, seen, can_convert));
}

bool is_pointer_free(const Type* type, std::set<const Record*>& seen) {
  if (type->is(TypeKind::Pointer)) return type->is_function_pointer();
  if (type->is_reference()) return false;
  if (type->is(TypeKind::Array)) return is_pointer_free(type->element, seen);
  if (!type->is_class()) return true;
  return (type->record != nullptr || type->has(Trait::Closed)) && all_members(type, seen, is_pointer_free);
}

}  // namespace

bool is_mixed(const Type* shape) {
  return !is_second(shape) && any_part(shape, [](const Type* part) {
    return part->is(TypeKind::Code) || (part->record != nullptr && part->record->is_twin);
  });
}

bool is_generated(const Type* shape) {
  return any_part(shape, [](const Type* part) {
    const Record* record = part->record;
    return part->is(TypeKind::Code) ||
           (record != nullptr && (record->is_twin || record->is_local || record->is_closure));
  });
}

bool is_generated_class(const Type* shape) { return shape->record != nullptr && is_generated(shape); }

Stage stage_of(const Type* shape) {
  if (is_second(shape)) return Stage::Second;
  return is_mixed(shape) ? Stage::Mixed : Stage::First;
}

bool is_liftable(const Type* plain) {
  std::set<const Record*> seen;
  return can_lift(plain, seen);
}

bool is_convertible(const Type* plain) {
  std::set<const Record*> seen;
  return can_convert(plain, seen);
}

bool may_hold_pointers(const Type* type) {
  std::set<const Record*> seen;
  return !is_pointer_free(type->plain, seen);
}

bool is_keyed_container(const Type* type) { return type->has(Trait::Container) && !is_generated(type); }

bool has_fixed_size(const Type* type) {
  return is_convertible(type->plain) &&
         !any_part(type->plain, [](const Type* part) { return part->has(Trait::Resizable); });
}

bool is_all_static(const Type* type) {
  return type->is(TypeKind::Record) && !type->record->fields.empty() &&
         std::ranges::all_of(type->record->fields, &Variable::is_static);
}

bool has_visible_moves(const Type* type) {
  // A library's container moves without touching its elements.
  if (type->plain->traits.has_any({Trait::Container, Trait::Owner})) return false;
  bool found = false;
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    // One more move leaves one more object to destroy.
    found |= std::ranges::any_of(record.special_members, [](const Function* member) {
      return member->kind == FunctionKind::Constructor ||
             (member->kind == FunctionKind::Destructor && (member->body == nullptr || !member->body->children.empty()));
    });
  });
  return found;
}

bool has_marked_arguments(const Type* shape) { return is_mixed(shape) && shape->unqualified != shape->bare(); }

bool has_mutable_member(const Type* type) {
  bool found = false;
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    found |= !record.is_closure && std::ranges::any_of(record.fields, &Variable::is_mutable);
  });
  return found;
}

bool derives_from(const Type* type, const Type* base) {
  return type->record != nullptr && std::ranges::any_of(type->record->bases, [&](const Type* direct) {
           return direct->bare() == base->bare() || derives_from(direct, base);
         });
}

bool may_be_called_as(const Function& function, const Type* pointee) {
  const Type* own = function.type;
  return own != nullptr && own->element == pointee->element && own->arguments == pointee->arguments;
}

bool is_emptied_by_move(const Type* type) {
  return !type->is_scalar() && !type->is_view && any_part(type->plain, [](const Type* part) {
    return part->traits.has_any({Trait::Container, Trait::Owner, Trait::Resizable}) ||
           (part->is(TypeKind::Record) && !part->record->is_trivial);
  });
}

const Finding* observed_destruction(const Type* type) {
  const Finding* found = nullptr;
  const auto look = [&](const Type* holder) {
    any_part(holder->plain, [&](const Type* part) {
      if (found == nullptr && !holder->is(TypeKind::Pointer) && !holder->is_reference() && !holder->is_view)
        found = finding_of(part->bare()->destruction);
      return false;
    });
  };
  look(type);
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    for (const Type* base : record.bases) look(base);
    for (const Variable* field : record.fields) look(field->type);
  });
  return found;
}

bool has_throwing_destructor(const Type* type) {
  bool found = false;
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    found |= std::ranges::any_of(record.special_members, [](const Function* member) {
      return member->kind == FunctionKind::Destructor && !member->is_nothrow;
    });
  });
  return found;
}

bool throws_by_itself(const Expr& expr) {
  if (expr.is(ExprKind::Delete)) return has_throwing_destructor(expr.operand().type->element);
  const bool is_checked = expr.is(ExprKind::Builtin) && expr.is_glvalue();  // A dynamic_cast, or a typeid.
  return is_checked || expr.is_effect || expr.is(ExprKind::Throw) || expr.is(ExprKind::IndirectCall) ||
         expr.is(ExprKind::New);
}

bool is_lookup(const Expr& call, std::size_t index) {
  const Expr* operand = &call.operand(index);
  while (operand->is(ExprKind::Materialize) || operand->is(ExprKind::Decay)) operand = operand->operands[0];
  const bool is_data = operand->is_glvalue() ? !operand->type->is_scalar() && !operand->is(ExprKind::Literal)
                                             : operand->type->is(TypeKind::Pointer) || operand->type->is_view;
  return is_data || (call.is(ExprKind::Call) && call.type->is_arithmetic() &&
                     (call.type->is(TypeKind::Floating) || call.function->summary.is_recursive));
}

bool tells_lambdas_apart(const Expr& expr) {
  if (expr.original != nullptr) {
    bool found = false;
    for_each_expr(*expr.original, [&](const Expr& part) { found |= tells_lambdas_apart(part); });
    return found;
  }
  // A conversion to a pointer, or a typeid.
  if (expr.is(ExprKind::Builtin)) return true;
  return expr.function != nullptr && !expr.is(ExprKind::Lambda) && expr.function->summary.has_static_locals &&
         !expr.function->is_library;
}

bool needs_own_class(const Type* type) {
  return !is_mixed(type) && any_part(type->plain, [](const Type* part) {
    const Record* record = part->record;
    return record != nullptr && record->is_local && (record->has_own_layout || record->has_own_allocation);
  });
}

const Finding* destruction_effect(const Type* type) {
  const Finding* found = observed_destruction(type);
  std::set<const Record*> seen;
  for_each_owned_record(type->plain, seen, [&](const Record& record) {
    for (const Function* member : record.special_members) {
      if (found == nullptr && member->kind == FunctionKind::Destructor && member->summary.effect) {
        found = &*member->summary.effect;
      }
    }
  });
  return found;
}

}  // namespace stagecraft::front
