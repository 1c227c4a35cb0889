// Members, elements and addresses.
#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

/// A part of a second-stage object or of a table is of the same kind.
Value second_part(Walk& walk, const Expr& expr, const Value& whole) {
  Value part = second_value(walk, expr, whole.why);
  part.is_table = whole.is_table;
  if (whole.is_table) part.places = whole.places;
  return part;
}

/// What a first-stage pointer designates.
Value pointed_to(Walk& walk, const Expr& expr, const Value& pointer) {
  const Type* shape = walk.types.qualified_as(pointer.shape->element, expr.type);
  if (is_second(shape))
    return {.shape = shape, .why = {expr.place, "it is a dyn cell"}, .wholes = pointer.pointees, .is_cell = true};
  note_read(walk, pointer.pointees);
  if (&expr != walk.overwritten) note_lookup(walk, pointer.sources);
  Value value{.shape = shape, .places = pointer.pointees, .sources = pointer.sources};
  if (may_hold_pointers(shape) || shape->is_function_pointer()) value.pointees = pointees_of(pointer.pointees);
  value.sources.set_union(pointer.pointees);
  return value;
}

const Type* library_member_shape(Walk& walk, const Type* object, const Variable& field) {
  if (object->has(Trait::Tuple)) return object->arguments[field.name == "first" ? 0 : 1]->referred();
  Marks marks(walk.types);
  marks.learn(object);
  const Type* plain = field.type->plain->referred();
  return plain->is_arithmetic() && !field.is_dependent ? plain : marks.apply(plain);
}

/// The constant that stands for a member, for as long as the second stage does not need the member itself.
std::optional<Value> known_member(Walk& walk, const Expr& expr) {
  const Variable* constant = expr.variable->constant;
  Fact& fact = walk.fact(expr);
  if (constant == nullptr || constant->is_mutable || fact.is_kept || is_mixed(expr.type)) return {};
  Binding& site = site_of(walk, expr, expr.type, "'" + constant->name + "'");
  site.variable = constant;
  if (is_second(site.shape)) {
    walk.raise(fact.is_kept);
    return {};
  }
  walk.solver.staging.constants[constant] =
      &walk.solver.instance({.function = constant->initializer, .at_build_time = true});
  return value_of(walk, site, expr);
}

Value infer_member(Walk& walk, const Expr& expr) {
  const Variable& field = *expr.variable;
  Value object = infer(walk, expr.operand());
  if (object.is_second()) {
    if (std::optional<Value> known = known_member(walk, expr)) return *std::move(known);
    require_visible(walk, field.visibility, field.name, expr.place);
    walk.fact(expr).binding = nullptr;
    return second_part(walk, expr, object);
  }
  const Type* holder = field.record != nullptr ? related_shape(walk, object.shape, field.record->type) : nullptr;
  if (holder != nullptr && has_staged_fields(holder)) {
    Value member = value_of(walk, *walk.solver.twin(holder, walk.viewpoint()).fields.at(&field), expr);
    if (field.type->is_reference()) return member;
    member.wholes = object.wholes.empty() ? object.places : object.wholes;
    return member;
  }
  const Type* shape =
      field.is_library && is_generated(object.shape) ? library_member_shape(walk, object.shape, field) : expr.type;
  shape = walk.types.qualified_as(shape, expr.type);
  if (is_second(shape)) return {.shape = shape, .why = {expr.place, "it is a dyn cell"}};
  object.shape = shape;
  if (field.type->is_reference()) object.places = object.pointees;
  if (!may_hold_pointers(shape) && !shape->is_function_pointer()) object.pointees.clear();
  return object;
}

Value index_in_second_stage(Walk& walk, const Expr& expr, const Value& base, const Value& index) {
  const Expr& array = expr.operand();
  const bool is_array = array.type->is(TypeKind::Array);
  const Bindings& storage = is_array ? base.places : base.pointees;
  const Reason why{expr.place, "it is indexed with a second-stage value", index.why.from};
  Value element = second_value(walk, expr, index.why);
  if (is_mixed(base.shape)) {
    if (can_all_move(storage_of(storage))) {
      promote(walk, storage, why);
    } else {
      demand_memory(walk, storage, why);
      refuse_cells(walk, expr.place, "they cannot be indexed with a second-stage value", index.why);
    }
  } else if (!is_array) {
    pass_value(walk, array, base, walk.types.second(base.shape), Escape::Briefly);
    element.is_table = true;
    element.places = storage;
  } else if (!is_liftable(array.type) || (array.is(ExprKind::Global) && array.variable->storage == Storage::Global &&
                                          !array.variable->is_static && is_visible(walk, array.variable->visibility))) {
    force_second(walk, array, base, why);
  } else {
    escape_as_text(walk, base.pointees, Escape::Lastingly, why);
    llvm::append_range(walk.copied, storage_of(storage));
    require_nameable(walk, array.type, expr.place);
    walk.fact(expr).mode = Mode::Table;
    element.is_table = true;
    element.places = storage;
  }
  return element;
}

Value infer_subscript(Walk& walk, const Expr& expr) {
  Value base = infer(walk, expr.operand());
  const Value index = infer(walk, expr.operand(1));
  if (base.is_second()) {
    pass_value(walk, expr.operand(1), index, walk.types.second(index.shape));
    return second_part(walk, expr, base);
  }
  if (index.is_second()) return index_in_second_stage(walk, expr, base, index);
  if (is_mixed(base.shape)) note_need(walk, index.sources);
  if (expr.operand().type->is(TypeKind::Array)) base.pointees = base.places;
  base.sources.set_union(index.sources);
  return pointed_to(walk, expr, base);
}

Value infer_address(Walk& walk, const Expr& expr) {
  const Value object = infer(walk, expr.operand());
  const bool is_decay = expr.is(ExprKind::Decay);
  if (!object.is_second() || (object.is_cell && !is_decay)) {
    for (Binding* binding : storage_of(object.places)) walk.raise(binding->is_aliased);
    const Type* pointee = is_decay ? object.shape->element : object.shape;
    return {.shape = walk.types.pointer_to(pointee), .pointees = object.places, .sources = object.sources};
  }
  if (object.is_table) {
    if (expr.type->element->is_read_only()) {
      escape_as_const(walk, object.places, expr.type->element, Escape::Lastingly,
                      {expr.place, "its address reaches the second stage"});
    } else {
      promote(walk, object.places, {expr.place, "its address reaches the second stage"});
    }
  }
  Binding* named = expr.operand().is(ExprKind::Local) ? walk.fact(expr.operand()).binding : nullptr;
  if (named != nullptr) walk.raise(named->is_aliased);
  if (!is_decay && (&expr != walk.lent || named != nullptr)) expose_neighbours(walk, expr.operand(), object);
  return second_value(walk, expr, object.why);
}

Value infer_cast(Walk& walk, const Expr& expr) {
  Value value = infer(walk, expr.operand());
  if (value.is_second()) return second_part(walk, expr, value);
  const Type* shape = is_generated(value.shape) ? related_shape(walk, value.shape, expr.type) : expr.type;
  if (shape == nullptr) refuse_cells(walk, expr.place, "they cannot be read as another type");
  value.shape = shape != nullptr ? shape : expr.type;
  return value;
}

Value infer_function_name(Walk& walk, const Expr& expr) {
  Binding& site = site_of(walk, expr, expr.type, "the address of '" + expr.function->name + "'");
  if (is_second(site.shape)) require_visible(walk, expr.function->visibility, expr.function->name, expr.place);
  return value_of(walk, site, expr);
}

const Type* base_shape(Walk& walk, const Type* shape, const Type* plain) {
  if (shape->bare() == plain) return shape->unqualified;
  if (shape->record == nullptr) return nullptr;
  for (const Type* base :
       is_generated(shape) ? walk.solver.twin(shape, walk.viewpoint()).bases : shape->record->bases) {
    if (const Type* found = base_shape(walk, base, plain)) return found;
  }
  return nullptr;
}

}  // namespace

const Type* related_shape(Walk& walk, const Type* shape, const Type* plain) {
  if (const Type* base = base_shape(walk, shape, plain->bare())) return walk.types.qualified_as(base, plain);
  if (is_second(shape) || !plain->is_class()) return nullptr;
  Marks marks(walk.types);
  marks.learn(shape);
  return marks.apply(plain);
}

Value infer_place(Walk& walk, const Expr& expr) {
  if (expr.is(ExprKind::FunctionName)) return infer_function_name(walk, expr);
  if (expr.is(ExprKind::Member)) return infer_member(walk, expr);
  if (expr.is(ExprKind::Subscript)) return infer_subscript(walk, expr);
  if (expr.is(ExprKind::Cast)) return infer_cast(walk, expr);
  if (!expr.is(ExprKind::Deref)) return infer_address(walk, expr);
  const Value pointer = infer(walk, expr.operand());
  return pointer.is_second() ? second_value(walk, expr, pointer.why) : pointed_to(walk, expr, pointer);
}

}  // namespace stagecraft::front
