// For the adapters of the standard library's parts.
#pragma once

#include "translator/front_end/tree/adapter.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Whether it is a class of namespace `std` with one of these names.
inline bool is_standard(const Type& type, llvm::StringRef names) {
  llvm::StringRef name = type.name;
  return type.is(TypeKind::Library) && name.consume_front("std::") && is_among(name, names);
}

inline bool is_standard_member(const Function& function, llvm::StringRef classes) {
  return function.owner != nullptr && is_standard(*function.owner, classes);
}

/// Whether it is declared anywhere in `std`.
inline bool is_standard(const Function& function) {
  const Type* scope = function.owner;
  while (scope != nullptr && scope->element != nullptr) scope = scope->element;
  return (scope != nullptr ? scope->name : function.qualified_name).starts_with("std::");
}

}  // namespace stagecraft::front
