// Walks the code of a declaration as a compiler would generate it: instantiated, with the defaults that it uses.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace clang {
class Decl;
class Stmt;
}  // namespace clang

namespace stagecraft {

using NodeVisitor = llvm::function_ref<void(const clang::Stmt&)>;

/// Visits a statement or expression, which may be null, and all under it.
void for_each_node(const clang::Stmt* root, NodeVisitor visit);

/// The same for all bodies and initializers in a declaration. Skips templates: a consumer is given their
/// instantiations.
void for_each_node(const clang::Decl& declaration, NodeVisitor visit);

}  // namespace stagecraft
