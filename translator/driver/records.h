// What the tool remembers between runs. A record that cannot be read or written only costs time, so neither is an
// error.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace stagecraft {

/// A directory in the user's cache, made if need be.
std::filesystem::path cache_directory(const std::filesystem::path& name);

/// Empty if there is none.
std::vector<std::string> read_record(const std::filesystem::path& path);

/// False if it could not be written.
bool write_record(const std::filesystem::path& path, const std::vector<std::string>& fields);

/// Changes when one of the files or directories changes, appears or goes.
std::string state_of(std::span<const std::string> paths);

}  // namespace stagecraft
