// Which globals keep one value for the whole run. The front end predicts with this, and the guard enforces it.
#pragma once

namespace clang {
class VarDecl;
}

namespace stagecraft {

/// Whether a global or static local, and all that it leads to, is constant once it is initialized, and whether its
/// initializer is here to be run. That initializer may still have an effect.
bool is_steady(const clang::VarDecl& variable);
/// Whether a member keeps the value that it was constructed with.
bool is_steady(const clang::FieldDecl& field);

/// Whether the initializer of a static local depends on the call that gets there first.
bool depends_on_first_call(const clang::VarDecl& variable);

}  // namespace stagecraft
