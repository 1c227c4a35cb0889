#include "translator/driver/warnings.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace stagecraft {

bool WarningOptions::read(std::string_view word) {
  llvm::StringRef rest = word;
  if (rest == "-Werror") {
    usual_ = Level::Error;
    return true;
  }
  const Level level = rest.consume_front("-Werror=")      ? Level::Error
                      : rest.consume_front("-Wno-error=") ? Level::Warning
                                                          : Level::Off;
  if (level == Level::Off && !rest.consume_front("-Wno-")) return false;
  const auto* const name = llvm::find(warning::all, std::string_view(rest));
  if (name != std::end(warning::all)) levels_[*name] = level;
  return name != std::end(warning::all);
}

WarningOptions::Level WarningOptions::level_of(const Diagnostic& diagnostic) const {
  if (diagnostic.severity != Severity::Warning) return Level::Warning;
  const auto found = levels_.find(diagnostic.name);
  return found != levels_.end() ? found->second : usual_;
}

void WarningOptions::apply(Diagnostics& diagnostics) const {
  Diagnostics errors;
  for (const Diagnostic& diagnostic : diagnostics)
    if (level_of(diagnostic) == Level::Error) errors.emplace_back(diagnostic).severity = Severity::Error;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) { return level_of(diagnostic) != Level::Warning; });
  if (!errors.empty()) throw InputError(std::move(errors));
}

}  // namespace stagecraft
