// The compiler launcher.
#pragma once

#include "translator/driver/options.h"

namespace stagecraft {

/// `stagecraft compile`. Returns the compiler's exit status, and throws Interrupted for the signal that ended it.
int launch_compiler(const Options& options);

}  // namespace stagecraft
