// Parses a source file, infers its binding times, and prints the explicit two-stage program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "translator/front_end/two_stage_program.h"

namespace stagecraft {

/// One source file, and how to compile it.
struct Compilation {
  std::string file;
  /// For Clang's driver, without the compiler's name, the file and any output. They hold the language standard, the
  /// resource directory and our own include directory, and their paths hold from the current directory.
  std::vector<std::string> flags;
  bool is_foreign = false;              ///< The build is for another kind of machine than this one.
  bool is_for_gcc = false;              ///< Its compiler is not Clang.
  bool has_float_vectors_only = false;  ///< As 32-bit NEON. A library's sums of floats may have another order there.
  /// The build's compiler, with the flags that bear on meaning.
  std::vector<std::string> own_command = {};
  /// The `static_` parameters of open entries that are run-time values now, and `static_` again in the output.
  std::set<std::string> deferred = {};
};

/// Gives what `__PRETTY_FUNCTION__` is in the function with this symbol, which is defined at this place.
using PrettyNames = std::function<std::optional<std::string>(const std::string& symbol, const Place& place)>;

/// An entry that may stay as it is written, since nothing in it asks for build time.
struct OptionalEntry {
  unsigned number = 0;  ///< See EntrySite.
  std::string name;
  Place place;
  unsigned last_line = 0;
};

/// The results that the front end can print. See docs/front-end.md.
enum class Phase : std::uint8_t { Tree, Effects, Pointers, Stages, Calls, Crossings };

struct StagingOptions {
  bool self_contained = false;  ///< For --emit=c: the user's helpers become second-stage functions.
  bool is_loaded = false;       ///< That C joins the running program, so it may have no constants or order of its own.
  /// The numbers of loops that a run found too long to unroll, and of loops and calls that it found `over_budget`.
  std::set<unsigned> long_loops = {};
  std::set<std::string> bound_names = {};  ///< The `static_` parameters that --bind gives values for.
  std::string only_entry = {};             ///< If not empty, the OpenEntry::name of the one entry to stage.
  bool is_algebraic = false;               ///< --fp=algebraic
  bool predicts_effects = true;            ///< Without it, only the guard finds the effects inside calls.
  /// The numbers of the entries whose helpers' text would mean something else there, and so stay calls.
  std::set<unsigned> keeps_helpers = {};
  std::set<unsigned> left_out = {};  ///< Those of the entries that are not to be staged.
  PrettyNames pretty_names = {};     ///< Empty if Clang's own serve.
};

class Parse;

class FrontEnd {
 public:
  /// Parses the plain build. Throws InputError if it does not compile. `begin` may read the first part itself.
  explicit FrontEnd(const Compilation& compilation, const std::function<void(Parse&)>& begin = {});
  ~FrontEnd();

  Parse& parse();

  /// The source and every header that it read.
  std::vector<std::string> dependencies() const;

  /// Throws InputError for what cannot be staged. May be called again with other options.
  TwoStageProgram stage(const StagingOptions& options);
  /// The result of one phase as text, also for a program that stage() refuses.
  std::string dump(Phase phase, const StagingOptions& options);
  /// Those that the latest options have selected.
  std::vector<OptionalEntry> optional_entries(const StagingOptions& options) const;
  unsigned entry_count() const;

  /// Takes what the guard stopped in a run of the latest program. The next one leaves that to the second stage.
  void learn(const std::vector<ObservedEffect>& effects);

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace stagecraft
