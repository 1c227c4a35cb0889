// Tests the law on the user's own program.
#pragma once

#include "translator/driver/options.h"

namespace stagecraft {

/// `stagecraft check`. Returns 0 if the plain and the staged program do the same.
int check_program(Options options);

}  // namespace stagecraft
