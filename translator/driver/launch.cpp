#include "translator/driver/launch.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <sys/wait.h>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/compiler_probe.h"
#include "translator/driver/depfile.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/naming_flags.h"
#include "translator/driver/records.h"
#include "translator/driver/staged_copies.h"
#include "translator/driver/workers.h"
#include "translator/launcher/quick_scan.h"
#include "translator/run/process.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

using launcher::CompilerCommand;

/// Asks the compiler itself, for a command that Clang cannot follow. False too if the compiler will fail on it.
bool compiler_sees_entry(const CompilerCommand& command, const std::string& source) {
  const std::string mark = "stagecraft_entry_mark";
  std::vector<std::string> words = resolved_compiler(compiler_of({.compiler = command.compiler}, ""));
  llvm::append_range(words, command.flags);
  words.insert(words.end(), {"-idirafter", include_directory(), "-w", "-E", "-DSTAGED=" + mark, "-xc++", source});
  run::MemoryFile output;
  const run::MemoryFile errors;
  return run::run_command({words, {}, output.descriptor(), errors.descriptor()}) == 0 &&
         output.contents().find(mark) != std::string_view::npos;
}

StagedCopies stage_source(const CompilerCommand& command, const std::string& source, const Options& options,
                          const fs::path& directory) {
  const BuildCommand build{{}, command.compiler, command.flags};
  Compilation compilation;
  IncludeSurvey survey;
  try {
    compilation = make_compilation(source, build, "");
    survey = survey_includes(compilation);
  } catch (const InputError& error) {
    if (!compiler_sees_entry(command, source)) return {};
    Diagnostics errors = error.errors();
    if (errors.front().place.file.empty()) errors.front().place.file = source;
    throw InputError(std::move(errors));
  }
  return make_staged_copies(compilation, build, survey, options, directory);
}

/// Marks a directory of copies as ours, and lists those that --keep-staged has left in it.
constexpr const char* sign_name = "made-by-stagecraft";

/// The user may have put other files beside copies that were kept.
void remove_earlier_copies(const fs::path& directory) {
  std::error_code ignored;
  const std::vector<std::string> kept = read_record(directory / sign_name);
  if (kept.empty()) fs::remove_all(directory, ignored);
  for (const std::string& name : kept)
    for (fs::path part = name; !part.empty() && fs::remove(directory / part, ignored);) part = part.parent_path();
  fs::remove(directory / sign_name, ignored);
  fs::remove(directory, ignored);
}

class Launch {
 public:
  Launch(const Options& options, const CompilerCommand& command, const std::vector<std::size_t>& sources)
      : options_(options), command_(command), sources_(sources) {}
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  ~Launch() {
    workers_.reset();  // The compiler has gone after this.
    std::error_code ignored;
    if (!directory_.empty() && (!options_.keeps_staged || staged_.empty())) fs::remove_all(directory_, ignored);
    if (output_before_ && fs::is_regular_file(output(), ignored) && state_of({{output()}}) != *output_before_)
      fs::remove(output(), ignored);
  }

  /// Nothing if no source has an entry.
  std::optional<int> run() {
    make_directory();
    if (const int status = stage_sources(); status != exit_done) return status;
    if (staged_.empty()) return std::nullopt;
    refuse_harmful_outputs();
    if (options_.keeps_staged) list_kept_copies();
    setenv(launcher::staged_variable, "1", /*replace=*/1);
    output_before_ = state_of({{output()}});
    const int status = workers_->run_compiler(staged_command());
    if (command_.writes_depfile) amend_depfiles();
    amend_compile_command();
    if (WIFSIGNALED(status)) throw Interrupted{WTERMSIG(status)};
    if (status == 0) output_before_.reset();
    return WEXITSTATUS(status);
  }

 private:
  std::string output() const {
    if (!command_.output.empty()) return command_.output;
    const std::string stem = fs::path(command_.arguments[sources_.front()]).stem();
    return llvm::is_contained(command_.arguments, "-S")   ? stem + ".s"
           : llvm::is_contained(command_.arguments, "-c") ? stem + ".o"
                                                          : "a.out";
  }

  /// Where the command does not name it, GCC and Clang do so after the output or the source.
  std::vector<fs::path> depfiles_of(std::size_t source) const {
    if (!command_.depfile.empty()) return {command_.depfile};
    const std::string stem = fs::path(command_.arguments[source]).stem();
    return {fs::path(output()).replace_extension(".d"), stem + ".d", "a-" + stem + ".d"};
  }

  /// The compiler is given the copies, so it cannot see that it would overwrite an original.
  void refuse_harmful_outputs() const {
    if (command_.depfile == "-") throw InputError({}, "'-MF -' would name the staged copies; give the depfile a name");
    for (const auto& [source, copies] : staged_) {
      std::vector<std::string> inputs = copies.prerequisites;
      for (const StagedCopies::Copy& copy : copies.files) inputs.push_back(copy.original);
      std::vector<std::string> outputs = {output()};
      if (command_.writes_depfile) llvm::append_range(outputs, depfiles_of(source));
      for (const std::string& written : outputs)
        if (llvm::any_of(inputs, [&](const std::string& input) {
              return is_same_file(input, written) && fs::is_regular_file(written);
            }))
          throw InputError({command_.arguments[source]}, "the output '" + written + "' would overwrite an input");
    }
  }

  /// It stands beside the output, so that the compiler's command is the same each time and a compiler cache gets hits.
  void make_directory() {
    // A prefix map cannot hold a `=`.
    const bool has_equals = output().find('=') != std::string::npos;
    const fs::path beside = (has_equals ? digest(output()).substr(0, 16) : output()) + ".stagecraft";
    std::error_code error;
    if (fs::exists(beside / sign_name, error)) remove_earlier_copies(beside);
    if (!output().starts_with('-') && !output().starts_with("/dev/") && fs::create_directory(beside, error)) {
      directory_ = beside;
      write_files({{beside / sign_name, ""}});
    } else {
      directory_ = workers_->scratch() / "copies";
    }
  }

  void list_kept_copies() const {
    std::vector<std::string> names;
    for (const auto& [source, copies] : staged_)
      for (const StagedCopies::Copy& copy : copies.files)
        names.push_back(fs::path(copy.path).lexically_relative(directory_));
    write_record(directory_ / sign_name, names);
  }

  /// Clang's `-MJ` records the command that it was given.
  void amend_compile_command() const {
    const auto flag = llvm::find(command_.arguments, "-MJ");
    if (flag == command_.arguments.end() || !fs::is_regular_file(flag[1])) return;
    std::string text = read_file(flag[1]);
    for (const auto& [source, copies] : staged_)
      text = llvm::join(llvm::split(text, '"' + copies.files.front().path + '"'),
                        '"' + copies.files.front().original + '"');
    write_files({{flag[1], text}});
  }

  int stage_sources() {
    const auto record_of = [&](std::size_t source) {
      return workers_->scratch() / (std::to_string(source) + ".copies");
    };
    std::vector<Task> tasks;
    for (const std::size_t source : sources_) {
      const fs::path directory = directory_ / std::to_string(tasks.size());
      tasks.push_back({command_.arguments[source], [&, source, directory] {
                         const StagedCopies copies =
                             stage_source(command_, command_.arguments[source], options_, directory);
                         if (!write_record(record_of(source), copies.to_record()))
                           throw InputError({}, "cannot write in '" + workers_->scratch().string() + "'");
                       }});
    }
    // The build runs other commands beside this one.
    const int status = std::ranges::max(workers_->run(tasks, std::max(options_.jobs, 1U)));
    for (const std::size_t source : sources_)
      if (StagedCopies copies = StagedCopies::from_record(read_record(record_of(source))); !copies.files.empty())
        staged_.emplace(source, std::move(copies));
    return status;
  }

  std::vector<std::string> staged_command() const {
    std::vector<std::string> arguments = command_.arguments;
    for (const auto& [source, copies] : staged_) arguments[source] = copies.files.front().path;
    replace_forced_headers(arguments);
    std::vector<std::string> words = command_.compiler;
    llvm::append_range(words, arguments);
    std::vector<std::string> added = naming_flags(command_, staged_);
    // A macro may have had its only use in an entry, and GCC has no pragma against this warning.
    if (llvm::any_of(command_.flags,
                     [](llvm::StringRef flag) { return flag.ends_with("unused-macros") || flag == "-Weverything"; }))
      added.emplace_back("-Wno-unused-macros");
    words.insert(launcher::end_of_flags(words, command_), added.begin(), added.end());
    return launcher::with_our_headers(std::move(words), command_, include_directory());
  }

  void replace_forced_headers(std::vector<std::string>& arguments) const {
    const StagedCopies& copies = staged_.begin()->second;
    if (llvm::all_of(staged_, [](const auto& source) { return source.second.forced.empty(); })) return;
    if (command_.sources.size() > 1)
      throw InputError({}, "a header that -include names leads to an entry, so each source needs a command of its own");
    for (const std::size_t index : command_.forced) {
      const std::string name = command_.forced_header(index);
      if (const auto copy = copies.forced.find(name); copy != copies.forced.end())
        arguments[index].replace(arguments[index].size() - name.size(), name.size(), copy->second);
    }
    // A precompiled header holds the entries as they were.
    if (const auto flag = llvm::find(arguments, "-include-pch"); flag != arguments.end()) {
      if (flag == arguments.begin() || flag[-1] != "-Xclang" || arguments.end() - flag < 3)
        throw InputError({}, "'-include-pch' cannot be followed where a forced header leads to an entry");
      arguments.erase(flag - 1, flag + 3);
    }
  }

  /// The name that the plain build has for a file in the compiler's depfile.
  std::string original_name(const std::string& name) const {
    if (const std::string anchor = directory_anchor(); name.starts_with(anchor)) return name.substr(anchor.size());
    for (const auto& [source, copies] : staged_)
      for (const StagedCopies::Copy& copy : copies.files)
        if (fs::path(name).filename() == fs::path(copy.path).filename() && is_same_file(name, copy.path))
          return copy.original;
    return name;
  }

  void amend_depfiles() const {
    for (const auto& [source, copies] : staged_) {
      for (const fs::path& depfile : depfiles_of(source)) {
        bool names_source = false;
        const auto rename = [&](const std::string& name) {
          std::string original = original_name(name);
          names_source |= original != name && original == copies.files.front().original;
          return original;
        };
        const std::string text = amended_depfile(launcher::contents_of(depfile), rename, copies.prerequisites);
        if (names_source) write_files({{depfile, text}});
      }
    }
  }

  const Options& options_;
  const CompilerCommand& command_;
  const std::vector<std::size_t>& sources_;
  std::unique_ptr<Workers> workers_ = std::make_unique<Workers>();
  fs::path directory_;
  std::map<std::size_t, StagedCopies> staged_;  ///< By the index of the source among the arguments.
  std::optional<std::string> output_before_;    ///< While the output may be a partial one.
};

}  // namespace

int launch_compiler(const Options& options) {
  const CompilerCommand command = launcher::parse_compiler_command(options.compiler_flags);
  if (const std::vector<std::size_t> sources = launcher::sources_to_examine(command); !sources.empty())
    if (const std::optional<int> status = Launch(options, command, sources).run()) return *status;
  become_program(launcher::with_our_headers(options.compiler_flags, command, include_directory()));
}

}  // namespace stagecraft
