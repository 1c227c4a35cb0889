// Compiles one second stage into a library that a running program can load.
#pragma once

#include <filesystem>
#include <string>

#include "translator/front_end/front_end.h"

namespace stagecraft {

/// Makes the declaration of a bound entry that of the function which the library exports.
std::string loadable_declaration(std::string declaration, const std::string& entry);

/// `text` stands for the compilation's file. The library runs no initializer and has no state of its own: it uses the
/// program's globals and functions. Throws InputError if it would need a variable that the program cannot export.
void build_loadable(Compilation compilation, const std::string& text, const std::filesystem::path& library);

}  // namespace stagecraft
