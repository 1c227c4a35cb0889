#include "translator/front_end/library_classes.h"

#include <clang/AST/DeclCXX.h>

#include "translator/front_end/tree/adapter.h"
#include "translator/front_end/tree/type.h"

namespace stagecraft::front {

llvm::StringRef top_namespace(const clang::Decl& decl) {
  llvm::StringRef name;
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope))
      name = name == "diff" && space->getName() == "stage" ? "stage::diff" : space->getName();
  }
  return name;
}

Traits library_traits(const clang::CXXRecordDecl& record) {
  if (record.getIdentifier() == nullptr || home_of(top_namespace(record)) == nullptr) return {};
  std::string name = record.getName().str();
  for (const clang::DeclContext* scope = record.getDeclContext(); scope != nullptr; scope = scope->getParent())
    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope); named != nullptr && !scope->isInlineNamespace())
      name.insert(0, named->getNameAsString() + "::");
  return traits_from_adapters({.kind = TypeKind::Library, .name = name});
}

}  // namespace stagecraft::front
