// An open entry whose first stage is compiled with the program, so that `specialize` needs neither source nor headers.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "translator/driver/options.h"
#include "translator/run/first_stage.h"

namespace stagecraft {

struct PrecompiledEntry {
  std::vector<std::string> flags;                      ///< For its second stages, which are C.
  std::map<std::set<unsigned>, CompiledStage> stages;  ///< By StagingOptions::long_loops.
};

struct Precompiled {
  std::map<std::string, PrecompiledEntry> entries = {};  ///< By OpenEntry::name.
  std::string need_of_source = {};  ///< Why some values may call for staging it anew, if they may. A prediction.
};

/// `first_stage` goes with `front_end`. An entry that cannot be precompiled is left out, and needs the source.
Precompiled precompile(const std::vector<OpenEntry>& entries, FrontEnd& front_end, FirstStage& first_stage,
                       const Compilation& compilation, const Options& options, const StagingOptions& staging);

struct QuickOutcome {
  std::optional<Note> obstacle = {};  ///< Why there is no second stage.
  bool has_read_files = false;
  ir::Module module = {};
  std::string c_text = {};
};

/// Runs the first stage on the offered values. `has_source` says that staging by value is at hand. Throws InputError if
/// the first stage fails.
QuickOutcome stage_precompiled(const PrecompiledEntry& entry, const Options& options, bool has_source);

}  // namespace stagecraft
