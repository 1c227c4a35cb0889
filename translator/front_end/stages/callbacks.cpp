// The user's functions that a library calls: lambdas, and the members and operators of twins.
#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

/// The shapes that a callback's arguments are known to have, by position: a `std::function` calls with its signature,
/// and `make_unique` or `emplace_back` pass their last operands on.
std::vector<const Type*> forwarded_shapes(const Function& callback, const std::vector<Value>& operands,
                                          const Type* object) {
  std::vector<const Type*> shapes;
  const std::size_t count = callback.parameters.size();
  if (object != nullptr && object->has(Trait::Callable) && callback.symbol == "()") {
    for (const Type* parameter : object->arguments[0]->arguments) shapes.push_back(parameter->referred());
  } else if (callback.kind == FunctionKind::Constructor && !callback.is_copy_or_move && count <= operands.size()) {
    for (std::size_t i = operands.size() - count; i < operands.size(); ++i) shapes.push_back(operands[i].shape);
  }
  if (shapes.size() != count) shapes.clear();
  return shapes;
}

Signature signature_of(Walk& walk, const Function& callback, const std::vector<const Type*>& forwarded,
                       const Marks& marks, bool has_cells) {
  Signature signature{.function = &callback, .viewpoint = walk.viewpoint()};
  TemplateBindings bindings(walk.types);
  if (callback.self != nullptr) {
    signature.shapes.push_back(marks.apply(callback.owner));
    signature.at_build_time = walk.at_build_time && callback.owner->is(TypeKind::Closure);
    if (signature.shapes[0]->creator != nullptr) bindings = signature.shapes[0]->creator->bindings;
    bindings.bind_class(signature.shapes[0]);
  }
  for (std::size_t i = 0; i < callback.parameters.size(); ++i) {
    const Variable& parameter = *callback.parameters[i];
    const Type* shape = bindings.shape_of(parameter.type)->referred()->unqualified;
    if (shape != shape->plain || parameter.is_static) {
      // It says what it wants.
    } else if (!forwarded.empty()) {
      shape = forwarded[i]->bare() == shape ? forwarded[i]->unqualified
              : is_second(forwarded[i])     ? walk.types.second(shape)
                                            : shape;
    } else if (shape->is_arithmetic() || shape->is(TypeKind::Enum)) {
      if (has_cells && (marks.has_cell(shape) || !marks.has_first(shape))) shape = walk.types.second(shape);
    } else {
      shape = marks.apply(shape);
    }
    signature.shapes.push_back(shape);
  }
  return signature;
}

bool gives_cells(const Instance* instance) {
  return is_second(instance->result->shape) && !instance->result->shape->element->is(TypeKind::Bool);
}

}  // namespace

Callbacks infer_callbacks(Walk& walk, const Expr& call, const std::vector<Value>& operands, const Marks& marks,
                          const Type* object) {
  std::vector<const Function*> functions(call.function->callbacks.begin(), call.function->callbacks.end());
  functions.insert(functions.end(), call.callbacks.begin(), call.callbacks.end());
  Callbacks found;
  std::vector<Signature> signatures;
  const bool has_cells = marks.has_cells() || second_among(operands) != nullptr;
  for (const Function* callback : functions) {
    // Every twin has these.
    const bool is_in_twin =
        callback->owner != nullptr && callback->is_member && is_generated(marks.apply(callback->owner)) &&
        (callback->is_virtual || callback->is_copy_or_move || callback->kind == FunctionKind::Destructor);
    if (is_in_twin) continue;
    Signature signature =
        signature_of(walk, *callback, forwarded_shapes(*callback, operands, object), marks, has_cells);
    const auto is_ours = [](const Type* shape) { return !is_second(shape) && is_generated(shape); };
    if (callback->body != nullptr && std::ranges::any_of(signature.shapes, is_ours)) {
      signatures.push_back(std::move(signature));
    } else if (callback->summary.effect && !walk.at_build_time) {
      found.effect = &*callback->summary.effect;
    }
  }
  for (const Signature& signature : signatures) found.instances.push_back(&walk.solver.instance(signature));

  // A fold feeds its callback what the callback gave, and a visitor's overloads must agree on their result.
  const bool stores_callable = object != nullptr && object->has(Trait::Callable);
  if (!stores_callable && std::ranges::any_of(found.instances, gives_cells)) {
    for (Instance*& instance : found.instances) {
      if (instance->function().symbol != "()") continue;
      Signature signature = instance->signature;
      const Type* result = instance->function().result->type->plain;
      signature.has_second_result = result->is_scalar();
      for (std::size_t i = 1; i < signature.shapes.size() && call.type->is_scalar() && operands.size() > 2; ++i) {
        if (signature.shapes[i] == result && i == 1) signature.shapes[i] = walk.types.second(result);
      }
      instance = &walk.solver.instance(signature);
    }
  }

  for (Instance* instance : found.instances) {
    if (instance->function().self != nullptr) {
      walk.solver.twin(instance->signature.shapes[0], walk.viewpoint()).members.insert(instance);
    } else {
      walk.solver.staging.free_callbacks.insert(instance);
    }
    const Condition before{call.place, true, Bindings(), walk.writes.size()};
    absorb_behaviour(walk, *instance, call.place);
    // Nothing says how often, or under which conditions, the library calls it.
    if ((has_cells || instance->behaviour.branches || stores_callable) && !walk.at_build_time) {
      for (std::size_t i = before.first_write; i < walk.writes.size(); ++i) {
        Binding& written = *walk.writes[i];
        const Reason why{call.place, "a callback of this library call writes it"};
        if (written.pin == Pin::None && written.role != Role::Field && !is_generated(written.shape))
          promote(walk, written, why);
      }
      rejoin(walk, before);
    }
    if (instance->obstacle && !walk.instance.obstacle) walk.instance.obstacle = instance->obstacle;
  }
  return found;
}

}  // namespace stagecraft::front
