#include "translator/driver/commands.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/file_job.h"
#include "translator/driver/installation.h"
#include "translator/driver/serve_specialize.h"
#include "translator/driver/tree.h"
#include "translator/driver/workers.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// A single file takes flags from a build only on request.
BuildCommand command_for(const fs::path& file, const Options& options) {
  if (options.build_directory.empty()) return {};
  return CompileCommands(options.build_directory, file).find(file);
}

Task task_for(const std::string& file, const fs::path& output, const Options& options) {
  return {file, [file, output, &options] { run_file_job({file, output, command_for(file, options)}, options); }};
}

void refuse_side_outputs(const Options& options) {
  if (!options.header.empty() || !options.depfile.empty() || !options.report.empty())
    throw UsageError("--header, --depfile and --report take one input file");
}

int translate_files(Options options) {
  if (options.output.empty()) throw UsageError("several files need -o OUT_DIR");
  refuse_side_outputs(options);
  options.is_batch = true;
  std::vector<Task> tasks;
  std::set<fs::path> names;
  for (const std::string& file : options.inputs) {
    const fs::path name = fs::path(file).filename();
    if (fs::is_directory(file)) throw UsageError("a directory must be the only input");
    if (!names.insert(name).second) throw UsageError("two inputs would both be written as '" + name.string() + "'");
    tasks.push_back(task_for(file, options.output / name, options));
  }
  fs::create_directories(options.output);
  return run_batch(tasks, options.jobs);
}

int translate(const Options& options) {
  if (options.inputs.size() > 1) return translate_files(options);
  const std::string& input = options.inputs.front();
  if (!fs::is_directory(input)) return run_batch({task_for(input, options.output, options)}, 1);
  refuse_side_outputs(options);
  return translate_tree(options);
}

std::vector<std::string> compile_command(const Options& options, const fs::path& staged, const fs::path& program) {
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
                                      staged};
  if (options.passes.parallel) command.emplace_back("-fopenmp");
  if (const BuildCommand build = command_for(source, options); !build.directory.empty()) {
    std::vector<std::string> flags = meaningful_flags(build.flags);
    rewrite_include_paths(flags, [&](const fs::path& path) { return build.directory / path; });
    std::erase(flags, "-Xclang");
    command.insert(command.end(), flags.begin(), flags.end());
  }
  command.insert(command.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  command.insert(command.end(), options.first_stage.link.begin(), options.first_stage.link.end());
  return command;
}

int translate_and_run(const Options& options) {
  Workers workers;
  const std::string& source = options.inputs.front();
  const fs::path directory = workers.scratch() / "run";
  fs::create_directory(directory);
  const fs::path program = directory / fs::path(source).stem();
  const fs::path staged = program.string() + ".staged.cpp";
  if (const int status = workers.run({task_for(source, staged, options)}, 1).front(); status != exit_done)
    return status;
  if (workers.run_in_foreground(compile_command(options, staged, program)) != 0) return exit_bad_input;
  setenv("STAGECRAFT", tool_path().c_str(), /*replace=*/0);  // For `stage::specialize`.
  return workers.run_in_foreground({program});
}

int print_answer(const std::string& text) {
  write_files({{"", text}});
  return exit_done;
}

}  // namespace

int execute(const Options& options) {
  switch (options.command) {
    case Command::Translate:
      return translate(options);
    case Command::Run:
      return translate_and_run(options);
    case Command::ServeSpecialize:
      return run_batch({{"", [&] { serve_specialize(options.inputs); }}}, 1);
    case Command::Help:
      return print_answer(help_text());
    case Command::Version:
      return print_answer(version_text() + "\n");
    case Command::IncludeDirectory:
      return print_answer(include_directory().string() + "\n");
  }
  throw std::logic_error("unknown command");
}

}  // namespace stagecraft
