// Reading, initializing and assigning variables.
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

Reason flows_from(const Value& value, const Place& place) {
  if (value.why.from != nullptr) return {place, "it is computed from " + value.why.from->name, value.why.from};
  return {place, value.why.text.empty() ? "it gets second-stage cells" : value.why.text};
}

/// An unmarked pair or tuple has cells only where its first value had second-stage data.
bool is_adopted_tuple(const Value& value) {
  const Bindings storage = storage_of(value.places);
  return value.shape->has(Trait::Tuple) && is_mixed(value.shape) && !storage.empty() &&
         std::ranges::none_of(storage, [](const Binding* binding) { return is_mixed(binding->declared); });
}

bool lacks_cells_for(const Type* tuple, const Type* given) {
  for (std::size_t i = 0; i < tuple->arguments.size(); ++i) {
    if (!is_second(tuple->arguments[i]) && (is_second(given) || is_second(given->arguments[i]))) return true;
  }
  return false;
}

/// An unqualified variable takes the shape of the mixed value or closure that it is given.
void adopt(Walk& walk, Binding& binding, const Value& value, const Place& place) {
  if (is_second(binding.shape) || value.shape->bare() != binding.shape->bare()) return;
  // A pair or tuple may have adopted first-stage parts in an earlier round.
  const bool has_adopted = !is_mixed(binding.declared) && binding.shape->has(Trait::Tuple);
  const bool can_copy_into_cells = !binding.is_reference && is_mixed(binding.shape) && has_fixed_size(binding.shape) &&
                                   !binding.shape->is(TypeKind::Pointer) && !has_adopted;
  if (value.is_second()) {
    if (can_copy_into_cells) return;
    if (binding.pin == Pin::Structure && binding.role != Role::Field) binding.pin = Pin::None;
    return promote(walk, binding, flows_from(value, place));
  }
  const Type* shape = walk.types.qualified_as(value.shape->unqualified, binding.declared);
  const bool is_plain_value = value.shape->unqualified == value.shape->bare();
  const bool follows_value = binding.is_reference ? binding.role != Role::Field || !is_plain_value
                                                  : !is_plain_value && !is_mixed(binding.declared);
  if (!follows_value || binding.adopted_in == walk.id) return;
  binding.adopted_in = walk.id;
  if (shape == binding.shape) return;
  if (binding.pin != Pin::None && binding.pin != Pin::Structure && is_mixed(shape) && !is_mixed(binding.declared)) {
    return refuse_promotion(walk, binding, flows_from(value, place));
  }
  // Several stores may disagree; the shape only ever moves away from the plain one.
  if (is_plain_value && binding.shape != binding.declared) return;
  if (!walk.solver.lattice.reshape(binding, shape))
    promote(walk, binding, {place, "its values have different dyn parts"});
}

/// `std::tie(p->a, p->b)`: what stands for second-stage memory in the first stage does not outlast its expression.
bool ties_passing_places(Walk& walk, const Expr& expr, const Value& value, const Binding& holder) {
  if (!value.shape->has(Trait::Tuple) || expr.is_glvalue() || expr.operands.size() != value.shape->arguments.size())
    return false;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const Type* part = value.shape->arguments[i];
    if (!part->is_reference() || !is_second(part)) continue;
    const Expr* place = &expr.operand(i);
    while (place->is(ExprKind::Cast)) place = place->operands[0];
    if (place->is(ExprKind::Global)) return true;
    if (const Binding* named = walk.fact(*place).binding) {
      if (named->is_reference && &holder == walk.instance.result) return true;
    } else if (place->operands.empty() || !is_mixed(walk.fact(place->operand()).shape)) {
      return true;
    }
  }
  return false;
}

void store_into_places(Walk& walk, const Bindings& places, const Value& value) {
  for (Binding* binding : storage_of(places)) {
    grow(walk, binding->pointees, value.pointees);
    grow(walk, binding->sources, value.sources);
    grow(walk, binding->inputs, value.sources);
    if (binding->is_selector) note_lookup(walk, value.sources);
    if (binding->is_needed) note_need(walk, value.sources);
  }
}

bool is_first_stage_state(const Binding* binding) {
  return binding->pin == Pin::Static || (binding->role == Role::Field && !is_second(binding->shape));
}

/// A copy of such a constant would point to a copy of the other.
bool points_to_named_object(const Variable& constant) {
  bool found = false;
  if (constant.initializer == nullptr) return found;
  for_each_expr(*constant.initializer->body->children[0]->value, [&](const Expr& part) {
    found |= part.is(ExprKind::Global) && !part.type->is_arithmetic() && !part.type->is(TypeKind::Enum);
  });
  return found;
}

void refuse_write_to_global(Walk& walk, const Expr& expr, const Value& target) {
  for (const Binding* binding : storage_of(target.places)) {
    const Variable* variable = binding->variable;
    if (variable != nullptr && (variable->storage == Storage::Global || variable->storage == Storage::StaticLocal) &&
        variable->is_static) {
      fail(walk, expr.place,
           "a write to the static_ global " + binding->name + " is not supported; make it a local, and pass it on");
    }
  }
}

void assign_first_stage(Walk& walk, const Expr& expr, const Value& left, const Value& right) {
  const Expr& source = expr.operand(1);
  const Finding* effect =
      expr.function != nullptr && expr.function->summary.effect ? &*expr.function->summary.effect : nullptr;
  if (const Finding* observed = late_effect(walk, expr)) promote(walk, left.places, {observed->place, observed->what});
  const bool is_whole_variable = expr.operand().is(ExprKind::Local) || expr.operand().is(ExprKind::Member);
  if (left.shape->is(TypeKind::Pointer) && !right.is_second() && is_whole_variable &&
      walk.fact(expr.operand()).binding != nullptr) {
    adopt(walk, *walk.fact(expr.operand()).binding, right, expr.place);
  } else if (effect != nullptr && !is_generated(left.shape) && !walk.at_build_time) {
    promote(walk, left.places, {effect->place, effect->what});
  } else if (is_adopted_tuple(left) && lacks_cells_for(left.shape, right.shape)) {
    promote(walk, left.places, flows_from(right, expr.place));
  } else if (right.is_second()
                 ? !is_mixed(left.shape) || !has_fixed_size(left.shape) || left.shape->is(TypeKind::Pointer)
                 : is_mixed(right.shape) && !is_mixed(left.shape)) {
    promote(walk, left.places, flows_from(right, expr.place));
  }
  if (expr.text == "=") pass_value(walk, source, right, left.shape);
  refuse_write_to_global(walk, expr, left);
  note_end_of(walk, expr.type, pointees_of(left.places));
  store_into_places(walk, left.places, right);
  for (Binding* target : expr.text != "=" ? storage_of(left.places) : Bindings()) target->is_updated = true;
  // The cells of a mixed object change, but not its structure.
  if (!is_mixed(left.shape) || !has_fixed_size(left.shape) || left.shape->is(TypeKind::Pointer))
    note_write(walk, left.places);
  if (walk.overwritten == &expr.operand()) walk.flow.undecided.erase(walk.fact(expr.operand()).binding);
}

}  // namespace

Binding& binding_of(Walk& walk, const Variable& variable) {
  Instance* owner = &walk.instance;
  if (variable.storage == Storage::Capture && walk.instance.function().owner == variable.record->type) {
    owner = walk.instance.signature.shapes[0]->creator;
    if (owner == nullptr)
      throw InputError(
          variable.place,
          "this lambda cannot be staged, as it is not known where it was made; pass it to the function that calls it");
  }
  Binding*& binding = owner->variables[&variable];
  if (binding == nullptr) binding = &walk.solver.declare(variable, owner->bindings, owner);
  return *binding;
}

Binding& site_of(Walk& walk, const Expr& expr, const Type* type, std::string name) {
  Binding*& site = walk.fact(expr).binding;
  if (site == nullptr) {
    site = &walk.solver.make_binding(
        {.role = Role::Site, .name = std::move(name), .place = expr.place, .owner = &walk.instance, .declared = type});
  }
  return *site;
}

Value initialize(Walk& walk, Binding& binding, const Expr& initializer) {
  const bool is_static = binding.pin == Pin::Static && binding.variable->is_static;
  const llvm::SaveAndRestore at_build_time(walk.at_build_time, walk.at_build_time || is_static);
  const llvm::SaveAndRestore wants_first(walk.wants_first, is_static);
  Value value = infer(walk, initializer,
                      binding.is_reference       ? nullptr
                      : is_second(binding.shape) ? binding.shape
                                                 : binding.declared);
  store(walk, binding, initializer, value);
  return value;
}

void store(Walk& walk, Binding& binding, const Expr& expr, const Value& value) {
  if (ties_passing_places(walk, expr, value, binding)) walk.raise(walk.fact(expr).is_forced);
  const bool is_declaration = binding.role == Role::Variable && binding.variable->storage == Storage::Local;
  adopt(walk, binding, value, is_declaration ? binding.place : expr.place);
  walk.solver.use_type(binding.shape, walk.viewpoint());
  if (is_second(binding.shape) && binding.role != Role::Site) require_nameable(walk, binding.shape->plain, expr.place);
  if (binding.is_reference) {
    const bool is_followed = is_declaration && value.is_table;
    pass_reference(walk, expr, value, binding.shape, is_followed ? Escape::Privately : Escape::Lastingly);
    if (is_followed) grow(walk, binding.tables, value.places);
    if (!value.is_second()) grow(walk, binding.referents, value.places);
    if (!is_declaration) {
      for (Binding* referent : storage_of(value.places)) walk.raise(referent->is_aliased);
    }
    if (value.is_second() && binding.is_addressed) expose_neighbours(walk, expr, value);
  } else {
    pass_value(walk, expr, value, binding.shape);
  }
  grow(walk, binding.pointees, value.pointees);
  grow(walk, binding.sources, value.sources);
  grow(walk, binding.inputs, value.sources);
  if (binding.is_selector) note_lookup(walk, value.sources);
  if (binding.is_needed || is_first_stage_state(&binding)) note_need(walk, value.sources);
}

Value value_of(Walk& walk, Binding& binding, const Expr& use) {
  walk.fact(use).binding = &binding;
  Value value;
  value.places.insert(&binding);
  if (&use != walk.overwritten) note_read(walk, value.places);
  // What points into the second stage belongs there too. A closure or a twin leaves that to its members.
  const bool is_whole = !is_second(binding.shape) && !is_generated_class(binding.shape) &&
                        (!is_generated(binding.shape) || binding.shape->is(TypeKind::Pointer));
  for (const Binding* other : is_whole ? pointees_of(value.places) : Bindings()) {
    if (is_second(other->shape) && !is_second(other->declared) && !binding.shape->has(Trait::Callable)) {
      promote(walk, binding, {use.place, "it points to " + other->name, other});
    }
  }
  for (const Binding* other : binding.referents) {
    if (is_second(other->shape) && !is_generated(binding.shape))
      promote(walk, binding, {binding.place, "it is bound to " + other->name, other});
  }
  const Type* shape = walk.types.qualified_as(binding.shape, use.type);
  if (is_second(shape)) {
    return {.shape = shape,
            .why = {use.place, "it is computed from " + binding.name, &binding},
            .places = binding.tables,
            .is_table = !binding.tables.empty()};
  }
  value.shape = shape;
  value.pointees = pointees_of(value.places);
  value.sources.insert(&binding);
  return value;
}

Value infer_global(Walk& walk, const Expr& expr) {
  const Variable& variable = *expr.variable;
  const bool is_local = variable.storage == Storage::StaticLocal;
  Binding& site = site_of(walk, expr, expr.type, "'" + variable.name + "'");
  site.variable = &variable;
  site.place = variable.place;
  if (variable.is_static && !is_second(site.shape)) site.pin = Pin::Static;
  const bool is_library_state = variable.is_library && walk.at_build_time;
  if (variable.is_mutable && !is_library_state) {
    site.pin = Pin::None;
    promote(walk, site, {variable.place, "it is a mutable global; make it const if it is known at build time"});
  } else if (expr.type->is(TypeKind::Closure) && !is_local) {
    site.pin = Pin::None;
    promote(walk, site, {variable.place, "it is a global lambda with captures"});
  } else if (is_mixed(expr.type) && !is_local) {
    site.pin = Pin::None;
    promote(walk, site, {variable.place, "it is a global whose class has dyn members"});
  }
  if (is_second(site.shape) && !is_local) require_visible(walk, variable.visibility, variable.name, expr.place);
  if (is_second(site.shape) && is_local && variable.declaration.empty()) {
    obstruct(walk, expr.place,
             "the static local " + site.name +
                 " is initialized at run time; move it into a function that returns a reference to it");
  }
  if (is_second(site.shape) && is_local && !walk.instance.function().is_entry) {
    obstruct(walk, expr.place, "the static local " + site.name + " would be declared twice; make it a global");
  }
  if (is_local && !variable.is_mutable && variable.initializer != nullptr) {
    walk.solver.staging.constants[&variable] =
        &walk.solver.instance({.function = variable.initializer, .at_build_time = true});
  }
  // The functions in a constant table are named through it.
  if (any_part(expr.type, [](const Type* part) { return part->is_function_pointer(); }) || !is_liftable(expr.type) ||
      points_to_named_object(variable)) {
    if (may_hold_pointers(expr.type) || !expr.type->is_class()) site.pointees.insert(&site);
  }
  return value_of(walk, site, expr);
}

Value infer_assignment(Walk& walk, const Expr& expr) {
  const Expr& target = expr.operand();
  const bool is_increment = expr.is(ExprKind::Increment);
  const bool overwrites = expr.text == "=" && target.is(ExprKind::Local) && target.type->is_scalar() &&
                          !target.variable->type->is_reference();
  const llvm::SaveAndRestore overwritten(walk.overwritten, overwrites ? &target : nullptr);
  Value left = infer(walk, target);
  Value right{.shape = left.shape->unqualified};
  if (!is_increment) {
    const llvm::SaveAndRestore wants_first(walk.wants_first,
                                           std::ranges::any_of(storage_of(left.places), is_first_stage_state));
    const std::size_t earlier_writes = walk.writes.size();
    right = infer(walk, expr.operand(1), is_adopted_tuple(left) ? left.shape->plain : left.shape);
    walk.fact(expr).right_side_writes = llvm::any_of(llvm::drop_begin(walk.writes, earlier_writes),
                                                     [](const Binding* each) { return !is_second(each->shape); });
  }
  if (target.type->is_volatile && !walk.at_build_time)
    promote(walk, left.places, {expr.place, "it is written as volatile"});
  if (walk.solver.program.semantics.rounds_dynamically && !walk.at_build_time && expr.text != "=" &&
      (target.type->is(TypeKind::Floating) || right.shape->plain->is(TypeKind::Floating)))
    promote(walk, left.places, {expr.place, "it depends on the rounding mode"});
  if (left.is_second()) {
    if (left.is_table) promote(walk, left.places, {expr.place, "it is written at a second-stage index"});
    if (!is_increment && expr.operand(1).is_glvalue()) {
      // What is moved from has to be seen empty afterwards.
      const bool is_emptied =
          expr.operand(1).is(ExprKind::Move) && !is_mixed(right.shape) && is_emptied_by_move(right.shape);
      pass_reference(walk, expr.operand(1), right, walk.types.qualified(walk.types.second(right.shape), !is_emptied),
                     Escape::Briefly);
    } else if (!is_increment) {
      pass_value(walk, expr.operand(1), right, walk.types.second(right.shape));
    }
  } else if (is_increment) {
    refuse_write_to_global(walk, expr, left);
    note_write(walk, left.places);
  } else {
    assign_first_stage(walk, expr, left, right);
  }
  if (!expr.is_glvalue()) {
    left.shape = left.shape->unqualified;
    left.places.clear();
  }
  return left;
}

}  // namespace stagecraft::front
