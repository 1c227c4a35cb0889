#include "translator/driver/workers.h"

#include <fcntl.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <map>

#include "translator/driver/options.h"
#include "translator/driver/render.h"
#include "translator/launcher/compiler_command.h"
#include "translator/run/process.h"

namespace stagecraft {
namespace {

constexpr int shell_signal_base = 128;

void print_error(const std::string& file, const std::string& message) {
  print_diagnostics({{Severity::Error, {file}, message}});
}

pid_t fork_child(const sigset_t& mask) {
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    sigprocmask(SIG_SETMASK, &mask, nullptr);
  }
  return child;
}

void redirect(int descriptor, const char* path, int mode) {
  const int opened = open(path, mode, S_IRUSR | S_IWUSR);
  dup2(opened, descriptor);
  close(opened);
}

/// While SIGXFSZ is blocked, a write past the limit fails as one to a full disk does.
void hold_file_size_signal(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigprocmask(how, &signals, nullptr);
}

void feed(const Capture& capture, int pipe) {
  const int mode = capture.records_input ? O_WRONLY | O_TRUNC : O_RDONLY;
  const int file = open(capture.input.c_str(), mode);
  std::array<char, PIPE_BUF> piece{};
  for (ssize_t size = 0; (size = read(capture.records_input ? STDIN_FILENO : file, piece.data(), piece.size())) > 0;)
    if ((capture.records_input && write(file, piece.data(), size) != size) || write(pipe, piece.data(), size) != size)
      return;
}

/// With less, Clang fails in ways that it cannot report.
void require_address_space() {
  constexpr rlim_t least = rlim_t{1} << 29;
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < least)
    throw InputError({}, "'ulimit -v' leaves too little memory to stage anything; allow 2 GiB");
}

int exit_status_of(const Task& task, int status) {
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  if (WTERMSIG(status) == SIGPIPE) return exit_bad_input;  // The reader of the output has gone.
  print_error(task.name, std::string("internal error: the translator was stopped: ") + strsignal(WTERMSIG(status)));
  return exit_internal_error;
}

}  // namespace

void prepare_process() {
  // Otherwise the next file to be opened would take the stream's place. Writing to a closed output must still fail.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  hold_file_size_signal(SIG_BLOCK);
  mallopt(M_TOP_PAD, 16 << 20);  // Or Clang spends some of its time on growing the heap.
}

void become_program(const std::vector<std::string>& command) {
  hold_file_size_signal(SIG_UNBLOCK);
  launcher::become(command);
}

int report_failures(const std::function<int()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    print_diagnostics(error.errors());
    return exit_bad_input;
  } catch (const UsageError& error) {
    print_error("", std::string(error.what()) + " (see --help)");
    return exit_bad_usage;
  } catch (const std::filesystem::filesystem_error& error) {
    const std::string path = error.path1().empty() ? "the current directory" : "'" + error.path1().string() + "'";
    const std::string other = error.path2().empty() ? "" : " or '" + error.path2().string() + "'";
    print_error("", "cannot use " + path + other + ": " + error.code().message());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    print_error("", "out of memory");
    return exit_bad_input;
  } catch (const std::system_error& error) {
    print_error("", error.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    print_error("", std::string("internal error: ") + error.what());
    return exit_internal_error;
  }
}

Workers::HeldSignals::HeldSignals() {
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held, signal);
  }
  std::signal(SIGCHLD, SIG_DFL);
  sigaddset(&held, SIGCHLD);
  sigprocmask(SIG_BLOCK, &held, &previous);
}

Workers::HeldSignals::~HeldSignals() { sigprocmask(SIG_SETMASK, &previous, nullptr); }

// What a worker leaves running becomes our child, so that we can wait until it has gone.
Workers::Workers() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

Workers::~Workers() {
  // SIGTERM lets a worker remove the file that it is writing.
  for (const pid_t child : children_) kill(child, SIGTERM);
  for (const pid_t child : children_) {
    waitpid(child, nullptr, 0);
    kill(-child, SIGKILL);
    while (waitpid(-child, nullptr, 0) > 0) continue;
  }
}

pid_t Workers::start(const Task& task, const std::filesystem::path& log) {
  const pid_t child = fork_child(signals_.previous);
  if (child != 0) return children_.emplace_back(child);

  setpgid(0, 0);
  std::signal(SIGTTOU, SIG_IGN);
  std::signal(SIGTERM, SIG_DFL);
  setenv("TMPDIR", scratch().c_str(), /*replace=*/1);
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  if (!log.empty()) redirect(STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC);
  int status = exit_done;
  llvm::thread(std::optional(run::large_stack_bytes()), [&] {
    status = report_failures([&] {
      task.work();
      return exit_done;
    });
  }).join();
  _exit(status);
}

Workers::Ended Workers::wait_for_one() {
  for (;;) {
    int status = 0;
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (std::erase(children_, ended) != 0) {
      kill(-ended, SIGKILL);
      while (waitpid(-ended, nullptr, 0) > 0) continue;
      return {ended, status};
    }
    if (ended > 0) continue;
    if (const int signal = sigwaitinfo(&signals_.held, nullptr); signal > 0 && signal != SIGCHLD)
      throw Interrupted{signal};
  }
}

std::vector<int> Workers::run(const std::vector<Task>& tasks, unsigned limit) {
  require_address_space();
  const bool is_batch = tasks.size() > 1;
  const bool shows_progress = is_batch && llvm::sys::Process::StandardErrIsDisplayed();
  const auto log_of = [&](std::size_t task) { return is_batch ? scratch() / (std::to_string(task) + ".log") : ""; };

  std::vector<int> statuses(tasks.size());
  std::map<pid_t, std::size_t> running;
  std::size_t started = 0;
  for (std::size_t done = 0; done < tasks.size(); ++done) {
    for (; started < tasks.size() && running.size() < limit; ++started)
      running[start(tasks[started], log_of(started))] = started;
    if (shows_progress) llvm::errs() << '[' << done << '/' << tasks.size() << "] " << tasks[started - 1].name;
    const Ended ended = wait_for_one();
    const std::size_t task = running.extract(ended.process).mapped();
    if (shows_progress) llvm::errs() << "\r\033[K";
    if (is_batch) llvm::errs() << read_file(log_of(task));
    statuses[task] = exit_status_of(tasks[task], ended.status);
  }
  return statuses;
}

int Workers::run_compiler(const std::vector<std::string>& command) {
  const pid_t child = fork_child(signals_.previous);
  if (child == 0) {
    setpgid(0, 0);
    std::signal(SIGTTOU, SIG_IGN);
    setenv("TMPDIR", scratch().c_str(), /*replace=*/1);
    become_program(command);
  }
  setpgid(child, child);
  children_.push_back(child);
  return wait_for_one().status;
}

int Workers::run_captured(const std::vector<std::string>& command, const Capture& capture) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  // The input is passed on as it comes, so a program that reads none does not wait for its end.
  const pid_t feeder = fork_child(signals_.previous);
  if (feeder == 0) {
    close(ends[0]);
    feed(capture, ends[1]);
    _exit(exit_done);
  }
  close(ends[1]);
  const pid_t child = fork_child(signals_.previous);
  if (child == 0) {
    dup2(ends[0], STDIN_FILENO);
    redirect(STDOUT_FILENO, capture.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC);
    redirect(STDERR_FILENO, capture.errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC);
    become_program(command);
  }
  close(ends[0]);
  children_.insert(children_.end(), {feeder, child});
  const Ended ended = wait_for_one();
  if (ended.process == feeder) return wait_for_one().status;
  kill(feeder, SIGKILL);
  wait_for_one();
  return ended.status;
}

int Workers::run_in_foreground(const std::vector<std::string>& command) {
  const pid_t child = fork_child(signals_.previous);
  if (child == 0) become_program(command);
  children_.push_back(child);
  const int status = wait_for_one().status;
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  print_error("", "'" + std::filesystem::path(command[0]).filename().string() +
                      "' was stopped: " + strsignal(WTERMSIG(status)));
  return shell_signal_base + WTERMSIG(status);
}

int run_batch(const std::vector<Task>& tasks, unsigned limit) {
  if (tasks.empty()) return exit_done;
  const std::vector<int> statuses = Workers().run(tasks, llvm::hardware_concurrency(limit).compute_thread_count());
  const auto failed = std::ranges::count_if(statuses, [](int status) { return status != exit_done; });
  if (tasks.size() > 1 && failed != 0)
    print_error("", std::to_string(failed) + " of " + std::to_string(tasks.size()) + " files could not be staged");
  return std::ranges::max(statuses);
}

}  // namespace stagecraft
