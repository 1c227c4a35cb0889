// Keeps the user's macros, such as -DN=100, out of the first-stage header.
#pragma once

namespace clang {
class Preprocessor;
}  // namespace clang

namespace stagecraft::run {

/// Must be called before the preprocessor starts.
void shield_header_from_macros(clang::Preprocessor& preprocessor);

}  // namespace stagecraft::run
