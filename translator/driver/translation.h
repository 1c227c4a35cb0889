// The path from one source file to its second stage.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "translator/driver/layout.h"
#include "translator/driver/linked_sources.h"
#include "translator/driver/options.h"
#include "translator/driver/paused_check.h"
#include "translator/driver/phase_times.h"
#include "translator/driver/precompiled.h"
#include "translator/driver/splice.h"
#include "translator/front_end/front_end.h"

namespace stagecraft {

/// A file whose entries are to be replaced.
struct ChosenFile {
  std::string path;  ///< The source, or a header as EntrySite::file names it.
  std::string name;  ///< For `#line`.
};

class Translation {
 public:
  /// Parses the source and, unless only the two-stage program is wanted, runs its first stage and the passes.
  /// This and the members throw InputError, and add warnings and remarks to `diagnostics`.
  Translation(Compilation compilation, const Options& options, StagingOptions staging, Diagnostics& diagnostics);

  /// What --emit asks for.
  std::string output();

  /// The text of each file with its entries put in, which Clang has checked. The source comes first. May stage again.
  std::vector<std::string> drop_in(const std::vector<ChosenFile>& files);

  StagedEntry staged_entry(std::size_t index, bool marks_forms = false) const;
  /// The C++ of the entries that the file itself defines, in its order.
  std::vector<StagedEntry> staged_entries(const std::string& file, bool marks_forms = false) const;

  const Compilation& compilation() const { return compilation_; }
  const std::vector<LinkedCommand>& linked_commands() const { return linked_commands_; }
  const std::string& source() const { return source_; }
  /// Its module holds the optimized second stage.
  const TwoStageProgram& program() const { return program_; }
  /// The source and every header that it read.
  const std::vector<std::string>& sources() const { return sources_; }
  /// What the first stage read, listed or found missing.
  const std::vector<std::string>& files_read() const { return files_read_; }
  /// What staging by value read, with the headers of the linked sources.
  const std::vector<std::string>& linked_headers() const { return by_value_.files; }
  /// Nothing unless `stage::specialize` may ask for an open entry of this file.
  const std::optional<Precompiled>& precompiled() const { return precompiled_; }
  const PhaseTimes& times() const { return times_; }

  /// Whether the source or one of the user's own headers holds `word`.
  bool mentions(std::string_view word) const;

 private:
  void translate();
  /// Up to the trace of each entry.
  void stage_at_source_level(FrontEnd& front_end);
  bool is_specializable() const;
  /// Stages the selected entries, again and again until the first stage has run to its end.
  void stage_until_settled(FrontEnd& front_end);
  /// Leaves as written the entries that the error belongs to. False if there are none that may be.
  bool leave_out_refused(FrontEnd& front_end, const InputError& error);
  /// Likewise for entries that must be staged, if there are linked sources: staging by value may still meet their
  /// marks.
  bool defer_refused(FrontEnd& front_end, const InputError& error);
  /// What goes wrong when one entry is staged by itself, with or without running its first stage.
  std::optional<InputError> error_of_entry(FrontEnd& front_end, unsigned number, bool runs_it);
  /// Also reports the entries that stay unstaged or refused.
  void stage_by_value(FrontEnd& front_end);
  void leave_out(const OptionalEntry& entry, const Diagnostic& cause);
  /// Stages again without what has made an entry's second stage wrong, or throws the error.
  void recover(const EntrySite& site, const InputError& error);
  /// False if the run has found long loops or effects, so that it has to be done again.
  bool run(FrontEnd& front_end);
  void check_bindings_used() const;
  void explain_stages();
  void warn_of_included_entries();
  /// The first entry whose second stage does not compile, or calls something else than its source did, and the error.
  std::optional<std::pair<EntrySite, InputError>> first_mistaken_entry(const std::string& file,
                                                                       const std::vector<StagedEntry>& plain_entries);
  Bodies bodies_to_check(const std::vector<StagedEntry>& entries) const;

  Compilation compilation_;
  const Options& options_;
  StagingOptions staging_;
  Diagnostics& diagnostics_;
  PhaseTimes times_;
  std::string source_;
  Layout layout_;
  std::vector<LinkedCommand> linked_commands_;
  TwoStageProgram program_;
  std::vector<std::string> sources_;
  std::vector<std::string> files_read_;
  Compilation first_stage_compilation_;
  RunOptions first_stage_options_;
  std::optional<FirstStage> first_stage_;
  std::optional<PausedCheck> paused_check_;
  std::optional<Precompiled> precompiled_;
  std::vector<OptionalEntry> optional_entries_;
  // These go by the numbers of entries.
  std::map<unsigned, Diagnostic> unstaged_;  ///< A warning for each that is left out.
  std::map<unsigned, InputError> refused_;   ///< The error of each that is deferred.
  std::set<unsigned> invalid_by_value_;
  by_value::Outcome by_value_;
};

}  // namespace stagecraft
