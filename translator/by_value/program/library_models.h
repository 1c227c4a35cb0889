// Bodies for functions of the C and C++ libraries that work on memory alone, so that they can be unfolded too.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cctype>
#include <map>
#include <string>

namespace stagecraft::by_value {

/// The model of the function with the symbol NAME is called this, followed by NAME.
inline constexpr llvm::StringRef model_prefix = "stagecraft_model_";

/// Those of <ctype.h>. The tool itself runs in the "C" locale.
inline const std::map<llvm::StringRef, int (*)(int)> character_functions = {
    {"isalnum", ::isalnum}, {"isalpha", ::isalpha}, {"isblank", ::isblank}, {"iscntrl", ::iscntrl},
    {"isdigit", ::isdigit}, {"isgraph", ::isgraph}, {"islower", ::islower}, {"isprint", ::isprint},
    {"ispunct", ::ispunct}, {"isspace", ::isspace}, {"isupper", ::isupper}, {"isxdigit", ::isxdigit},
    {"tolower", ::tolower}, {"toupper", ::toupper}};

/// C that needs no header.
std::string library_models();

}  // namespace stagecraft::by_value
