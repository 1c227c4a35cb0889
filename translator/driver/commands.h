// What the tool does for a command line.
#pragma once

#include "translator/driver/options.h"

namespace stagecraft {

/// Returns the exit status. Throws UsageError, InputError or Interrupted.
int execute(const Options& options);

}  // namespace stagecraft
