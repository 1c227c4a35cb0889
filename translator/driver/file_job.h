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
  /// One output must serve them all. The command line's own flags follow those of each.
  std::vector<BuildCommand> commands;
  bool spares_output = false;         ///< The file that stands there is the user's, so it must not change.
  bool notes_absent_headers = false;  ///< Adds them to the paths that are returned.
};

/// Translates the file, prints the diagnostics and writes every output, or none. Returns the `observed_paths`. May
/// change the process's directory. Throws InputError.
std::vector<std::string> run_file_job(FileJob job, Options options);

/// For a file in an output tree that the tool may not replace.
InputError in_the_way(const std::filesystem::path& path);

/// What the build gives a file that the command line names. It has a say only with -p, whose file becomes an input.
std::vector<BuildCommand> commands_for(const std::filesystem::path& file, Options& options);

/// Stages a file that the command line names.
Task task_for(const std::string& file, const std::filesystem::path& output, const Options& options);

}  // namespace stagecraft
