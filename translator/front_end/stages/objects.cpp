// Expressions that make an object. Each takes the shape that it is written with or asked for, and otherwise the least
// one that holds its operands.
#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

const Type* asked_shape(Walk& walk, const Expr& expr, const Type* hint) {
  const Type* written =
      expr.written != nullptr ? walk.instance.bindings.shape_of(expr.written)->unqualified : expr.type;
  if (written != expr.type && written->bare() == expr.type->bare()) return written;
  return hint != nullptr ? hint : walk.instance.bindings.shape_of(expr.type->unqualified);
}

/// Takes over the closures and cells that a template's arguments were deduced from.
const Type* with_deduced_parts(Walk& walk, const Type* shape, const std::vector<Value>& operands) {
  if (shape != shape->plain || (!shape->is_template && !shape->is(TypeKind::Array))) return shape;
  Marks marks(walk.types);
  for (const Value& operand : operands) {
    if (!operand.is_second() && is_generated(operand.shape)) marks.learn(operand.shape);
  }
  return marks.apply(shape);
}

const Finding* lifetime_effect(const Walk& walk, const Expr& expr, const Type* shape) {
  static const Finding own_class{{}, "its class has a layout or an allocator of its own"};
  if (needs_own_class(shape)) return &own_class;
  if (const Finding* effect = late_effect(walk, expr)) return effect;
  if (walk.at_build_time || is_mixed(shape)) return nullptr;
  if (expr.function != nullptr && expr.function->summary.effect) return &*expr.function->summary.effect;
  return destruction_effect(expr.type);
}

/// A default member initializer is never unfolded: it runs where its object is made.
const Finding* effect_of_defaults(const Expr& list) {
  const Finding* found = nullptr;
  for (const Expr* operand : list.operands) {
    if (!operand->is_default_argument) continue;
    for_each_expr(*operand, [&](const Expr& part) {
      if (found == nullptr) found = finding_of(part.observed);
      if (found == nullptr && part.is(ExprKind::Call) && part.function->summary.effect)
        found = &*part.function->summary.effect;
    });
  }
  return found;
}

bool reads_its_object(const Expr& default_value) {
  bool found = false;
  for_each_expr(default_value, [&](const Expr& part) { found |= part.is(ExprKind::Unsupported); });
  return found;
}

Value infer_copy(Walk& walk, const Expr& expr, const Type* shape) {
  const Expr& source = expr.operand();
  const Value value = infer(walk, source, shape);
  if (shape == shape->plain && (!is_mixed(shape) || !value.is_second())) shape = value.shape->unqualified;
  if (value.is_second() && !has_fixed_size(shape)) shape = value.shape->unqualified;
  const Finding* effect = is_second(shape) ? nullptr : lifetime_effect(walk, expr, shape);
  if (effect != nullptr) shape = walk.types.second(shape);
  if (shape->is(TypeKind::Closure) || (is_second(shape) && value.shape->is(TypeKind::Closure)))
    shape = value.shape->unqualified;
  pass_value(walk, source, value, shape);
  if (source.category == Category::Xvalue && is_emptied_by_move(shape)) note_write(walk, value.places);
  if (is_second(shape))
    return second_value(walk, expr, effect != nullptr ? Reason{effect->place, effect->what} : value.why);
  return {.shape = shape, .pointees = value.pointees, .sources = value.sources};
}

/// The shapes that a list's operands are asked for.
std::vector<const Type*> part_shapes(Walk& walk, const Expr& list, const Type* shape) {
  std::vector<const Type*> parts;
  if (has_staged_fields(shape)) {
    const Twin& twin = walk.solver.twin(shape, walk.viewpoint());
    parts = twin.bases;
    for (const Variable* field : shape->record->fields) parts.push_back(twin.fields.at(field)->shape);
    parts.resize(list.operands.size());
    return parts;
  }
  Marks marks(walk.types);
  marks.learn(shape);
  for (const Expr* operand : list.operands) {
    parts.push_back(is_second(shape)             ? operand->type
                    : shape->is(TypeKind::Array) ? shape->element
                                                 : marks.apply(operand->type));
  }
  return parts;
}

void store_parts(Walk& walk, const Expr& list, const std::vector<Value>& operands, const Type* shape) {
  const std::vector<const Type*> parts = part_shapes(walk, list, shape);
  const std::size_t bases = shape->record != nullptr ? shape->record->bases.size() : 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (has_staged_fields(shape) && i >= bases) {
      const Variable* field = list.variable != nullptr ? list.variable : shape->record->fields[i - bases];
      store(walk, *walk.solver.twin(shape, walk.viewpoint()).fields.at(field), list.operand(i), operands[i]);
    } else {
      pass_value(walk, list.operand(i), operands[i], parts[i]);
    }
  }
}

}  // namespace

Value infer_construction(Walk& walk, const Expr& expr, const Type* hint) {
  const Function& constructor = *expr.function;
  const Type* shape = asked_shape(walk, expr, hint);
  if (is_plain_copy(expr)) {
    return infer_copy(walk, expr, shape);
  }
  if (constructor.is_library) return infer_library_call(walk, expr, shape);
  const Type* object = shape->innermost();
  const std::vector<Value> arguments = infer_arguments(walk, expr, object);
  if (!shape->is(TypeKind::Array)) object = shape = with_deduced_parts(walk, shape, arguments);

  const Finding* effect = is_second(shape) ? nullptr : lifetime_effect(walk, expr, shape);
  const Reason* data = has_staged_fields(object) ? nullptr : second_among(arguments);
  const bool gets_cells = !has_staged_fields(object) &&
                          std::ranges::any_of(arguments, [](const Value& value) { return is_mixed(value.shape); });
  if (is_second(object) && object != shape) return {.shape = shape};
  if (is_second(shape) || effect != nullptr || data != nullptr || gets_cells) {
    return make_opaque(walk, expr, arguments,
                       data != nullptr     ? *data
                       : effect != nullptr ? Reason{effect->place, effect->what}
                                           : Reason{expr.place, "the second stage needs it"});
  }
  if (!is_generated(shape)) return run_natively(walk, expr, arguments, shape);
  if (!constructor.is_implicit) {
    Value value = infer_user_call(walk, expr, arguments, object->unqualified);
    if (!value.is_second()) value.shape = shape;
    return value;
  }
  Marks marks(walk.types);
  marks.learn(shape);
  infer_callbacks(walk, expr, arguments, marks, shape);
  return run_natively(walk, expr, arguments, shape);
}

Value infer_list(Walk& walk, const Expr& expr, const Type* hint) {
  const Type* shape = asked_shape(walk, expr, hint);
  const bool is_asked_late = is_second(shape);
  if (has_staged_fields(shape) && !expr.text.empty()) {
    obstruct(walk, expr.place,
             "a list for a class with dyn members and an anonymous member is not supported; assign the members");
    return {.shape = shape};
  }
  const std::vector<const Type*> hints = part_shapes(walk, expr, shape);
  std::vector<Value> operands;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    // A twin has default member initializers of its own.
    if (has_staged_fields(shape) && expr.operand(i).is_default_argument && reads_its_object(expr.operand(i))) break;
    operands.push_back(infer(walk, expr.operand(i), hints[i]));
  }
  if (operands.size() != expr.operands.size())
    absorb_behaviour(walk, *walk.solver.twin(shape, walk.viewpoint()).defaults, expr.place);

  if (is_asked_late && !walk.fact(expr).is_forced && is_liftable(expr.type) && !is_mixed(expr.type)) shape = expr.type;
  if (!is_second(shape) && !is_asked_late) shape = with_deduced_parts(walk, shape, operands);

  const Reason* data = second_among(operands);
  if (expr.is(ExprKind::InitializerList) && data != nullptr && shape == expr.type && !is_asked_late &&
      expr.type->arguments[0]->is_scalar()) {
    shape = walk.types.rebuild(shape, [&](const Type* element) { return walk.types.second(element); });
  }
  const bool has_cells = std::ranges::any_of(operands, [](const Value& value) { return is_mixed(value.shape); });
  const Finding* effect = lifetime_effect(walk, expr, shape);
  if (effect == nullptr && !walk.at_build_time) effect = effect_of_defaults(expr);
  const bool holds_stages = is_mixed(shape) || has_staged_fields(shape);
  if (is_second(shape) || (!holds_stages && (data != nullptr || has_cells || effect != nullptr))) {
    return make_opaque(walk, expr, operands,
                       data != nullptr     ? *data
                       : effect != nullptr ? Reason{effect->place, effect->what}
                                           : Reason{expr.place, "the second stage needs it"});
  }
  store_parts(walk, expr, operands, shape);
  Value value{.shape = shape};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].is_second()) continue;
    value.pointees.set_union(operands[i].pointees);
    value.sources.set_union(operands[i].sources);
    if (expr.operand(i).is_glvalue()) value.pointees.set_union(operands[i].places);
  }
  return value;
}

Value infer_lambda(Walk& walk, const Expr& expr) {
  const Record& closure = *expr.type->record;
  if (closure.global != nullptr && !closure.fields.empty()) {
    obstruct(walk, expr.place,
             "this lambda also makes the global '" + closure.global->name + "'; make it in a function without marks");
  }
  Type shape = *expr.type->bare();
  // Without captures or template parameters, it is the same wherever it is made.
  const bool depends_on_creator =
      !closure.fields.empty() || walk.instance.function().is_template || walk.instance.function().owner != nullptr;
  shape.creator = depends_on_creator ? &walk.instance : nullptr;
  Value value{.shape = walk.types.intern(std::move(shape))};
  walk.instance.bindings.bind_closure(value.shape);
  Twin& twin = walk.solver.twin(value.shape, walk.viewpoint());
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    Binding*& capture = walk.instance.variables[closure.fields[i]];
    if (capture == nullptr) capture = &walk.solver.declare(*closure.fields[i], walk.instance.bindings, &walk.instance);
    twin.fields[closure.fields[i]] = capture;
    value.sources.set_union(initialize(walk, *capture, expr.operand(i)).sources);
  }
  return value;
}

Value infer_new(Walk& walk, const Expr& expr, const Type* hint) {
  if (expr.placement != 0) {
    std::vector<Value> operands;
    operands.reserve(expr.operands.size());
    for (const Expr* operand : expr.operands)
      operands.push_back(infer(walk, *operand, operand->is_glvalue() ? nullptr : walk.types.second(operand->type)));
    require_nameable(walk, expr.type, expr.place);
    return make_opaque(walk, expr, operands, {expr.place, "a placement new makes it"});
  }
  const Type* element = walk.instance.bindings.shape_of(expr.written);
  if (element == element->plain && hint != nullptr && !is_second(hint)) element = hint->element;
  Binding& site = site_of(walk, expr, element, "this heap object");
  const bool is_structure = is_second(element) || is_mixed(element);
  const bool is_late =
      !is_structure && (is_second(site.shape) || walk.fact(expr).is_forced || late_effect(walk, expr) != nullptr);
  if (is_structure) site.pin = Pin::Structure;

  std::vector<Value> operands;
  for (const Expr* operand : expr.operands) {
    const bool is_count = expr.is_array && operands.empty();
    const Type* shape =
        expr.is_array ? walk.types.intern({.kind = TypeKind::Array, .element = element, .count = operand->type->count})
                      : element;
    operands.push_back(infer(walk, *operand, is_count ? nullptr : is_late ? walk.types.second(operand->type) : shape));
    if (!is_count && is_structure && !expr.is_array) pass_value(walk, *operand, operands.back(), element);
  }
  if (is_structure && expr.is_array && operands[0].is_second()) {
    refuse_cells(walk, expr.place, "their number must be known in the first stage", operands[0].why);
  }
  const Reason* data = is_structure ? nullptr : second_among(operands);
  if (is_late || data != nullptr) return make_opaque(walk, expr, operands, data != nullptr ? *data : site.reason);
  Value value{.shape = walk.types.pointer_to(element)};
  value.pointees.insert(&site);
  for (const Value& operand : operands) grow(walk, site.pointees, operand.pointees);
  return value;
}

Value infer_delete(Walk& walk, const Expr& expr) {
  const Value pointer = infer(walk, expr.operand());
  note_end_of(walk, expr.operand().type->element, pointees_of(pointer.pointees));
  if (const Finding* effect = late_effect(walk, expr)) promote(walk, pointer.pointees, {effect->place, effect->what});
  return pointer.is_second() ? make_opaque(walk, expr, {pointer}, pointer.why) : Value{.shape = expr.type};
}

}  // namespace stagecraft::front
