// The flags that the user's build gives each file.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace clang::tooling {
class CompilationDatabase;
}

namespace stagecraft {

struct BuildCommand {
  std::filesystem::path directory;  ///< Where the flags' paths hold. Empty for the current directory.
  std::vector<std::string> flags;
};

class CompileCommands {
 public:
  /// Reads compile_commands.json in `build_directory`, or if that is empty the nearest one above `start`, if any.
  /// Throws InputError.
  CompileCommands(const std::string& build_directory, const std::filesystem::path& start);
  ~CompileCommands();

  /// The first command for the file. A file that has none, such as a header, takes that of the most similar file.
  BuildCommand find(const std::filesystem::path& file) const;

 private:
  std::unique_ptr<clang::tooling::CompilationDatabase> database_;
};

}  // namespace stagecraft
