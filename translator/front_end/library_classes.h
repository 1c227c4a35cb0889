// What the adapters say about a declaration of Clang's, for code that has no tree to ask.
#pragma once

#include <llvm/ADT/StringRef.h>

#include "translator/front_end/tree/class_traits.h"

namespace clang {
class CXXRecordDecl;
class Decl;
}  // namespace clang

namespace stagecraft::front {

/// The outermost namespace around `decl`, or nothing.
llvm::StringRef top_namespace(const clang::Decl& decl);

/// Those that follow from the name of a class in a library's namespace.
Traits library_traits(const clang::CXXRecordDecl& record);

}  // namespace stagecraft::front
