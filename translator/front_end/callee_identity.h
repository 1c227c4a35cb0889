// Names a function so that a call in the source and a call in the output can be compared.
#pragma once

#include <string>

namespace clang {
class FunctionDecl;
}

namespace stagecraft {

/// The function's own name, a tab, and what tells it from its namesakes. A library's overloads count as one function,
/// since they differ only in cost. So do the members of a local class or a lambda, which the output declares anew.
std::string callee_identity(const clang::FunctionDecl& function);

}  // namespace stagecraft
