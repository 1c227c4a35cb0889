// All that a worker does for one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "translator/driver/compile_commands.h"
#include "translator/driver/options.h"
#include "translator/driver/workers.h"

namespace stagecraft {

struct FileJob {
  std::filesystem::path source;
  std::filesystem::path output;  ///< Empty for standard output.
  BuildCommand command;          ///< The command line's own flags follow these.
};

/// Translates the file, prints the diagnostics and writes every output, or none. Returns the absolute paths of the
/// files that the output depends on, the source first. May change the process's directory. Throws InputError.
std::vector<std::string> run_file_job(FileJob job, Options options);

/// What the build gives a file that the command line names. It has a say only with -p.
BuildCommand command_for(const std::filesystem::path& file, const Options& options);

/// Stages a file that the command line names.
Task task_for(const std::string& file, const std::filesystem::path& output, const Options& options);

}  // namespace stagecraft
