// Bodies for functions of the C and C++ libraries that work on memory alone, so that they can be unfolded too.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace stagecraft::by_value {

/// The model of the function with the symbol NAME is called this, followed by NAME.
inline constexpr llvm::StringRef model_prefix = "stagecraft_model_";

/// C that needs no header.
extern const char* const library_models;

}  // namespace stagecraft::by_value
