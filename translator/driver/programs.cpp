#include "translator/driver/programs.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/compiler_probe.h"
#include "translator/driver/file_job.h"
#include "translator/driver/installation.h"
#include "translator/driver/linked_sources.h"
#include "translator/run/link.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// The translator must see the flags that the program is built with.
BuildCommand program_command(const Options& options) {
  const std::string& source = options.inputs.front();
  Options unused = options;
  BuildCommand command = commands_for(source, unused).front();
  std::vector<std::string> flags = {"-O2", "-ffp-contract=off"};
  if (command.compiler.empty()) flags.emplace_back("-std=c++20");
  if (options.passes.parallel) flags.emplace_back("-fopenmp");
  if (!command.directory.empty()) llvm::append_range(flags, anchored_flags(command.flags, command.directory));
  command.flags = std::move(flags);
  return command;
}

int compile_program(Workers& workers, const Options& options, const fs::path& text, const fs::path& program) {
  const BuildCommand build = program_command(options);
  std::vector<std::string> command = compiler_of(build, options.compiler);
  std::vector<std::string> flags = build.flags;
  llvm::append_range(flags, options.compiler_flags);
  std::vector<std::string> linked = options.first_stage.link;
  const std::vector<LinkedCommand> listed = listed_linked_commands(options, options.inputs.front());
  for (auto [index, file] : llvm::enumerate(linked)) {
    const auto own = std::ranges::find(listed, file, &LinkedCommand::file);
    const bool is_c = file.ends_with(".c") && !file.starts_with('-');
    if (own == listed.end() && !is_c) continue;
    // It is built as it was read for staging. A C++ compiler would take C for C++.
    std::vector<std::string> apart = own != listed.end() ? compiler_of(own->command, "") : command;
    if (own != listed.end()) {
      apart.insert(apart.end(), {"-O2", "-ffp-contract=off", "-I" + include_directory().string()});
      llvm::append_range(apart, anchored_flags(own->command.flags, own->command.directory));
    } else {
      llvm::copy_if(flags, std::back_inserter(apart), [](const std::string& flag) {
        return flag.starts_with('-') ? !flag.starts_with("-std=") : !run::is_source_file(flag);
      });
    }
    const std::string object = program.string() + "." + std::to_string(index) + ".o";
    apart.insert(apart.end(), {"-w", "-c", is_c ? "-xc" : "-xc++", std::exchange(file, object), "-o", object});
    if (workers.run_compiler(apart) != 0) return exit_bad_input;
  }
  command.insert(command.end(),
                 {"-rdynamic", "-I" + include_directory().string(),
                  "-iquote" + fs::absolute(options.inputs.front()).parent_path().string(), "-o", program, text});
  llvm::append_range(command, llvm::concat<std::string>(flags, linked));
  setenv("STAGECRAFT", tool_path().c_str(), /*replace=*/0);  // For the program's `stage::specialize`.
  return workers.run_compiler(command) == 0 ? exit_done : exit_bad_input;
}

}  // namespace

int build_plain(Workers& workers, const Options& options, const fs::path& program) {
  // `__FILE__` must be what the translator made of it.
  const fs::path source = options.inputs.front();
  return compile_program(workers, options,
                         options.build_directory.empty() ? source : fs::absolute(source).lexically_normal(), program);
}

int build_staged(Workers& workers, const Options& options, const fs::path& program) {
  const std::string& source = options.inputs.front();
  const fs::path staged = program.string() + ".staged.cpp";
  const Task task{source, [&] { run_file_job({source, staged, {program_command(options)}}, options); }};
  const int status = workers.run({task}, 1).front();
  return status == exit_done ? compile_program(workers, options, staged, program) : status;
}

int translate_and_run(const Options& options) {
  Workers workers;
  const fs::path directory = workers.scratch() / "run";
  fs::create_directory(directory);
  const fs::path program = directory / fs::path(options.inputs.front()).stem();
  const int status = build_staged(workers, options, program);
  return status == exit_done ? workers.run_in_foreground({program}) : status;
}

}  // namespace stagecraft
