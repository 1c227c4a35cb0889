#include "translator/driver/programs.h"

#include <llvm/Support/Process.h>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/file_job.h"
#include "translator/driver/installation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

int compile_program(Workers& workers, const Options& options, const fs::path& text, const fs::path& program) {
  const std::string& source = options.inputs.front();
  std::vector<std::string> command = {llvm::sys::Process::GetEnv("CXX").value_or("c++"),
                                      "-std=c++20",
                                      "-O2",
                                      "-ffp-contract=off",
                                      "-rdynamic",
                                      "-I" + include_directory().string(),
                                      "-iquote" + fs::absolute(source).parent_path().string(),
                                      "-o",
                                      program,
                                      text};
  if (options.passes.parallel) command.emplace_back("-fopenmp");
  if (const BuildCommand build = command_for(source, options); !build.directory.empty()) {
    std::vector<std::string> flags = meaningful_flags(build.flags);
    rewrite_include_paths(flags, [&](const fs::path& path) { return build.directory / path; });
    std::erase(flags, "-Xclang");
    command.insert(command.end(), flags.begin(), flags.end());
  }
  command.insert(command.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  command.insert(command.end(), options.first_stage.link.begin(), options.first_stage.link.end());
  setenv("STAGECRAFT", tool_path().c_str(), /*replace=*/0);  // For the program's `stage::specialize`.
  return workers.run_in_foreground(command) == 0 ? exit_done : exit_bad_input;
}

}  // namespace

int build_plain(Workers& workers, const Options& options, const fs::path& program) {
  // `__FILE__` must be what the translator made of it.
  const fs::path source = options.inputs.front();
  return compile_program(workers, options,
                         options.build_directory.empty() ? source : fs::absolute(source).lexically_normal(), program);
}

int build_staged(Workers& workers, const Options& options, const fs::path& program) {
  const fs::path staged = program.string() + ".staged.cpp";
  const int status = workers.run({task_for(options.inputs.front(), staged, options)}, 1).front();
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
