// The traces of earlier runs, so that a first stage which has not changed is not run again.
#pragma once

#include <string>
#include <string_view>

#include "translator/run/first_stage.h"

namespace stagecraft::run {

/// A cache that cannot be read or written only costs time, so neither is an error.
class KnownRun {
 public:
  /// Stands for every run of the code and data in this object file. Its line tables do not count.
  KnownRun(const std::string& object, const Compilation& compilation, const RunOptions& options);

  /// Empty if there is none.
  std::string recall() const;
  /// For a run that has read and done nothing outside its own memory.
  void remember(std::string_view trace, double seconds) const;

 private:
  std::string key_;  ///< Empty if other code is linked in.
  std::string library_directory_;
};

}  // namespace stagecraft::run
