// How the user's build compiles a file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stagecraft {

struct BuildCommand {
  std::filesystem::path directory = {};    ///< Where the flags' paths hold. Empty for the current directory.
  std::vector<std::string> compiler = {};  ///< As in `ccache g++`. Empty if no build has named one.
  std::vector<std::string> flags = {};
};

}  // namespace stagecraft
