#include "translator/driver/growth.h"

#include <map>

namespace stagecraft {

void warn_of_growth(const TwoStageProgram& program, const StagedEntry& entry, Diagnostics& diagnostics) {
  constexpr std::size_t large = 256'000;
  const std::size_t bytes = entry.code.body.size() + entry.code.helpers.size();
  if (bytes <= large) return;
  std::map<ir::PlaceId, std::size_t> lines_from;
  for (const ir::PlaceId place : entry.code.lines) ++lines_from[place];

  const Expansion* largest = nullptr;
  std::size_t most = 0;
  for (const Expansion& expansion : program.expansions) {
    std::size_t lines = 0;
    for (const auto& [id, count] : lines_from) {
      const Place& from = program.module.places[id];
      if (from.file == expansion.first.file && expansion.first.line <= from.line && from.line <= expansion.last_line)
        lines += count;
    }
    // A loop says more than the helper that holds little else.
    if (expansion.place == expansion.first) lines *= 2;
    if (lines > most) largest = &expansion;
    most = std::max(most, lines);
  }
  const ir::Function& function = program.module.functions[entry.function];
  const std::string size = "the entry '" + function.name + "' has grown to " + std::to_string(bytes / 1000) + " kB";
  diagnostics.push_back(
      largest == nullptr ? Diagnostic{Severity::Warning, program.module.places[function.place], size}
                         : Diagnostic{Severity::Warning, largest->place,
                                      size + ", mostly by " + largest->name + "; make what drives it dyn to keep it"});
  diagnostics.back().name = warning::growth;
}

}  // namespace stagecraft
