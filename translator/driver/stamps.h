// Remembers how the files of an output tree were made. The records are in the user's cache, so that the tree holds
// nothing but the mirror.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stagecraft {

class Stamps {
 public:
  explicit Stamps(const std::filesystem::path& output_tree);

  /// Whether `output` was made by this recipe, and neither it nor an input has changed since.
  bool is_current(const std::filesystem::path& output, const std::string& recipe) const;

  /// Records nothing if an input has changed since the run began.
  void record(const std::filesystem::path& output, const std::string& recipe, std::vector<std::string> inputs) const;

  const std::filesystem::path& directory() const { return directory_; }

 private:
  std::filesystem::path stamp_of(const std::filesystem::path& output) const;

  std::filesystem::path directory_;
  std::filesystem::file_time_type began_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace stagecraft
