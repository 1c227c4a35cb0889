// Child processes, and the files that they share with us.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stagecraft::run {

/// A file with no name, so that nothing is left of it however the tool ends.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = {});
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }
  /// Holds in this process and in a child that inherits the file.
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  /// Valid until the file is destroyed. Nothing may write to it afterwards.
  std::string_view contents();

 private:
  int descriptor_;
  std::string_view mapping_;
};

/// For a thread that runs Clang, which recurses on the nesting of the source. Only pages that are used cost memory, but
/// all of them count against a limit on the address space.
unsigned large_stack_bytes();

struct Command {
  std::vector<std::string> arguments;  ///< The first is the program's path.
  std::vector<int> inherited = {};
  int output = 2;  ///< The descriptors that become its standard output and error.
  int errors = 2;
  /// For a first stage: it gets the same addresses in each run, and is killed after this many seconds.
  std::optional<double> first_stage_deadline = {};
  int input = -1;                           ///< Its standard input, if that is not to be empty.
  std::string directory = {};               ///< Where it runs. Empty for the current directory.
  std::vector<std::string> variables = {};  ///< NAME=VALUE sets one in its environment, and NAME removes one.
};

/// As `fork`, with a child that does not outlive the calling thread.
pid_t fork_dependent();

/// Returns the status that `waitpid` gives. The child does not outlive the tool.
int run_command(const Command& command);

}  // namespace stagecraft::run
