// What the front end makes of a source file.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "passes/ir/ir.h"
#include "passes/support/diagnostic.h"

namespace stagecraft {

/// Where an entry stands in the source. Offsets count bytes from the start of `file`.
struct EntrySite {
  std::string file;
  std::size_t declaration_begin = 0;  ///< Before `extern "C"`, STAGED and attributes.
  std::size_t body_begin = 0;         ///< At the opening brace.
  std::size_t body_end = 0;           ///< After the closing brace.
  bool is_member = false;
  bool is_in_class = false;             ///< Defined inside its class.
  bool is_bound = false;                ///< An open entry: `declaration` is that of the overload that --bind adds.
  std::vector<std::string> namespaces;  ///< Around it, outermost first.
  std::string declaration;              ///< Without the body, for --header.
};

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

struct TwoStageProgram {
  /// Includes the source by its bare file name, so it is compiled as if it stood beside the source.
  std::string text;
  /// lines[i] is where line i + 1 of the text came from. Its `line` is 0 for text that came from nowhere.
  std::vector<Place> lines;
  std::vector<FirstStageVariable> variables;
  /// The types, the forms, and for each entry a function with its signature and no blocks.
  ir::Module module;
  std::vector<EntrySite> entries;  ///< Parallel to module.functions.
  std::vector<OpenEntry> open_entries;
  std::set<std::string> reserved_names;
  std::vector<StageRemark> remarks;
};

}  // namespace stagecraft
