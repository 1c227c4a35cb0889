#include "translator/driver/file_job.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "translator/driver/bindings.h"
#include "translator/driver/compiler_flags.h"
#include "translator/driver/declarations.h"
#include "translator/driver/depfile.h"
#include "translator/driver/files.h"
#include "translator/driver/includes.h"
#include "translator/driver/observed.h"
#include "translator/driver/recipe.h"
#include "translator/driver/render.h"
#include "translator/driver/report.h"
#include "translator/driver/standard_guard.h"
#include "translator/driver/translation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// The paths on our own command line must keep their meaning where the build's flags hold.
void anchor_paths(FileJob& job, Options& options) {
  const auto anchor = [](auto& path) {
    if (!path.empty()) path = fs::absolute(path).lexically_normal();
  };
  anchor(job.source);
  anchor(job.output);
  anchor(options.header);
  anchor(options.depfile);
  anchor(options.report);
  anchor(options.build_directory);
  if (fs::exists(options.compiler)) anchor(options.compiler);
  for (std::string& argument : options.first_stage.link) {
    if (fs::exists(argument)) anchor(argument);
    if (argument.starts_with("-L") && argument.size() > 2) argument = "-L" + fs::absolute(argument.substr(2)).string();
  }
  options.compiler_flags = anchored_flags(options.compiler_flags, fs::current_path());
}

/// The tool reads a source more than once, and its workers have no standard input.
void require_regular_file(const fs::path& source) {
  if (std::error_code missing; fs::is_other(source, missing))
    throw InputError({source}, "a source must be a regular file, and not a stream or a device");
}

void refuse_overwriting(const std::vector<OutputFile>& outputs, const std::vector<std::string>& inputs) {
  for (const OutputFile& output : outputs)
    for (const std::string& input : inputs)
      if (std::error_code missing; fs::is_regular_file(output.path, missing) && is_same_file(output.path, input))
        throw InputError({input}, "the output '" + output.path.string() + "' would overwrite this input");
}

InputError staged_differently(const FileJob& job, const BuildCommand& other) {
  const auto note = [&](const BuildCommand& command) -> Note {
    return {{job.source}, "one is: " + llvm::join(command.compiler, " ") + " " + llvm::join(command.flags, " ")};
  };
  return {
      {job.source},
      "the build has several compile commands for this file, and they stage it differently; use 'stagecraft compile' "
      "as the build's compiler launcher, or pass one command's flags after '--'",
      {note(job.commands.front()), note(other)}};
}

}  // namespace

std::vector<std::string> run_file_job(FileJob job, Options options) {
  require_regular_file(job.source);
  const fs::path start = fs::current_path();
  std::vector<std::string> targets = {job.output};
  if (!options.header.empty()) targets.push_back(options.header);
  const StagingOptions staging = offer_bindings(options);
  if (!job.commands.front().directory.empty()) anchor_paths(job, options);
  std::vector<std::string> inputs;
  for (const std::string& input : options.inputs) inputs.push_back(start / input);

  Diagnostics diagnostics;
  const auto print = llvm::make_scope_exit([&] { print_diagnostics(diagnostics); });
  std::vector<OutputFile> outputs;
  std::vector<std::string> observed;
  std::set<std::pair<fs::path, std::vector<std::string>>> done;
  std::string times;
  for (const BuildCommand& listed : job.commands) {
    BuildCommand command = listed;
    llvm::append_range(command.flags, options.compiler_flags);
    if (!command.directory.empty()) fs::current_path(command.directory);
    const Compilation compilation = make_compilation(job.source, command, options.compiler);
    if (!done.emplace(command.directory, compilation.flags).second) continue;
    Translation translation(compilation, options, staging, diagnostics);
    llvm::append_range(observed, observed_paths(translation, options));
    if (job.notes_absent_headers)
      for (const std::string& path : survey_includes(compilation).absent) observed.push_back(fs::absolute(path));

    std::string text = translation.output();
    if (options.emit == Emit::Cpp) text += standard_guard(translation);
    if (!outputs.empty()) {
      if (!outputs.front().contents.starts_with(text)) throw staged_differently(job, listed);
      continue;
    }
    outputs.push_back({job.output, text + open_entry_definitions(translation, command, options)});
    if (!options.report.empty()) outputs.push_back({options.report, report_page(translation, options)});
    if (!options.header.empty())
      outputs.push_back({options.header, entry_declarations(translation.program(), translation.source())});
    times = translation.times().text();
  }

  if (!options.depfile.empty())
    outputs.push_back({options.depfile, depfile_text(targets, as_prerequisites(observed, start))});
  llvm::append_range(inputs, observed);
  refuse_overwriting(outputs, inputs);
  if (job.spares_output && read_file(job.output) != outputs.front().contents) throw in_the_way(job.output);
  write_files(outputs);
  if (options.print_times) llvm::errs() << times;
  return observed;
}

InputError in_the_way(const fs::path& path) {
  return {{path},
          "the tool did not write this, or it has changed since, so it is not replaced; move it away or delete it"};
}

std::vector<BuildCommand> commands_for(const fs::path& file, Options& options) {
  if (options.build_directory.empty()) return {{}};
  const CompileCommands commands(options.build_directory, file);
  options.other_inputs.push_back(commands.path());
  return commands.find(file);
}

Task task_for(const std::string& file, const fs::path& output, const Options& options) {
  return {file, [file, output, &options] {
            Options own = options;
            const FileJob job{file, output, commands_for(file, own)};
            run_file_job(job, own);
          }};
}

}  // namespace stagecraft
