#include "translator/front_end/tree/type.h"

#include <algorithm>
#include <utility>

#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {

const Type* TypeTable::intern(Type type) {
  const unsigned flags = (type.is_const ? 1U : 0U) | (type.is_volatile ? 2U : 0U) | (type.is_variadic ? 4U : 0U) |
                         (type.is_noexcept ? 8U : 0U);
  std::unique_ptr<Type>& slot =
      types_[Key{type.kind, flags, type.name, type.element, type.count, type.arguments, type.record, type.creator}];
  if (slot) return slot.get();
  slot = std::make_unique<Type>(std::move(type));
  Type* made = slot.get();
  made->destruction = nullptr;
  made->traits = made->is(TypeKind::Library) ? traits_from_adapters(*made) : Traits();
  made->is_view = made->has(Trait::View);
  made->unqualified = qualified(made, false, false);
  made->plain = without_marks(made);
  return made;
}

const Type* TypeTable::without_marks(const Type* type) {
  if (type->is(TypeKind::Code) || type->is(TypeKind::Parameter)) return qualified_as(type->element->plain, type);
  Type result = *type;
  result.creator = nullptr;
  return rebuild(&result, [](const Type* part) { return part->plain; });
}

const Type* TypeTable::qualified(const Type* type, bool is_const, bool is_volatile) {
  if (type->is_reference() || type->is(TypeKind::Function)) return type;
  Type result = *type;
  if (type->is(TypeKind::Array)) {
    result.element = qualified(type->element, is_const, is_volatile);
  } else {
    result.is_const = is_const;
    result.is_volatile = is_volatile;
  }
  return intern(std::move(result));
}

const Type* TypeTable::qualified_as(const Type* type, const Type* model) {
  const Type* own = type->innermost();
  model = model->innermost();
  return qualified(type, own->is_const || model->is_const, own->is_volatile || model->is_volatile);
}

const Type* TypeTable::reference_to(const Type* type, TypeKind kind) {
  if (type->is(TypeKind::Reference)) return type;
  return intern({.kind = kind, .element = type->referred()});
}

const Type* TypeTable::second(const Type* type) {
  if (type->is(TypeKind::Code) || type->is(TypeKind::Void)) return type;
  if (type->is_reference()) return reference_to(second(type->element), type->kind);
  return qualified_as(intern({.kind = TypeKind::Code, .element = type->bare()}), type->plain);
}

void Marks::learn(const Type* marked) {
  marked = marked->referred()->unqualified;
  if (marked == marked->plain) {
    if (marked->is_scalar()) first_.push_back(marked);
    if (marked->is_class()) first_classes_.push_back(marked);
    return;
  }
  marked_.try_emplace(marked->plain, marked);
  if (marked->is(TypeKind::Code) || marked->is(TypeKind::Parameter)) return;
  if (const Type* element = ask_adapters(&Adapter::element_of, *types_, *marked)) learn(element);
  if (marked->element != nullptr) learn(marked->element);
  for (const Type* argument : marked->arguments) learn(argument);
}

const Type* Marks::apply(const Type* plain) const {
  if (const auto found = marked_.find(plain->unqualified); found != marked_.end()) {
    return types_->qualified_as(found->second, plain);
  }
  if (plain->is(TypeKind::Code) || std::ranges::find(first_classes_, plain->unqualified) != first_classes_.end())
    return plain;
  return types_->rebuild(plain, [this](const Type* part) { return apply(part); });
}

bool Marks::has_cell(const Type* plain) const {
  const auto found = marked_.find(plain->bare());
  return found != marked_.end() && found->second->is(TypeKind::Code);
}

bool Marks::has_first(const Type* plain) const { return std::ranges::find(first_, plain->bare()) != first_.end(); }

bool Marks::has_cells() const {
  return std::ranges::any_of(marked_, [](const auto& pair) { return pair.second->is(TypeKind::Code); });
}

}  // namespace stagecraft::front
