#include "translator/front_end/tree/template_bindings.h"

#include <algorithm>
#include <string>

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {
namespace {

/// A few numbers that travel together, and that nobody indexes or resizes at run time.
bool is_value_class(const Type* type) {
  if (type->is(TypeKind::Record)) {
    const Record& record = *type->record;
    return !record.fields.empty() && record.bases.empty() && record.special_members.empty() &&
           std::ranges::all_of(record.fields,
                               [](const Variable* field) { return field->type->plain->is_arithmetic(); });
  }
  return type->has(Trait::Small);
}

}  // namespace

const Type* template_parameter(TypeTable& types, bool of_function, unsigned index, const Type* replacement) {
  if (replacement->is_reference()) {
    return types.reference_to(template_parameter(types, of_function, index, replacement->element), replacement->kind);
  }
  if (replacement->is(TypeKind::Void) || replacement->is(TypeKind::Function)) return replacement;
  const Type* parameter = types.intern({.kind = TypeKind::Parameter,
                                        .name = of_function ? "function" : "class",
                                        .element = replacement->unqualified,
                                        .count = index});
  return types.qualified_as(parameter, replacement);
}

const Type* injected_name(TypeTable& types, const Type* plain) {
  return types.intern({.kind = TypeKind::Parameter, .name = "self", .element = plain->unqualified});
}

const Type* member_of_parameter(TypeTable& types, const Type* scope, const Type* member) {
  if (member->bare() == scope->bare()) return types.qualified_as(scope->unqualified, member);
  if (!member->is_class() && !member->is_arithmetic()) return member;
  const Type* parameter = types.intern({.kind = TypeKind::Parameter,
                                        .name = "member",
                                        .element = member->unqualified,
                                        .arguments = {scope->unqualified}});
  return types.qualified_as(parameter, member);
}

void TemplateBindings::bind_class(const Type* shape) {
  for (shape = shape->unqualified; shape != nullptr && shape->is(TypeKind::Record); shape = shape->element) {
    if (shape == shape->plain) continue;
    bound_.try_emplace(injected_name(*types_, shape->plain), shape);
    for (unsigned i = 0; i < shape->arguments.size(); ++i) {
      const Type* argument = shape->arguments[i];
      // The arguments of a pack all have the index of its first.
      for (unsigned index = i + 1; index-- > 0;) {
        const bool may_be_in_pack = index == i || !argument->plain->referred()->is_scalar();
        if (may_be_in_pack) match(template_parameter(*types_, false, index, argument->plain), argument);
      }
    }
  }
}

void TemplateBindings::bind_written_arguments(const std::vector<const Type*>& arguments) {
  for (unsigned i = 0; i < arguments.size(); ++i) {
    match(template_parameter(*types_, true, i, arguments[i]->plain), arguments[i]);
  }
}

void TemplateBindings::deduce(const Type* declared, const Type* shape) {
  declared = declared->referred();
  if (!shape->is(TypeKind::Code)) {
    match(declared, shape);
  } else if (declared->is(TypeKind::Parameter) && declared->name != "member" && shape->element->is_arithmetic()) {
    from_scalars_.try_emplace(declared->unqualified, shape->unqualified);
  }
}

void TemplateBindings::match(const Type* declared, const Type* shape) {
  if (shape == shape->plain || declared->bare() != shape->bare()) return;
  if (declared->is(TypeKind::Parameter)) {
    // A member type is deduced from nothing.
    if (declared->name == "member") return;
    bound_.try_emplace(declared->unqualified, shape->unqualified);
    if (shape->is(TypeKind::Closure)) bind_closure(shape);
  } else if (declared->kind == shape->kind && !declared->is(TypeKind::Code)) {
    if (declared->element != nullptr) match(declared->element, shape->element);
    for (std::size_t i = 0; i < declared->arguments.size(); ++i) match(declared->arguments[i], shape->arguments[i]);
  }
}

const Type* TemplateBindings::replace(const Type* type, bool is_final, bool in_value_class) const {
  if (type->is(TypeKind::Code)) return type;
  if (const auto found = bound_.find(type->unqualified); found != bound_.end()) {
    return types_->qualified_as(found->second, type);
  }
  if (!type->is(TypeKind::Parameter)) {
    const bool is_value = is_value_class(type);
    return types_->rebuild(type, [&](const Type* part) { return replace(part, is_final, is_value); });
  }
  if (type->name == "member") {
    const Type* scope = replace(type->arguments[0], is_final, false);
    if (scope->is(TypeKind::Parameter))
      return types_->qualified_as(member_of_parameter(*types_, scope, type->element), type);
    Marks marks(*types_);
    marks.learn(scope);
    return types_->qualified_as(marks.apply(type->element), type);
  }
  if (const auto found = from_scalars_.find(type->unqualified); in_value_class && found != from_scalars_.end()) {
    return types_->qualified_as(found->second, type);
  }
  // A nested class takes the marks of the class around it.
  const Type* stands_for = type->element;
  if (type->name == "self" && stands_for->element != nullptr) {
    Type nested = *stands_for;
    nested.element = replace(injected_name(*types_, nested.element), true, false);
    stands_for = types_->intern(std::move(nested));
  }
  const bool keeps_waiting = !is_final && stands_for == type->element;
  return keeps_waiting ? type : types_->qualified_as(replace(stands_for, is_final, false), type);
}

}  // namespace stagecraft::front
