#include "translator/driver/compile_commands.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "passes/support/diagnostic.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

constexpr const char* database_name = "compile_commands.json";

fs::path nearest_database(const fs::path& start) {
  for (fs::path directory = fs::weakly_canonical(fs::absolute(start));; directory = directory.parent_path()) {
    if (fs::exists(directory / database_name)) return directory / database_name;
    if (directory == directory.root_path()) return {};
  }
}

}  // namespace

CompileCommands::CompileCommands(const std::string& build_directory, const fs::path& start) {
  fs::path file = build_directory.empty() ? nearest_database(start) : fs::path(build_directory);
  if (file.empty()) return;
  if (fs::is_directory(file)) file /= database_name;
  std::string problem;
  auto listed = clang::tooling::JSONCompilationDatabase::loadFromFile(file.string(), problem,
                                                                      clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!listed) throw InputError({file.string()}, problem);
  database_ = clang::tooling::inferMissingCompileCommands(
      clang::tooling::expandResponseFiles(std::move(listed), llvm::vfs::getRealFileSystem()));
}

CompileCommands::~CompileCommands() = default;

BuildCommand CompileCommands::find(const fs::path& file) const {
  if (!database_) return {};
  const auto commands = database_->getCompileCommands(fs::absolute(file).lexically_normal().string());
  if (commands.empty() || commands.front().CommandLine.empty()) return {};
  const std::vector<std::string>& words = commands.front().CommandLine;
  // After `--` there are only inputs.
  return {commands.front().Directory, {words.begin() + 1, std::find(words.begin() + 1, words.end(), "--")}};
}

}  // namespace stagecraft
