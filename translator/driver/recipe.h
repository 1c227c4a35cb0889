// What a staged file carries so that `stage::specialize` can stage its open entries, wherever the program runs: the
// options, the compiled first stages, and where those may not do, the user's own sources.
#pragma once

#include <filesystem>
#include <string>

#include "translator/driver/build_command.h"
#include "translator/driver/options.h"
#include "translator/driver/translation.h"

namespace stagecraft {

/// The C++ that goes at the end of the staged file. It holds no path of the checkout, but for those of --link.
std::string open_entry_definitions(const Translation& translation, const BuildCommand& command, const Options& options);

struct Recipe {
  Options options;
  std::optional<PrecompiledEntry> precompiled;
  bool has_source = false;
};

/// What the recipe holds for one entry. Writes its sources, if it has them, under `directory`.
Recipe unpack_recipe(llvm::StringRef recipe, const std::string& entry, const std::filesystem::path& directory);

}  // namespace stagecraft
