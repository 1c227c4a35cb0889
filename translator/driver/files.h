// Reading inputs, and writing outputs so that no one ever sees half of one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stagecraft {

/// Throws InputError.
std::string read_file(const std::filesystem::path& path);

struct OutputFile {
  std::filesystem::path path;  ///< Empty for standard output.
  std::string contents;
};

/// Replaces no file until all are written in full, and refuses two that are one file. Throws InputError.
void write_files(const std::vector<OutputFile>& outputs);

/// A name for the contents: their SHA-256, in hexadecimal.
std::string digest(const std::string& contents);

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether `path` is `directory` or lies under it, with links resolved. Neither has to exist.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& directory);

/// A new private directory for temporary files, removed with all that it holds.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ~ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace stagecraft
