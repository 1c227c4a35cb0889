// The one list of what a translation depends on. Depfiles, the stamps of a tree and the cache of `specialize` draw on
// it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "translator/driver/translation.h"

namespace stagecraft {

/// Absolute paths, the source first: its headers, what the first stage read, listed or found missing, the libraries
/// and other files that the options name, the compiler and the tool.
std::vector<std::string> observed_paths(const Translation& translation, const Options& options);

/// The same for Make or Ninja running in `directory`. They know only of what exists, so the directory that would hold a
/// missing file stands for it.
std::vector<std::string> as_prerequisites(const std::vector<std::string>& observed,
                                          const std::filesystem::path& directory);

}  // namespace stagecraft
