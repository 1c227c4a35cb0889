// Finds the files of a tree that may hold entries, without parsing any.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

namespace stagecraft {

/// The C++ files that use STAGED, or a macro that one of the files defines with it, outside comments and strings.
/// Passes over those that cannot be read.
std::set<std::filesystem::path> files_with_entries(const std::vector<std::filesystem::path>& files);

}  // namespace stagecraft
