#include "translator/driver/file_job.h"

#include <llvm/ADT/ScopeExit.h>

#include <set>

#include "translator/driver/bindings.h"
#include "translator/driver/compiler_flags.h"
#include "translator/driver/declarations.h"
#include "translator/driver/depfile.h"
#include "translator/driver/files.h"
#include "translator/driver/recipe.h"
#include "translator/driver/render.h"
#include "translator/driver/report.h"
#include "translator/driver/translation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// Goes to where the build's flags hold, and keeps the meaning of the paths on our own command line.
void enter_build_directory(FileJob& job, Options& options) {
  if (job.command.directory.empty()) return;
  const auto anchor = [](auto& path) {
    if (!path.empty()) path = fs::absolute(path).lexically_normal();
  };
  anchor(job.source);
  anchor(job.output);
  anchor(options.header);
  anchor(options.depfile);
  anchor(options.report);
  for (std::string& argument : options.first_stage.link)
    if (fs::exists(argument)) anchor(argument);
  options.compiler_flags = meaningful_flags(options.compiler_flags);
  rewrite_include_paths(options.compiler_flags, [](const fs::path& path) { return fs::absolute(path); });
  fs::current_path(job.command.directory);
}

std::vector<std::string> dependencies_of(const Translation& translation, const Options& options,
                                         const std::vector<std::string>& binding_files) {
  std::set<std::string> files;
  for (const auto* list :
       {&translation.sources(), &translation.files_read(), &options.first_stage.link, &binding_files})
    for (const std::string& file : *list) {
      std::error_code missing;
      if (!fs::is_regular_file(file, missing)) continue;
      // CMake and Ninja drop each `..` with the name before it, which is wrong after a link.
      const fs::path normal = fs::absolute(file).lexically_normal();
      files.insert(is_same_file(file, normal) ? normal : fs::canonical(file));
    }
  std::vector<std::string> ordered = {fs::absolute(translation.compilation().file).lexically_normal()};
  files.erase(ordered.front());
  ordered.insert(ordered.end(), files.begin(), files.end());
  return ordered;
}

bool wants_open_entries(const Translation& translation, const Options& options) {
  // With --bind an entry's name is overloaded, so nothing can name it for `specialize`.
  return options.emit == Emit::Cpp && !translation.program().open_entries.empty() && options.bindings.empty() &&
         is_cpp_source(translation.compilation().file) &&
         (options.specializable || translation.mentions("specialize<"));
}

void refuse_overwriting(const std::vector<OutputFile>& outputs, const std::vector<std::string>& inputs) {
  for (const OutputFile& output : outputs)
    for (const std::string& input : inputs)
      if (is_same_file(output.path, input))
        throw InputError({input}, "the output '" + output.path.string() + "' would overwrite this input");
}

}  // namespace

std::vector<std::string> run_file_job(FileJob job, Options options) {
  const std::string target = job.output;
  StagingOptions staging;
  const std::vector<std::string> binding_files = offer_bindings(options.bindings);
  for (const auto& binding : options.bindings) staging.bound_names.insert(binding.first);
  enter_build_directory(job, options);
  job.command.flags.insert(job.command.flags.end(), options.compiler_flags.begin(), options.compiler_flags.end());

  Diagnostics diagnostics;
  const auto print = llvm::make_scope_exit([&] { print_diagnostics(diagnostics); });
  Translation translation(make_compilation(job.source, job.command.flags), options, staging, diagnostics);
  std::vector<std::string> dependencies = dependencies_of(translation, options, binding_files);

  std::vector<OutputFile> outputs;
  outputs.push_back({job.output, translation.output()});
  if (wants_open_entries(translation, options)) outputs.back().contents += open_entry_definitions(translation, options);
  if (!options.report.empty()) outputs.push_back({options.report, report_page(translation, options)});
  if (!options.header.empty())
    outputs.push_back({options.header, entry_declarations(translation.program(), translation.source())});
  if (!options.depfile.empty()) outputs.push_back({options.depfile, depfile_text(target, dependencies)});
  refuse_overwriting(outputs, dependencies);
  write_files(outputs);
  if (options.print_times) llvm::errs() << translation.times().text();
  return dependencies;
}

BuildCommand command_for(const fs::path& file, const Options& options) {
  if (options.build_directory.empty()) return {};
  return CompileCommands(options.build_directory, file).find(file);
}

Task task_for(const std::string& file, const fs::path& output, const Options& options) {
  return {file, [file, output, options] { run_file_job({file, output, command_for(file, options)}, options); }};
}

}  // namespace stagecraft
