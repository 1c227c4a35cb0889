// Builds one source into a program, plain or staged.
#pragma once

#include <filesystem>

#include "translator/driver/options.h"
#include "translator/driver/workers.h"

namespace stagecraft {

/// These two build the one input with the same compiler and flags, and return an exit status.
int build_plain(Workers& workers, const Options& options, const std::filesystem::path& program);
int build_staged(Workers& workers, const Options& options, const std::filesystem::path& program);

/// `stagecraft run`. Returns the program's exit status.
int translate_and_run(const Options& options);

}  // namespace stagecraft
