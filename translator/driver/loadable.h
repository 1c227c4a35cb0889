// Compiles one second stage into a library that a running program can load.
#pragma once

#include <filesystem>
#include <string>

#include "translator/front_end/front_end.h"

namespace stagecraft {

/// Goes before the declaration of the function that the library exports.
inline constexpr const char* loadable_entry_mark = "__attribute__((used, section(\"stagecraft_entry\"))) ";

/// `text` stands for the compilation's file. The library runs no initializer and has no state of its own: it uses the
/// program's globals and functions. Throws InputError if it would need a variable that the program cannot export.
void build_loadable(Compilation compilation, const std::string& text, const std::filesystem::path& library);

}  // namespace stagecraft
