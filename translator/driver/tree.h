// Mirrors a source tree: files with entries are translated, and the rest are copied.
#pragma once

#include "translator/driver/options.h"

namespace stagecraft {

/// Skips what is up to date, and goes on past a file that fails. Returns the exit status.
int translate_tree(const Options& options);

}  // namespace stagecraft
