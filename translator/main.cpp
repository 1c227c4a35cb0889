#include <csignal>
#include <string>
#include <vector>

#include "translator/driver/commands.h"
#include "translator/driver/workers.h"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  stagecraft::prepare_process();
  try {
    return stagecraft::report_failures([&] { return execute(stagecraft::parse_command_line(arguments)); });
  } catch (const stagecraft::Interrupted& interrupted) {
    // Everything is cleaned up. The shell must see that the signal ended us.
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
    return stagecraft::exit_bad_input;
  }
}
