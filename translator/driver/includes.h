// What the preprocessor alone can tell of a source: which file includes which, and where STAGED is used.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "passes/support/diagnostic.h"
#include "translator/front_end/front_end.h"

namespace stagecraft {

/// An `#include`, even one that a guard makes empty, or a `__has_include` that finds its file.
struct Inclusion {
  std::filesystem::path includer;  ///< Canonical. Empty for `-include`.
  std::filesystem::path included;  ///< Canonical.
  std::size_t begin = 0;           ///< Of the operand, in the includer.
  std::size_t end = 0;
  std::string spelling;           ///< Without its quotes or brackets.
  std::string name;               ///< What `__FILE__` is in the included file.
  bool depends_on_place = false;  ///< It might find another file if the includer stood elsewhere.
  bool is_test = false;
  bool is_system = false;
};

struct IncludeSurvey {
  std::vector<Inclusion> inclusions;
  std::set<std::filesystem::path> marked;  ///< Canonical: the files that use STAGED.
  std::set<Place> skipped;                 ///< In the user's files, where a condition has left text out.
  std::set<std::string> absent;            ///< Would be found, or found first, if they were there.
};

/// `texts` stand in for the files that they are listed under. Throws InputError.
IncludeSurvey survey_includes(const Compilation& compilation,
                              const std::map<std::filesystem::path, std::string>& texts = {});

}  // namespace stagecraft
