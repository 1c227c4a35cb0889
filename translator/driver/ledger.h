// Tells what the tool wrote in an output tree from what the user has put there, or has changed since.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace stagecraft {

class Ledger {
 public:
  explicit Ledger(std::filesystem::path record);

  /// Whether the file, link or directory at `path` is as the tool left it.
  bool is_ours(const std::filesystem::path& path) const;

  /// Enters what is at `path` now.
  void claim(const std::filesystem::path& path);

  /// Removes what is at `path` if it is ours. A directory must be empty.
  void release(const std::filesystem::path& path);

  /// What it has entered, with the contents of a directory before that directory.
  std::vector<std::filesystem::path> paths() const;

  void save() const;

 private:
  std::filesystem::path record_;
  std::map<std::filesystem::path, std::string> fingerprints_;
};

}  // namespace stagecraft
