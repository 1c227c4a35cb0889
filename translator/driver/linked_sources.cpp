#include "translator/driver/linked_sources.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/driver/compile_commands.h"
#include "translator/driver/compiler_flags.h"
#include "translator/run/link.h"

namespace stagecraft {
namespace {

bool is_linked_source(const std::string& argument) {
  return !argument.starts_with('-') && run::is_source_file(argument);
}

bool is_standard_flag(const std::string& flag) { return flag.starts_with("-std=") || flag == "-ansi"; }

Compilation with_own_flags(const LinkedCommand& listed) {
  BuildCommand command = listed.command;
  command.flags = anchored_flags(command.flags, command.directory);
  if (!listed.file.ends_with(".c")) return make_compilation(listed.file, command, "");
  // The compiler is asked about C++.
  std::erase_if(command.flags, is_standard_flag);
  Compilation compilation = make_compilation(listed.file, command, "");
  std::erase_if(compilation.flags, is_standard_flag);
  llvm::copy_if(listed.command.flags, std::back_inserter(compilation.flags), is_standard_flag);
  return compilation;
}

Compilation with_flags_of(const Compilation& entry, const std::string& file) {
  Compilation compilation = entry;
  compilation.file = file;
  compilation.flags.clear();
  // The standard and the forced headers, which come after -Xclang, are C++.
  bool is_passed_on = false;
  for (const std::string& flag : entry.flags) {
    const bool is_for_cpp = std::exchange(is_passed_on, flag == "-Xclang") || is_passed_on || is_standard_flag(flag);
    if (!is_for_cpp || !file.ends_with(".c")) compilation.flags.push_back(flag);
  }
  return compilation;
}

}  // namespace

std::vector<LinkedCommand> listed_linked_commands(const Options& options, const std::string& source) {
  std::vector<LinkedCommand> listed;
  if (llvm::none_of(options.first_stage.link, is_linked_source)) return listed;
  std::optional<CompileCommands> commands(std::in_place, options.build_directory, ".");
  if (commands->path().empty()) commands.emplace("", source);
  for (const std::string& file : options.first_stage.link)
    if (is_linked_source(file) && commands->lists(file))
      listed.push_back({file, commands->find(file).front(), commands->path()});
  return listed;
}

std::vector<Compilation> linked_compilations(const Options& options, const std::vector<LinkedCommand>& listed,
                                             const Compilation& entry) {
  std::vector<Compilation> compilations;
  for (const std::string& file : llvm::make_filter_range(options.first_stage.link, is_linked_source)) {
    const auto own = std::ranges::find(listed, file, &LinkedCommand::file);
    compilations.push_back(own != listed.end() ? with_own_flags(*own) : with_flags_of(entry, file));
    compilations.back().flags.emplace_back(file.ends_with(".c") ? "-xc" : "-xc++");
  }
  return compilations;
}

}  // namespace stagecraft
