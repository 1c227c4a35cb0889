// A copy of this process that stays as it was, with all that Clang had read by then, and does work on request.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>

namespace stagecraft::run {

/// Each request is served by a further copy, so none sees what another has changed. No other thread may be running.
class Snapshot {
 public:
  using Service = std::function<std::string(std::string_view request)>;

  /// `prepare` runs once in the copy, while this process goes on. What it refers to lasts as long as the copy does.
  explicit Snapshot(const std::function<Service()>& prepare);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  /// Throws what the service threw. If a signal has ended that, it ends this process too.
  std::string ask(std::string_view request);

 private:
  pid_t server_ = 0;
  int socket_ = -1;
};

}  // namespace stagecraft::run
