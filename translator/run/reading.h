// The source as the first stage has to see it, and then the two-stage program.
#pragma once

#include <memory>
#include <set>

#include "translator/front_end/parse.h"
#include "translator/run/source_map.h"

namespace stagecraft::run {

/// Whether these flags leave the first stage nothing to change in how a source is read.
bool suits_first_stage(const Compilation& compilation);

class Reading {
 public:
  /// Reads the source, unless `done` has read it with the same flags. That is then of no other use.
  Reading(const Compilation& compilation, Parse* done);
  ~Reading();

  /// May be called once. Throws InputError, at the user's line, if the source or the program does not compile.
  Parse& read_program(SourceMap& sources);
  /// The same for what has gone wrong since.
  void require_no_errors(const SourceMap& sources) const;

  const Compilation& compilation() const { return compilation_; }

 private:
  class FirstError;

  void read_source();
  /// False if no more functions have turned out to compile only for the target.
  bool leave_out_failed();

  const Compilation& compilation_;
  std::unique_ptr<FirstError> errors_;
  std::unique_ptr<Parse> own_;
  Parse* parse_;
  std::set<Place> left_out_;  ///< Where those stand. A call of one is an effect.
};

}  // namespace stagecraft::run
