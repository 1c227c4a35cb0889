// The first stage of a C++17 build is compiled as C++20, where a comparison may call another operator.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
class DiagnosticsEngine;
}  // namespace clang

namespace stagecraft {

/// Reports an error at each comparison that C++20 has rewritten to call an operator of the user's.
std::unique_ptr<clang::ASTConsumer> make_older_standard_check(clang::DiagnosticsEngine& diagnostics);

}  // namespace stagecraft
