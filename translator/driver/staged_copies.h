// Stages a source and the entries of its headers into copies, which a compiler reads as if they were the originals.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "translator/driver/build_command.h"
#include "translator/driver/includes.h"
#include "translator/driver/options.h"

namespace stagecraft {

struct StagedCopies {
  struct Copy {
    std::string path;
    std::string original;  ///< As the compiler would have named it.
  };
  std::vector<Copy> files;                    ///< The source first. None if it has no entry.
  std::map<std::string, std::string> forced;  ///< For a name that `-include` has, the copy that takes its place.
  std::vector<std::string> prerequisites;     ///< All that the copies depend on, but for system headers.
  bool is_for_clang = false;

  /// These two carry it from a worker to the process that started that.
  std::vector<std::string> to_record() const;
  static StagedCopies from_record(const std::vector<std::string>& fields);
};

/// A copy includes an original that has a relative name by this path and that name. No other path begins so.
std::string directory_anchor();

/// Writes the copies under `directory`, each in a directory of its own and under its own name. `survey` is that of the
/// compilation. Prints the diagnostics. Throws InputError.
StagedCopies make_staged_copies(const Compilation& compilation, const BuildCommand& command,
                                const IncludeSurvey& survey, Options options, const std::filesystem::path& directory);

}  // namespace stagecraft
