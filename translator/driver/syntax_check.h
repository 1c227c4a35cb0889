// Has Clang read the output, so that the user's compiler is never the first to find a fault in it.
#pragma once

#include <optional>
#include <string>

#include "passes/ir/ir.h"
#include "translator/front_end/front_end.h"

namespace clang {
class FrontendAction;
}

namespace stagecraft {

struct SyntaxError {
  std::size_t offset = 0;  ///< In the checked text. 0 if the error is elsewhere.
  std::string message;
  Place place = {};  ///< As the compiler would name it, if the error has one.
};

/// Runs the action on `text` as if the compilation's file held it. Returns the first error.
std::optional<SyntaxError> run_clang(const Compilation& compilation, const std::string& text,
                                     clang::FrontendAction& action);

/// Parses `text` as if the compilation's file held it. Bodies in headers are skipped unless it `reads_all`. It is an
/// error too if the calls of a marked form do not resolve to its callees: see EmitOptions::marks_forms.
std::optional<SyntaxError> first_syntax_error(const Compilation& compilation, const std::string& text,
                                              const std::vector<ir::Form>& forms, bool reads_all = false);

}  // namespace stagecraft
