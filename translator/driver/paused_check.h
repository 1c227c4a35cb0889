// Checks a spliced source without reading its headers again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "translator/driver/splice.h"
#include "translator/front_end/parse.h"
#include "translator/run/snapshot.h"

namespace stagecraft {

/// Which bodies a check reads, beside the generated ones.
enum class Bodies : std::uint8_t { None, OfSource, All };

/// Keeps the front end's parse as it is after the last `#include` before the first entry.
class PausedCheck {
 public:
  /// Reads that far. Keeps a reference to `source`, the text of `file`.
  PausedCheck(Parse& parse, const std::string& file, const std::string& source);

  /// As first_syntax_error(), but false may also mean that it cannot tell.
  bool passes(const std::vector<StagedEntry>& entries, const std::vector<ir::Form>& forms, Bodies bodies);

 private:
  const std::string& source_;
  std::size_t offset_ = 0;
  std::optional<run::Snapshot> snapshot_;
};

}  // namespace stagecraft
