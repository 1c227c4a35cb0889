#include "translator/driver/compile_commands.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "passes/support/diagnostic.h"
#include "translator/driver/files.h"
#include "translator/launcher/compiler_command.h"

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
  path_ = fs::absolute(file);
  listed_ = listed.get();
  database_ = clang::tooling::inferMissingCompileCommands(
      clang::tooling::expandResponseFiles(std::move(listed), llvm::vfs::getRealFileSystem()));
}

CompileCommands::~CompileCommands() = default;

std::optional<std::string> CompileCommands::listed_name(const fs::path& file) const {
  const std::string name = fs::absolute(file).lexically_normal();
  if (!listed_->getCompileCommands(name).empty()) return name;
  const std::vector<std::string> files = listed_->getAllFiles();
  const auto same = std::ranges::find_if(files, [&](const std::string& other) { return is_same_file(file, other); });
  return same != files.end() ? std::optional(*same) : std::nullopt;
}

bool CompileCommands::lists(const fs::path& file) const { return database_ && listed_name(file); }

std::vector<BuildCommand> CompileCommands::find(const fs::path& file) const {
  if (!database_) return {{}};
  const std::string name = listed_name(file).value_or(fs::weakly_canonical(fs::absolute(file).lexically_normal()));
  std::vector<BuildCommand> found;
  for (const clang::tooling::CompileCommand& command : database_->getCompileCommands(name)) {
    const std::vector<std::string>& words = command.CommandLine;
    if (words.empty()) continue;
    const auto flags = words.begin() + static_cast<std::ptrdiff_t>(launcher::compiler_length(words));
    // After `--` there are only inputs.
    found.push_back({command.Directory, {words.begin(), flags}, {flags, std::find(flags, words.end(), "--")}});
    // Clang's tooling adds this to a command that it has inferred.
    std::erase_if(found.back().flags, [](const std::string& flag) { return flag.starts_with("--driver-mode="); });
  }
  if (found.empty()) found.emplace_back();
  return found;
}

}  // namespace stagecraft
