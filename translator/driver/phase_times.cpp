#include "translator/driver/phase_times.h"

#include <llvm/Support/FormatVariadic.h>

#include <algorithm>

namespace stagecraft {

void PhaseTimes::end(const std::string& phase) {
  end_after(phase, std::chrono::duration<double>(Clock::now() - last_end_).count());
}

void PhaseTimes::end_after(const std::string& phase, double seconds) {
  last_end_ += std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  const auto known =
      std::find_if(seconds_.begin(), seconds_.end(), [&](const auto& row) { return row.first == phase; });
  (known == seconds_.end() ? seconds_.emplace_back(phase, 0) : *known).second += seconds;
}

std::string PhaseTimes::text() const {
  std::string lines;
  for (const auto& [phase, seconds] : seconds_) lines += llvm::formatv("time: {0} {1:f3} s\n", phase, seconds);
  return lines;
}

}  // namespace stagecraft
