// The flags that the user's build gives each file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "translator/driver/build_command.h"

namespace clang::tooling {
class CompilationDatabase;
}

namespace stagecraft {

class CompileCommands {
 public:
  /// Reads compile_commands.json in `build_directory`, or if that is empty the nearest one above `start`, if any.
  /// Throws InputError.
  CompileCommands(const std::string& build_directory, const std::filesystem::path& start);
  ~CompileCommands();

  /// At least one. A file that has none, such as a header, takes that of the most similar file.
  std::vector<BuildCommand> find(const std::filesystem::path& file) const;

  bool lists(const std::filesystem::path& file) const;

  /// Empty if there is none.
  const std::filesystem::path& path() const { return path_; }

 private:
  /// The name that the file has in the list, if it has one.
  std::optional<std::string> listed_name(const std::filesystem::path& file) const;

  std::filesystem::path path_;
  const clang::tooling::CompilationDatabase* listed_ = nullptr;  ///< The part of `database_` that makes no guess.
  std::unique_ptr<clang::tooling::CompilationDatabase> database_;
};

}  // namespace stagecraft
