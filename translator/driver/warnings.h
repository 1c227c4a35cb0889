// The options that turn a warning off, or into an error.
#pragma once

#include <map>
#include <string_view>

#include "passes/support/diagnostic.h"

namespace stagecraft {

class WarningOptions {
 public:
  /// Takes `-Werror`, `-Werror=NAME`, `-Wno-error=NAME` or `-Wno-NAME`. False for any other word.
  bool read(std::string_view word);

  /// Drops the warnings that are off. Takes out those that are errors, and throws them as an InputError.
  void apply(Diagnostics& diagnostics) const;

 private:
  enum class Level : std::uint8_t { Off, Warning, Error };

  Level level_of(const Diagnostic& diagnostic) const;

  Level usual_ = Level::Warning;
  std::map<std::string_view, Level> levels_;
};

}  // namespace stagecraft
