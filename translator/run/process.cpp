#include "translator/run/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <limits>
#include <system_error>

namespace stagecraft::run {
namespace {

[[noreturn]] void throw_system_error(const char* action) {
  throw std::system_error(errno, std::generic_category(), action);
}

std::vector<char*> as_c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void become(const Command& command, char* const* arguments, char* const* environment) {
  if (!command.directory.empty() && chdir(command.directory.c_str()) != 0) _exit(127);
  dup2(command.input >= 0 ? command.input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(command.output, STDOUT_FILENO);
  dup2(command.errors, STDERR_FILENO);
  for (const int descriptor : command.inherited) fcntl(descriptor, F_SETFD, 0);
  if (command.first_stage_deadline) {
    // A container may forbid this. Only the libraries move then, which no trace depends on.
    personality(ADDR_NO_RANDOMIZE);
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
  }
  execve(arguments[0], arguments, environment);
  _exit(127);
}

void kill_after(pid_t child, double seconds) {
  pollfd ended = {static_cast<int>(syscall(SYS_pidfd_open, child, 0)), POLLIN, 0};
  if (ended.fd < 0) return;
  const int milliseconds = static_cast<int>(std::min<double>(seconds * 1000, std::numeric_limits<int>::max()));
  if (TEMP_FAILURE_RETRY(poll(&ended, 1, milliseconds)) == 0) kill(child, SIGKILL);
  close(ended.fd);
}

}  // namespace

MemoryFile::MemoryFile(std::string_view contents) : descriptor_(memfd_create("stagecraft", MFD_CLOEXEC)) {
  if (descriptor_ < 0) throw_system_error("cannot create a file in memory");
  while (!contents.empty()) {
    const ssize_t written = write(descriptor_, contents.data(), contents.size());
    if (written <= 0) throw_system_error("cannot write a file in memory");
    contents.remove_prefix(written);
  }
  lseek(descriptor_, 0, SEEK_SET);
}

MemoryFile::~MemoryFile() {
  if (!mapping_.empty()) munmap(const_cast<char*>(mapping_.data()), mapping_.size());
  close(descriptor_);
}

std::string_view MemoryFile::contents() {
  const auto size = static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END));
  if (mapping_.empty() && size != 0) {
    const void* const bytes = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor_, 0);
    if (bytes == MAP_FAILED) throw_system_error("cannot read a file in memory");
    mapping_ = {static_cast<const char*>(bytes), size};
  }
  return mapping_;
}

unsigned large_stack_bytes() {
  rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  return std::clamp<rlim_t>(space.rlim_cur / 8 & ~rlim_t{0xffff}, 8U << 20, 512U << 20);
}

pid_t fork_dependent() {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start a process");
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  return 0;
}

int run_command(const Command& command) {
  std::vector<std::string> variables;
  // Lazy binding would write to a library's data on one path and not on another.
  if (command.first_stage_deadline) variables.emplace_back("LD_BIND_NOW=1");
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  for (const std::string& setting : command.variables) {
    const std::string start = setting.substr(0, setting.find('=')) + "=";
    std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(start); });
    if (setting.starts_with(start)) variables.push_back(setting);
  }
  const std::vector<char*> arguments = as_c_strings(command.arguments);
  const std::vector<char*> environment = as_c_strings(variables);

  const pid_t child = fork_dependent();
  if (child == 0) become(command, arguments.data(), environment.data());
  if (command.first_stage_deadline) kill_after(child, *command.first_stage_deadline);
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) throw_system_error("cannot wait for a process");
  return status;
}

}  // namespace stagecraft::run
