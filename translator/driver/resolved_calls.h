// Validates the output: each call in it must resolve to the function that it resolved to in the source.
#pragma once

#include <llvm/ADT/StringRef.h>

#include "translator/driver/syntax_check.h"

namespace clang {
class ASTContext;
}

namespace stagecraft {

/// Needs a parsed file whose forms are marked, as EmitOptions::marks_forms does it.
std::optional<SyntaxError> first_misresolved_call(clang::ASTContext& ast, const std::vector<ir::Form>& forms);

std::string without_form_marks(llvm::StringRef text);

}  // namespace stagecraft
