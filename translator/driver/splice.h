// Puts second stages into the source. Every byte outside the entries' bodies is kept.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "passes/pipeline.h"
#include "translator/driver/layout.h"
#include "translator/front_end/two_stage_program.h"

namespace stagecraft {

struct StagedEntry {
  std::size_t function = 0;  ///< Indexes Module::functions.
  EntrySite site;
  EmittedEntry code;
  std::vector<SpareName> unused = {};  ///< Declarations in its file that nothing names any more.
  std::string before_source = {};      ///< If not empty, this follows the new body, and then the old one does.
};

/// The effect of a `#line` in the source.
struct LineDirective {
  unsigned line = 0;    ///< The line after it,
  unsigned number = 0;  ///< and the number that it gives that line.
  std::string file;     ///< Empty for the file's own name.
};

/// How the text after generated code is numbered.
struct Renumbering {
  bool keep_lines = false;                     ///< `#line` gives it the numbers that it has in the source.
  std::string file = {};                       ///< If not empty, `#line` gives it this file name too.
  std::vector<LineDirective> directives = {};  ///< The source's own, which override both.
  bool is_for_gcc = false;
};

struct SplicedSource {
  std::string text;
  // For each entry, offsets in `text`.
  std::vector<std::size_t> entry_begins;  ///< Not after its declaration or its helpers.
  std::vector<std::size_t> entry_ends;    ///< After its generated code.
};

/// As splice(), with the generated lines as they are, and every other line at its own number. What belongs at
/// the top comes no earlier than `top`.
SplicedSource splice_without_layout(std::string_view source, const std::vector<StagedEntry>& entries,
                                    std::size_t top = 0);

/// `entries` are in the order of the source. Generated lines end as the source's first line does.
SplicedSource splice(std::string_view source, const std::vector<StagedEntry>& entries, const Layout& layout,
                     const Renumbering& renumbering);

}  // namespace stagecraft
