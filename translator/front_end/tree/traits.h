// What the stages can do with a type. These hold once the twins are known: see summarize().
#pragma once

#include <string_view>
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

inline bool is_second(const Type* shape) { return shape->referred()->is(TypeKind::Code); }

/// A first-stage structure that holds, or may hold, second-stage cells.
bool is_mixed(const Type* shape);

/// Whether the first stage spells it otherwise than the user's own code does, so that code cannot be given one.
bool is_generated(const Type* shape);

/// A class that the two-stage program defines anew: a twin, a local class or a closure.
bool is_generated_class(const Type* shape);

Stage stage_of(const Type* shape);

/// Whether a first-stage value can be written into the second stage as a constant.
bool is_liftable(const Type* plain);

/// Whether its mixed and ordinary forms can be copied into each other.
bool is_convertible(const Type* plain);

/// Whether a second-stage one can be copied into cells: its type must say how many there are.
bool has_fixed_size(const Type* type);

bool may_hold_pointers(const Type* type);

/// A container whose bytes say more than its value does.
bool is_keyed_container(const Type* type);

/// A class of the user's whose members all say `static_`.
bool is_all_static(const Type* type);

/// Whether copying or moving one runs the user's code, so that an extra move or a lost one could show.
bool has_visible_moves(const Type* type);
bool has_mutable_member(const Type* type);
/// Whether `dyn` among its template's arguments makes it another type in the first stage than in the plain build.
bool has_marked_arguments(const Type* shape);

/// Whether a class of the user's has this base, directly or not.
bool derives_from(const Type* type, const Type* base);

/// Whether a pointer to the function type `pointee` may lead to this function.
bool may_be_called_as(const Function& function, const Type* pointee);

/// Whether moving from one changes it.
bool is_emptied_by_move(const Type* type);

/// The first effect of destroying one, if there is any.
const Finding* destruction_effect(const Type* type);
/// The same, of those alone that the guard has found.
const Finding* observed_destruction(const Type* type);
/// Whether destroying one may throw.
bool has_throwing_destructor(const Type* type);

/// Whether it may throw other than by a call of `expr.function`.
bool throws_by_itself(const Expr& expr);
/// Whether a call that runs at build time saves the second stage a look into operand `index`, or a costly computation.
bool is_lookup(const Expr& call, std::size_t index);
/// Whether an operation could tell the type of a lambda that it is given from that of another with the same text.
bool tells_lambdas_apart(const Expr& expr);
/// A local class that a generated one cannot stand in for, so that its objects belong to the second stage.
bool needs_own_class(const Type* type);

/// Calls `visit` once on each class of the user's that an object of `type` owns, or is.
template <class Visit>
void for_each_owned_record(const Type* type, std::set<const Record*>& seen, Visit&& visit) {
  if (type->is(TypeKind::Pointer) || type->is_reference() || type->is(TypeKind::Function) || type->is_view) return;
  if (type->record == nullptr) {
    if (type->element != nullptr) for_each_owned_record(type->element, seen, visit);
    for (const Type* argument : type->arguments) for_each_owned_record(argument, seen, visit);
    return;
  }
  if (!seen.insert(type->record).second) return;
  visit(*type->record);
  for (const Type* base : type->record->bases) for_each_owned_record(base, seen, visit);
  for (const Variable* field : type->record->fields) for_each_owned_record(field->type->plain, seen, visit);
}

/// Whether `test` holds for a part of `type`, or of a field that an object of it owns.
template <class Test>
bool any_owned_part(const Type* type, const Test& test) {
  bool found = any_part(type->plain, test);
  std::set<const Record*> seen;
  for_each_owned_record(type, seen, [&](const Record& record) {
    for (const Variable* field : record.fields) found |= any_part(field->type->plain, test);
  });
  return found;
}

}  // namespace stagecraft::front
