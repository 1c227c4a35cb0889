// The making of one second stage, which is done once however many threads wait for it.
#pragma once

#include <stagecraft/specialize/specialize.h>
#include <unistd.h>

#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

namespace stage::specializing {

/// Says why the general body has to serve, where that is no error.
struct NotSpecialized : std::runtime_error {
  using runtime_error::runtime_error;
};

class Job final : public Progress {
 public:
  explicit Job(std::function<AnyFunction()> work) : work_(std::move(work)) {}
  ~Job() = default;

  /// Has another thread finish the job, and keeps it until the program ends.
  static Progress* start(const std::shared_ptr<Job>& job) {
    // Never destroyed, since a thread or a static object may use it while the program ends.
    static auto* const background = new Background;
    const std::lock_guard lock(background->listing);
    if (!background->jobs.insert(job).second) return job.get();
    try {
      // One at a time, which leaves the other cores to the program.
      std::thread([&job = *job] {
        const std::lock_guard turn(background->turn);
        job.finish();
      }).detach();
    } catch (const std::system_error&) {
      job->finish();
    }
    return job.get();
  }

  /// Whether a fork has cut it off from the thread that was doing it.
  bool is_orphan() const { return function() == nullptr && ::getpid() != process_; }

  /// Whoever comes first does the work.
  void finish() override {
    if (::getpid() != process_) {
      const char* const why = "stagecraft: the program forked before this was specialized";
      if (is_orphan() && failure() == nullptr) __atomic_store_n(&failure_, why, __ATOMIC_RELEASE);
      return;
    }
    const std::lock_guard lock(mutex_);
    if (work_ == nullptr) return;
    try {
      __atomic_store_n(&function_, std::exchange(work_, nullptr)(), __ATOMIC_RELEASE);
    } catch (const NotSpecialized& reason) {
      is_harmless_ = true;
      fail(reason);
    } catch (const std::exception& error) {
      fail(error);
    }
  }

  /// For a job that is finished. Null stands for the general body.
  AnyFunction result() const {
    if (failure() != nullptr && !is_harmless_) throw std::runtime_error(failure());
    return function();
  }

 private:
  void fail(const std::exception& error) {
    message_ = error.what();
    __atomic_store_n(&failure_, message_.c_str(), __ATOMIC_RELEASE);
  }

  struct Background {
    std::mutex listing;
    std::set<std::shared_ptr<Job>> jobs;
    std::mutex turn;
  };

  std::mutex mutex_;
  std::function<AnyFunction()> work_;
  std::string message_;
  bool is_harmless_ = false;
  ::pid_t process_ = ::getpid();
};

}  // namespace stage::specializing
