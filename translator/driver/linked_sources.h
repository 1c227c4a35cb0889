// How the build compiles the C and C++ sources that --link names.
#pragma once

#include <string>
#include <vector>

#include "translator/driver/build_command.h"
#include "translator/driver/options.h"

namespace stagecraft {

struct LinkedCommand {
  std::string file;
  BuildCommand command;
  std::string database;  ///< The file that lists it.
};

/// The sources of --link that a compile_commands.json lists: that of -p, or else the nearest at or above the current
/// directory, or else above `source`.
std::vector<LinkedCommand> listed_linked_commands(const Options& options, const std::string& source);

/// One for each source of --link, in C if it ends in `.c`. One that is not listed gets the flags of `entry`.
std::vector<Compilation> linked_compilations(const Options& options, const std::vector<LinkedCommand>& listed,
                                             const Compilation& entry);

}  // namespace stagecraft
