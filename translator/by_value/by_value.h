// The second way to stage an entry: by value, over the plain build's LLVM IR. See docs/by-value.md.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "passes/pipeline.h"
#include "translator/by_value/outside_marks.h"
#include "translator/front_end/front_end.h"

namespace stagecraft::by_value {

enum class When : std::uint8_t {
  Auto,    ///< Where the source-level result shows signs of lost gain, and then only if it gains.
  Always,  ///< Wherever it can be done.
  Never,
};

struct Request {
  const Compilation& compilation;
  Parse& source;  ///< As the front end has read it. Afterwards it is of no more use.
  const PassOptions& passes;
  When when = When::Auto;
  std::vector<Compilation> linked_sources = {};  ///< Their flags name the language.
  OutsideMarks marks = {};
  bool must_match_marks = true;
  bool is_for_c = false;             ///< The second stage must be expressible in C.
  std::string bound_values = {};     ///< In the form of <stagecraft/specialize/values.h>.
  std::set<unsigned> excluded = {};  ///< The numbers of entries whose result by value has failed validation.
  /// Those among the entries that are left out whose marks could not be met at source level.
  std::set<unsigned> refused = {};
};

/// An entry that falls back jumps to this label, which must stand before its body as that is written.
inline constexpr const char* as_written_label = "as_written";

struct Outcome {
  std::set<unsigned> falling_back;    ///< The numbers of those entries.
  std::set<unsigned> staged;          ///< The numbers of the entries that have a new second stage.
  std::vector<std::string> files;     ///< All that were read.
  std::map<unsigned, Note> refusals;  ///< For a refused entry, why staging by value has failed too.
};

/// Needs a module that is optimized, and leaves it so. An entry that is staged by value gets a new function there, and
/// if it was left out, moves to `program.entries`. Adds remarks and the warning `unspecialized`. Throws InputError only
/// for an outside mark that matches nothing, or that cannot be met.
Outcome stage_by_value(const Request& request, TwoStageProgram& program, Diagnostics& diagnostics);

}  // namespace stagecraft::by_value
