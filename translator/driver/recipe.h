// What a staged file carries so that `stage::specialize` can stage its open entries again, wherever the program runs:
// the user's own sources, and the command line for them.
#pragma once

#include <filesystem>
#include <string>

#include "translator/driver/build_command.h"
#include "translator/driver/options.h"
#include "translator/driver/translation.h"

namespace stagecraft {

/// The C++ that goes at the end of the staged file. It holds no path of the checkout, but for those of --link.
std::string open_entry_definitions(const Translation& translation, const BuildCommand& command, const Options& options);

/// Writes the recipe's sources under `directory`, and returns its command line. Throws InputError.
Options unpack_recipe(const std::string& recipe, const std::filesystem::path& directory);

}  // namespace stagecraft
