// Runs each translation in a process of its own, so that neither a crash nor Ctrl-C leaves anything behind.
#pragma once

#include <csignal>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "translator/driver/files.h"

namespace stagecraft {

enum ExitStatus : std::uint8_t { exit_done = 0, exit_bad_input = 1, exit_bad_usage = 2, exit_internal_error = 70 };

/// Makes a closed standard stream, and the limit on file sizes, end in ordinary errors. Comes before any file is
/// opened.
void prepare_process();

/// Replaces this process.
[[noreturn]] void become_program(const std::vector<std::string>& command);

/// Runs `work`, and turns what it throws into diagnostics and an exit status.
int report_failures(const std::function<int()>& work);

struct Task {
  std::string name;  ///< The file that it works on.
  std::function<void()> work;
};

/// The standard streams of a program that is run to be compared.
struct Capture {
  std::filesystem::path input;  ///< Reaches the program through a pipe.
  bool records_input = false;   ///< The pipe carries our own standard input, and `input` gets a copy.
  std::filesystem::path output;
  std::filesystem::path errors;
};

/// Thrown when a signal asks the tool to stop, after the workers have gone.
struct Interrupted {
  int signal;
};

/// While one lives, the signals that stop the tool are held until it waits.
class Workers {
 public:
  Workers();
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  /// The workers have this as their TMPDIR.
  const std::filesystem::path& scratch() const { return scratch_.path(); }

  /// Runs up to `limit` tasks at once, each on a large stack. Returns their exit statuses. The messages of one task
  /// are printed together, and a terminal shows the progress.
  std::vector<int> run(const std::vector<Task>& tasks, unsigned limit);

  /// Runs a program with the terminal, and returns its status as a shell would give it.
  int run_in_foreground(const std::vector<std::string>& command);

  /// Returns the status that `waitpid` gives. If we are stopped, so is all that the compiler has started.
  int run_compiler(const std::vector<std::string>& command);

  /// Runs a program on these files, and returns the status that `waitpid` gives.
  int run_captured(const std::vector<std::string>& command, const Capture& capture);

 private:
  /// Blocks the signals for as long as it lives.
  struct HeldSignals {
    HeldSignals();
    ~HeldSignals();
    sigset_t held{};
    sigset_t previous{};
  };
  struct Ended {
    pid_t process;
    int status;
  };

  pid_t start(const Task& task, const std::filesystem::path& log);
  Ended wait_for_one();

  HeldSignals signals_;  // Outlives the directory.
  ScratchDirectory scratch_;
  std::vector<pid_t> children_;
};

/// Runs the tasks in workers, `limit` at once or one on each core for 0. Returns the worst exit status.
int run_batch(const std::vector<Task>& tasks, unsigned limit);

}  // namespace stagecraft
