#include "translator/driver/options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <stagecraft/specialize/request.h>

#include <initializer_list>
#include <optional>
#include <utility>

#include "passes/registry.h"
#include "translator/driver/files.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

class ArgumentReader {
 public:
  explicit ArgumentReader(std::span<const std::string> arguments) : rest_(arguments) {}

  bool done() const { return rest_.empty(); }

  bool is_at_option() const { return rest_.front().starts_with('-'); }

  std::string take() {
    taken.push_back(rest_.front());
    rest_ = rest_.subspan(1);
    return taken.back();
  }

  /// Takes the next argument if it is `name`.
  bool flag(llvm::StringRef name) {
    if (done() || rest_.front() != name) return false;
    take();
    return true;
  }

  /// Takes `--name VALUE`, `--name=VALUE`, `-n VALUE` or `-nVALUE`.
  bool text(llvm::StringRef name, std::string& result) {
    llvm::StringRef joined = rest_.front();
    if (!joined.consume_front(name)) return false;
    const bool is_separate = joined.empty();
    if (!is_separate && name.starts_with("--") && !joined.consume_front("=")) return false;
    take();
    result = is_separate && !done() ? take() : joined.str();
    if (result.empty()) throw UsageError(name.str() + " needs a value");
    return true;
  }

  template <class T>
  bool choice(llvm::StringRef name, T& result, std::initializer_list<std::pair<const char*, T>> choices) {
    std::string word;
    if (!text(name, word)) return false;
    std::vector<llvm::StringRef> words;
    for (const auto& [spelling, value] : choices) {
      words.emplace_back(spelling);
      if (word != spelling) continue;
      result = value;
      return true;
    }
    throw UsageError(name.str() + " is one of " + llvm::join(words, ", ") + ", not '" + word + "'");
  }

  template <class T>
  bool count(llvm::StringRef name, T& result) {
    std::string word;
    if (!text(name, word)) return false;
    if (!llvm::to_integer(word, result, 10) || result == 0)
      throw UsageError(name.str() + " needs a positive whole number, not '" + word + "'");
    return true;
  }

  bool seconds(llvm::StringRef name, double& result) {
    constexpr double longest = 1e6;
    std::string word;
    if (!text(name, word)) return false;
    if (llvm::to_float(word, result) && result > 0 && result <= longest) return true;
    throw UsageError(name.str() + " needs a positive number of seconds, up to 1000000, not '" + word + "'");
  }

  std::vector<std::string> taken;

 private:
  std::span<const std::string> rest_;
};

/// Reads a file that an option names, here where a stream can still be read.
std::string read_option_file(const std::string& file, Options& options) {
  std::string text = read_file(file);
  if (std::error_code missing; std::filesystem::is_regular_file(file, missing))
    options.other_inputs.push_back(
        std::filesystem::absolute(file.starts_with("/dev/") ? std::filesystem::canonical(file).string() : file));
  if (const llvm::ArrayRef bytes(text.data(), text.size()); llvm::hasUTF16ByteOrderMark(bytes)) {
    std::string narrow;
    if (llvm::convertUTF16ToUTF8String(bytes, narrow)) text = std::move(narrow);
  }
  if (text.find('\0') != std::string::npos) throw InputError({file}, "this is not text in UTF-8 or UTF-16");
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

void add_binding(const std::string& argument, Options& options) {
  auto [name, value] = llvm::StringRef(argument).split('=');
  if (name.empty() || value.empty()) throw UsageError("--bind needs NAME=JSON or NAME=@FILE, not '" + argument + "'");
  const Binding binding = value.consume_front("@") ? Binding{read_option_file(value.str(), options), value.str()}
                                                   : Binding{value.str(), ""};
  if (!options.bindings.emplace(name, binding).second) throw UsageError("--bind gives '" + name.str() + "' twice");
  options.translation_words.push_back(binding.json);
}

void add_flags_from(const std::string& file, Options& options) {
  const std::string text = read_option_file(file, options);
  for (const llvm::StringRef line : split_lines(text))
    if (!line.trim().empty()) options.compiler_flags.emplace_back(line.trim());
}

bool read_switch(ArgumentReader& reader, Options& options) {
  const std::initializer_list<std::pair<const char*, bool*>> switches = {
      {"--parallel", &options.passes.parallel},     {"--explain", &options.passes.explain},
      {"--verify", &options.passes.verify},         {"--line-marks", &options.line_marks},
      {"--keep-staged", &options.keeps_staged},     {"--time", &options.print_times},
      {"--specializable", &options.specializable},  {"--carry-source", &options.carries_source},
      {"--headers-staged", &options.headers_staged}};
  for (const auto& [name, value] : switches)
    if (reader.flag(name)) return *value = true;
  if (reader.flag("--no-effect-predictor")) {
    options.predicts_effects = false;
    return true;
  }
  return false;
}

bool read_dump(ArgumentReader& reader, Options& options) {
  using enum Phase;
  Phase phase = Tree;
  if (!reader.choice("--dump", phase,
                     {{"tree", Tree},
                      {"effects", Effects},
                      {"pointers", Pointers},
                      {"stages", Stages},
                      {"calls", Calls},
                      {"crossings", Crossings}}))
    return false;
  options.dump = phase;
  options.emit = Emit::Stage1;
  return true;
}

bool read_pass_names(ArgumentReader& reader, Options& options) {
  std::string list;
  if (!reader.text("--passes", list)) return false;
  options.pass_names.emplace();
  if (list != "none")
    for (const llvm::StringRef name : llvm::split(list, ',')) options.pass_names->push_back(name.str());
  return true;
}

/// Plug-ins may follow the options that name their parts.
void choose_pipeline(const std::string& emit, Options& options) {
  const std::map<std::string, Emit> built_in = {{"cpp", Emit::Cpp}, {"stage1", Emit::Stage1}, {"ir", Emit::Ir},
                                                {"cfg", Emit::Cfg}, {"c", Emit::C},           {"cuda", Emit::Cuda}};
  std::map<std::string, plugins::BackEnd> back_ends;
  for (const auto& [name, kind] : built_in) back_ends[name];
  for (std::string& file : options.plugins) {
    plugins::load_plugin(file, options.passes, back_ends);
    options.other_inputs.push_back(file = std::filesystem::absolute(file));
  }
  for (const std::string& name : options.pass_names.value_or(std::vector<std::string>()))
    if (!llvm::is_contained(llvm::map_range(registered_passes(options.passes), std::mem_fn(&NamedPass::name)), name))
      throw UsageError("there is no pass '" + name + "'; 'stagecraft opt --list-passes' lists them");
  if (emit.empty()) return;
  if (!back_ends.contains(emit))
    throw UsageError("--emit is one of " + llvm::join(llvm::make_first_range(back_ends), ", ") + ", not '" + emit +
                     "'");
  if (options.dump) throw UsageError("--dump takes the place of --emit");
  options.back_end = back_ends[emit];
  options.emit = options.back_end ? Emit::Added : built_in.at(emit);
}

bool read_setting(ArgumentReader& reader, Options& options) {
  if (read_dump(reader, options) || read_pass_names(reader, options)) return true;
  PassOptions& passes = options.passes;
  return reader.text("-o", options.output) || reader.text("-p", options.build_directory) ||
         reader.choice("--control", passes.control,
                       {{"structured", Control::Structured}, {"sese", Control::Sese}, {"goto", Control::Goto}}) ||
         reader.choice("--fp", passes.algebraic, {{"strict", false}, {"algebraic", true}}) ||
         reader.choice("--roll", passes.roll, {{"auto", true}, {"never", false}}) ||
         reader.choice(
             "--by-value", options.by_value,
             {{"auto", by_value::When::Auto}, {"always", by_value::When::Always}, {"never", by_value::When::Never}}) ||
         reader.text("--compiler", options.compiler) || reader.text("--directory", options.first_stage.directory) ||
         reader.text("--header", options.header) || reader.text("--depfile", options.depfile) ||
         reader.text("--report", options.report) || reader.count("--max-ops", options.first_stage.max_operations) ||
         reader.count("--max-variants", options.first_stage.max_variants) ||
         reader.seconds("--timeout", options.first_stage.timeout_seconds);
}

std::optional<Command> read_query(ArgumentReader& reader) {
  if (reader.flag("--help") || reader.flag("-h")) return Command::Help;
  if (reader.flag("--version")) return Command::Version;
  if (reader.flag("--include-dir")) return Command::IncludeDirectory;
  return std::nullopt;
}

void check_launcher_options(const Options& options, bool has_own_flags) {
  if (options.compiler_flags.empty()) throw UsageError("'compile' needs a compiler and its arguments");
  if (options.emit != Emit::Cpp || !options.output.empty() || !options.depfile.empty() || !options.header.empty() ||
      !options.report.empty() || !options.build_directory.empty() || !options.compiler.empty() || has_own_flags)
    throw UsageError(
        "'compile' takes its flags and outputs from the compiler's command, and so does not take -o, -p, "
        "--emit, --header, --depfile, --report, --compiler or --flags-from");
}

void check_marks(const Options& options) {
  if (options.by_value == by_value::When::Never && !options.marks.empty())
    throw UsageError("--static, --dyn and --scratch apply to staging by value, which --by-value=never turns off");
  for (const std::string& name : options.marks.statics)
    if (llvm::is_contained(options.marks.dyns, name)) throw UsageError("--static and --dyn both name '" + name + "'");
}

void check_combination(const Options& options) {
  if (!options.only.empty() || options.keeps_staged) throw UsageError("--only and --keep-staged are for 'compile'");
  if (options.command == Command::ListPasses) return;
  if (options.inputs.empty()) throw UsageError("no input file");
  if (options.command == Command::Opt) {
    if (options.inputs.size() != 1) throw UsageError("'opt' takes one file");
    if (options.emit == Emit::Cpp || options.emit == Emit::Stage1)
      throw UsageError("text IR does not hold the source, so 'opt' cannot write that");
    if (!options.header.empty() || !options.depfile.empty() || !options.report.empty())
      throw UsageError("'opt' does not take --header, --depfile or --report");
  }
  if (options.command == Command::Run || options.command == Command::Check) {
    const std::string name = options.command == Command::Run ? "'run'" : "'check'";
    if (options.inputs.size() != 1) throw UsageError(name + " takes one file");
    if (options.emit != Emit::Cpp || !options.output.empty() || !options.depfile.empty())
      throw UsageError(name + " does not take -o, --emit or --depfile");
  }
  if (options.command == Command::Check && !options.bindings.empty())
    throw UsageError("'check' does not take --bind, since the plain build has no bound entries");
  if (!options.depfile.empty() && options.output.empty()) throw UsageError("--depfile needs -o");
  if (!options.report.empty() && options.emit == Emit::Stage1)
    throw UsageError("--report needs the second stage, which --emit=stage1 does not make");
}

}  // namespace

Options parse_command_line(std::span<const std::string> arguments) {
  Options options;
  ArgumentReader reader(arguments);
  if (reader.flag("run"))
    options.command = Command::Run;
  else if (reader.flag("check"))
    options.command = Command::Check;
  else if (reader.flag("compile"))
    options.command = Command::Compile;
  else if (reader.flag("opt"))
    options.command = Command::Opt;
  else if (reader.flag(stage::specializing::request::option))
    options.command = Command::ServeSpecialize;
  const bool is_launcher = options.command == Command::Compile;
  std::string emit = options.command == Command::Opt ? "ir" : "";
  while (!reader.done() && !reader.flag("--") && (!is_launcher || reader.is_at_option())) {
    if (const std::optional<Command> query = read_query(reader)) {
      options.command = *query;
      return options;
    }
    if (const std::size_t before = reader.taken.size(); reader.count("-j", options.jobs)) {
      reader.taken.resize(before);
      continue;
    }
    if (read_switch(reader, options) || read_setting(reader, options) || reader.text("--emit", emit)) continue;
    if (std::string value; reader.text("--link", value)) {
      options.first_stage.link.push_back(value);
    } else if (reader.text("--static", value)) {
      options.marks.statics.push_back(value);
    } else if (reader.text("--dyn", value)) {
      options.marks.dyns.push_back(value);
    } else if (reader.text("--scratch", value)) {
      options.marks.scratch.push_back(value);
    } else if (reader.text("--load", value)) {
      options.plugins.push_back(value);
    } else if (reader.text("--defer", value)) {
      options.deferred.insert(value);
    } else if (options.command == Command::Opt && reader.flag("--list-passes")) {
      options.command = Command::ListPasses;
    } else if (reader.text("--only", value)) {
      options.only.push_back(value);
    } else if (reader.text("--flags-from", value)) {
      add_flags_from(value, options);
    } else if (reader.text("--bind", value)) {
      add_binding(value, options);
    } else {
      value = reader.take();
      if (options.warnings.read(value)) continue;
      if (value.starts_with('-')) throw UsageError("unknown option '" + value + "'; compiler flags go after '--'");
      options.inputs.push_back(value);
    }
  }
  const bool has_own_flags = !options.compiler_flags.empty();
  while (!reader.done()) options.compiler_flags.push_back(reader.take());
  for (const std::string& word : options.compiler_flags)
    if (word.starts_with('@') && !is_launcher)
      options.other_inputs.push_back(std::filesystem::absolute(word.substr(1)));
  llvm::append_range(options.translation_words, reader.taken);
  llvm::append_range(options.translation_words, options.compiler_flags);
  check_marks(options);
  if (options.pass_names && options.command != Command::Opt) throw UsageError("--passes is for 'opt'");
  if (!options.deferred.empty() && options.bindings.empty())
    throw UsageError("--defer needs --bind for the other static_ parameters");
  for (const std::string& name : options.deferred)
    if (options.bindings.contains(name)) throw UsageError("--bind and --defer both name '" + name + "'");
  choose_pipeline(emit, options);
  if (options.emit == Emit::Cuda && options.passes.parallel)
    throw UsageError("--parallel is for OpenMP; --emit=cuda makes kernels without it");
  if (options.output == "-") options.output.clear();
  options.passes.narrow_types = options.emit == Emit::C;
  if (std::string& directory = options.first_stage.directory; !directory.empty()) {
    if (!std::filesystem::is_directory(directory))
      throw UsageError("--directory needs a directory, not '" + directory + "'");
    directory = std::filesystem::absolute(directory);
  }
  if (is_launcher)
    check_launcher_options(options, has_own_flags);
  else
    check_combination(options);
  return options;
}

const char* help_text() {
  return R"(Stagecraft replaces the body of each STAGED function with code that is specialized at build time.

usage: stagecraft FILE... [-o OUT] [-p BUILD_DIR] [options] [-- COMPILER_FLAGS]
       stagecraft DIR -o OUT_DIR [-p BUILD_DIR] [-j N] [options]
       stagecraft run FILE [options] [-- COMPILER_FLAGS]
       stagecraft check FILE [options] [-- COMPILER_FLAGS]
       stagecraft compile [options] COMPILER ARGUMENTS...
       stagecraft opt FILE.ir [--passes=A,B] [options]

Commands
  compile                 A compiler launcher, as ccache is: stage the command's sources, then run the compiler.
  run                     Stage the file, compile it and run it.
  check                   Build it plain and staged, run both on the same input, and compare what they print and
                          their exit status. Report the first difference, or else both run times.
  opt                     Run passes on text IR: the usual ones, or those of --passes. --list-passes names all.

Output
  -o PATH                 The output file, or a directory for several files or a tree. Default: standard output.
  --emit=cpp              The source with its entries' bodies replaced (default).
  --emit=stage1           The explicit two-stage program.
  --dump=PHASE            The front end's tree, effects, pointers, stages, calls or crossings.
  --emit=ir, --emit=cfg   The second stage as text IR, or as a Graphviz graph.
  --emit=c                The entries alone, as C11 that needs no other file.
  --emit=cuda             The same for a GPU, with a kernel for each entry whose outer loop is proven parallel.
  --header FILE           Also write declarations of the entries.
  --depfile FILE          Also write Make-style dependencies, with the files that the first stage read.
  --report FILE.html      Also write a page with the source, both stages and the graph.
  --line-marks            Write #line marks, so that a debugger steps through the source.
  --explain               Say which stage each variable and loop has, and why.

Second stage
  --control=structured|sese|goto   The shape of control flow (default: structured).
  --fp=strict|algebraic            Bit for bit (default), or fold x*0, x+0 and the like.
  --roll=auto|never                Roll long runs of like statements into loops (default: auto).
  --parallel                       Put OpenMP pragmas on loops that are proven safe.
  --load PLUGIN.so                 Add your own passes, or a back end for --emit.

First stage
  --bind NAME=JSON, --bind NAME=@FILE   A value for a static_ parameter of an open entry.
  --defer NAME            Leave this static_ parameter open in the output, for another round of staging.
  --link ARG              A library, object or source file that the first stage needs. The functions of a source
                          file can be unfolded too.
  --static NAME, --dyn NAME   Mark Class::field, function::variable or a global, in code that you cannot edit.
  --scratch NAME          Promise that a global carries nothing from one call to the next, so it may become a local.
  --by-value=auto|always|never   When to stage an entry by value (default: where that gains).
  --directory DIR         Where it runs (default: the directory of the compile command).
  --max-ops N             Limit on second-stage operations.
  --max-variants N        Limit on first-stage states at one point of the program.
  --timeout SECONDS       Limit on running time.

Builds
  --compiler CXX          The compiler whose macros and headers count (default: the build's, else $CXX, else c++).
  -p BUILD_DIR            Take compiler flags from BUILD_DIR/compile_commands.json.
  --flags-from FILE       Take compiler flags from FILE, one on each line.
  -j N                    Translate N files at once (default: one for each core).
  --headers-staged        Do not warn of entries in included headers: another command stages them.
  --specializable         Prepare open entries for a stage::specialize in another file.
  --carry-source          Put the source into the program, for any stage::specialize that turns out to need it.
  --only FILE             With 'compile': replace the entries of this source or header alone. May be repeated.
  --keep-staged           With 'compile': keep the staged files, in OUTPUT.stagecraft/.
  --include-dir           Print the directory that holds <stagecraft/stage.h>.

Other
  -Wno-NAME               Turn off a warning: unstaged, unspecialized, growth, trap, roll or header-entry.
  -Werror, -Werror=NAME   Make all warnings errors, or one. -Wno-error=NAME spares one.
  --time                  Print the time of each phase.
  --verify                Check the IR after each pass.
  --no-effect-predictor   Leave effects to the first stage's guard alone: the same behaviour, staged more slowly.
  --help, --version

Exit status: 0 done, 1 an error in the input or a difference that 'check' found, 2 a wrong command line.
)";
}

}  // namespace stagecraft
