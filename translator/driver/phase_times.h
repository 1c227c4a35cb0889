// The time that each phase of a translation takes, for --time.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace stagecraft {

class PhaseTimes {
 public:
  /// Gives `phase` the time since the last phase ended.
  void end(const std::string& phase);

  /// Gives `phase` a part of that time, and leaves the rest to the next one.
  void end_after(const std::string& phase, double seconds);

  /// A line such as "time: parse 0.120 s" for each phase.
  std::string text() const;

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_end_ = Clock::now();
  std::vector<std::pair<std::string, double>> seconds_;
};

}  // namespace stagecraft
