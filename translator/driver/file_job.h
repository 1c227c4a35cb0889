// All that a worker does for one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "translator/driver/compile_commands.h"
#include "translator/driver/options.h"

namespace stagecraft {

struct FileJob {
  std::filesystem::path source;
  std::filesystem::path output;  ///< Empty for standard output.
  BuildCommand command;          ///< The command line's own flags follow these.
};

/// Translates the file, prints the diagnostics and writes every output, or none. Returns the absolute paths of the
/// files that the output depends on, the source first. May change the process's directory. Throws InputError.
std::vector<std::string> run_file_job(FileJob job, Options options);

}  // namespace stagecraft
