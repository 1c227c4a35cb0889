// Instantiations forget the marks on their arguments. This carries them from the use of a template to its body.
#pragma once

#include <map>
#include <vector>

#include "translator/front_end/tree/type.h"

namespace stagecraft::front {

/// The Parameter type for parameter `index` of a function or class template, where it stands for `replacement`.
const Type* template_parameter(TypeTable& types, bool of_function, unsigned index, const Type* replacement);

/// The Parameter type for the name of a template's class that is written without arguments.
const Type* injected_name(TypeTable& types, const Type* plain);

/// The Parameter type for `typename Scope::member`, where the scope is a parameter that stands for a library's class.
const Type* member_of_parameter(TypeTable& types, const Type* scope, const Type* member);

class TemplateBindings {
 public:
  explicit TemplateBindings(TypeTable& types) : types_(&types) {}

  /// Binds the parameters of a class, and of the classes around it, for its members and friends.
  void bind_class(const Type* shape);
  void bind_written_arguments(const std::vector<const Type*>& arguments);
  /// Binds what a parameter declared as `declared` learns from an argument of this shape.
  void deduce(const Type* declared, const Type* shape);
  /// Makes the plain type of a closure stand for the one that its creator makes.
  void bind_closure(const Type* shape) { bound_[shape->bare()] = shape->unqualified; }

  /// Replaces the bound parameters, and keeps the others.
  const Type* substitute(const Type* type) const { return replace(type, false, false); }
  /// The shape that a declared type has: unbound parameters bring no marks.
  const Type* shape_of(const Type* type) const { return replace(type, true, false); }

 private:
  const Type* replace(const Type* type, bool is_final, bool in_value_class) const;
  void match(const Type* declared, const Type* shape);

  TypeTable* types_;
  std::map<const Type*, const Type*> bound_;
  /// Parameters deduced from a second-stage scalar. A `T` of its own is still inferred, but `Matrix<T, 3, 3>` is mixed.
  std::map<const Type*, const Type*> from_scalars_;
};

}  // namespace stagecraft::front
