// The command line.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "passes/pipeline.h"
#include "translator/by_value/by_value.h"
#include "translator/driver/warnings.h"
#include "translator/front_end/front_end.h"
#include "translator/plugins/plugins.h"
#include "translator/run/first_stage.h"

namespace stagecraft {

enum class Command : std::uint8_t {
  Translate,
  Run,
  Check,
  Compile,
  Opt,
  ListPasses,
  ServeSpecialize,
  Help,
  Version,
  IncludeDirectory
};
enum class Emit : std::uint8_t { Cpp, Stage1, Ir, Cfg, C, Cuda, Added };

/// Whether the output stands without the source, so that the user's helpers have to become part of it.
inline bool is_standalone(Emit emit) { return emit == Emit::C || emit == Emit::Cuda || emit == Emit::Added; }

struct Binding {
  std::string json;
  std::string file;  ///< Where it came from, if not from the command line.
};

struct Options {
  Command command = Command::Translate;
  std::vector<std::string> inputs;
  std::string output;           ///< Empty for standard output.
  std::string build_directory;  ///< -p
  unsigned jobs = 0;            ///< 0 for one on each core.
  Emit emit = Emit::Cpp;
  plugins::BackEnd back_end;                           ///< For Emit::Added.
  std::vector<std::string> plugins;                    ///< The absolute paths of --load.
  std::optional<std::vector<std::string>> pass_names;  ///< --passes
  std::optional<Phase> dump;                           ///< Takes the place of the two-stage program.
  PassOptions passes;
  RunOptions first_stage;
  by_value::When by_value = by_value::When::Auto;
  by_value::OutsideMarks marks;
  WarningOptions warnings;
  std::map<std::string, Binding> bindings;  ///< By parameter name.
  std::set<std::string> deferred;           ///< --defer
  std::string header;
  std::string depfile;
  std::string report;
  bool line_marks = false;
  bool headers_staged = false;  ///< Entries in included headers are staged by another command.
  bool is_batch = false;        ///< Several files are staged, so a --bind need not apply to each.
  bool specializable = false;   ///< Prepares open entries for `stage::specialize`, wherever that is called.
  bool carries_source = false;  ///< Even where no open entry seems to need it.
  bool print_times = false;
  bool predicts_effects = true;  ///< If not, the first stage's guard alone finds effects.
  std::string compiler;
  std::vector<std::string> compiler_flags;     ///< For `compile`, the whole of the compiler's command.
  std::vector<std::string> only;               ///< For `compile`: if any, the files whose entries are replaced.
  bool keeps_staged = false;                   ///< For `compile`.
  std::vector<std::string> other_inputs;       ///< The absolute paths of the files that options were read from.
  std::vector<std::string> translation_words;  ///< The command line, but for -j, which does not bear on the output.
};

/// A wrong command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Takes the arguments after the program's name. Throws UsageError.
Options parse_command_line(std::span<const std::string> arguments);

const char* help_text();

}  // namespace stagecraft
