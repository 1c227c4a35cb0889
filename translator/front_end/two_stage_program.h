// What the front end makes of a source file.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include <map>
#include <optional>
#include "passes/ir/ir.h"
#include "passes/support/diagnostic.h"
#include "runtime/engine/protocol.h"

namespace stagecraft {

/// A declaration that a compiler warns of if the generated code does not name it, since nothing else does.
struct SpareName {
  std::string name;
  std::string file;
  std::size_t offset = 0;  ///< Where the attribute goes that keeps the compiler quiet.
  std::string attribute;
  bool is_overloaded = false;  ///< Its name in generated code may mean another.
};

/// An instance on a type that its template cannot name. A later class is declared early for its condition, and a
/// lambda's type is left open. Either serves only in the file that makes all instances.
struct LooseInstance {
  unsigned rivals = 0;  ///< All instances of the template, with this one.
  unsigned open_arguments = 0;
  std::set<std::string> declarations = {};  ///< For the top of the file.
  /// How the second stage spells each such type, and how the template's body does.
  std::map<std::string, std::string> spellings = {};
};

/// Where an entry stands in the source. Offsets count bytes from the start of `file`.
struct EntrySite {
  unsigned number = 0;  ///< Among the entries of the source and its headers, in their order.
  std::string symbol;   ///< As the linker knows it.
  std::string file;
  std::size_t declaration_begin = 0;  ///< Before `extern "C"`, STAGED and attributes.
  std::size_t body_begin = 0;         ///< At the opening brace.
  std::size_t body_end = 0;           ///< After the closing brace.
  bool is_member = false;
  std::string condition;     ///< Of a template's instance: what tells it from the others, for `if constexpr`.
  std::string prologue;      ///< Gives a name to each element of a pack of parameters.
  std::string instantiated;  ///< A template's variable that would not be initialized without the body as it is written.
  std::optional<LooseInstance> loose;
  bool is_constexpr = false;
  bool is_in_class = false;             ///< Defined inside its class.
  bool is_bound = false;                ///< An open entry: `declaration` is that of the overload that --bind adds.
  std::vector<std::string> namespaces;  ///< Around it, outermost first.
  std::string declaration;              ///< Without the body, for --header.
  std::set<std::string> macros;         ///< Defined there, and able to capture a name in generated code.
  std::set<std::string> members;        ///< The data members that its body sees.
  unsigned counter_uses = 0;            ///< How often the body expands `__COUNTER__`.
  std::set<std::string> silenced;       ///< The pragmas that turn off a warning in its body, or in a helper's.
  std::set<std::string> silenced_afterwards;  ///< Those of them that still hold where the body ends.
};

inline bool are_instances_of_one_template(const EntrySite& a, const EntrySite& b) {
  return a.file == b.file && a.body_begin == b.body_begin;
}

/// An entry with `static_` parameters that `stage::specialize` can name: no member, and not overloaded.
struct OpenEntry {
  std::string name;                       ///< Qualified, as code at the end of the file would write it.
  std::vector<std::string> static_names;  ///< For each parameter: its name if it is `static_`, and otherwise empty.
};

/// A variable of the first stage that may keep paths apart, for the errors that name one.
struct FirstStageVariable {
  std::string name;          ///< In the source.
  std::string printed_name;  ///< In the two-stage program.
  unsigned line = 0;         ///< Of its declaration in the two-stage program.
  Place place;
  std::vector<FixIt> to_dyn;  ///< Makes it a second-stage variable.
};

enum class Stage : std::uint8_t { First, Mixed, Second };

/// A stretch of source with its stage, and why.
struct StageRemark {
  Place place;
  unsigned length = 0;
  Stage stage = Stage::First;
  std::string message;
};

using Licence = stage::engine::protocol::Licence;
using stage::engine::protocol::over_budget;

/// The columns that stand for the destructors of a line's temporaries, and for that of its variable.
inline constexpr unsigned temporary_column = 0;
inline constexpr unsigned variable_column = 0xFFFF;

/// Columns of one line of the two-stage program, where a `static_` lets the first stage have effects.
struct LicensedSpan {
  unsigned line = 0;
  unsigned begin = 0;
  unsigned end = 0;
  Licence licence = Licence::None;
};

/// What the guard has kept a first stage from doing.
struct ObservedEffect {
  struct Frame {
    Place place;
    unsigned line = 0;  ///< In the two-stage program, or 0 in the user's own code.
    unsigned column = 0;
  };
  std::string what;  ///< As a predicate: "calls 'isatty'".
  Licence needs = Licence::Promise;
  std::string global;             ///< The symbol of the one whose initializer was running, if any.
  std::vector<Frame> route = {};  ///< Innermost first, without the libraries' frames.
};

/// An unrolled loop or an unfolded call, for the warning that names what made an entry large.
struct Expansion {
  Place place;
  Place first;  ///< Of the lines that it copies.
  unsigned last_line = 0;
  std::string name;
};

/// Something that the user's code takes from the platform: the format of a number, or the value of a constant.
struct Measure {
  enum class Of : std::uint8_t { Format, Layout, Value };

  Place place;
  Of of = Of::Format;
  std::string outcome;

  friend auto operator<=>(const Measure&, const Measure&) = default;
};

struct TwoStageProgram {
  /// Includes the source by its bare file name, so it is compiled as if it stood beside the source.
  std::string text;
  /// lines[i] is where line i + 1 of the text came from. Its `line` is 0 for text that came from nowhere.
  std::vector<Place> lines;
  std::vector<FirstStageVariable> variables;
  std::set<Measure> measures;  ///< Of all that the entries reach, if the target is another machine.

  std::set<unsigned> watched_loops;  ///< All that a run may add to StagingOptions::long_loops.

  std::set<std::string> callees;  ///< All that the entries reach: see callee_identity(). Empty if unknown.

  // For the guard. Globals go by their symbols.
  std::vector<LicensedSpan> licences;
  std::set<std::string> promised_globals;  ///< Those that are `static_`.
  std::set<std::string> unsteady_globals;  ///< Constants whose initializers have turned out to have effects.
  std::set<unsigned> tried_lines;  ///< In a `try`. An exception that gets past it is thrown at run time instead.
  /// The types, the forms, and for each entry a function with its signature and no blocks.
  ir::Module module;
  std::vector<EntrySite> entries;   ///< Parallel to module.functions.
  std::vector<EntrySite> left_out;  ///< The closed entries that stay as they are written.
  std::vector<OpenEntry> open_entries;
  std::set<std::string> reserved_names;
  bool names_its_place = false;  ///< The user's code expands `__FILE__` or `__LINE__`, as `assert` does.
  std::vector<SpareName> spare_names;
  std::set<std::string> headers;  ///< Standard ones that the forms need, and the source may lack.
  std::vector<StageRemark> remarks;
  std::vector<Expansion> expansions;
};

}  // namespace stagecraft
