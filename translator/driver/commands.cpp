#include "translator/driver/commands.h"

#include <llvm/Support/raw_ostream.h>

#include <set>

#include "translator/driver/check.h"
#include "translator/driver/file_job.h"
#include "translator/driver/installation.h"
#include "translator/driver/launch.h"
#include "translator/driver/opt.h"
#include "translator/driver/programs.h"
#include "translator/driver/serve_specialize.h"
#include "translator/driver/tree.h"
#include "translator/driver/workers.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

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
    case Command::Check:
      return check_program(options);
    case Command::Compile:
      return launch_compiler(options);
    case Command::Opt:
      return run_batch({{options.inputs.front(), [&] { run_opt(options); }}}, 1);
    case Command::ListPasses:
      return print_answer(list_of_passes(options));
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
