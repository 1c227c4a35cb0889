// Parses a source file, infers its binding times, and prints the explicit two-stage program.
#pragma once

#include <memory>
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
};

struct StagingOptions {
  bool self_contained = false;             ///< For --emit=c: the user's helpers become second-stage functions.
  std::set<unsigned> long_loops = {};      ///< Loops that a run of the first stage found too long to unroll.
  std::set<std::string> bound_names = {};  ///< The `static_` parameters that --bind gives values for.
  std::string only_entry = {};             ///< If not empty, the OpenEntry::name of the one entry to stage.
};

class FrontEnd {
 public:
  /// Parses the plain build. Throws InputError if it does not compile.
  explicit FrontEnd(const Compilation& compilation);
  ~FrontEnd();

  /// The source and every header that it read.
  std::vector<std::string> dependencies() const;

  /// Throws InputError for what cannot be staged. May be called again with other options.
  TwoStageProgram stage(const StagingOptions& options);

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace stagecraft
