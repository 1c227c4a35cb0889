// GCC words `__PRETTY_FUNCTION__` in its own way, and a helper that is unfolded needs that text as a literal.
#pragma once

#include "translator/front_end/front_end.h"

namespace stagecraft {

/// The first question has the build's compiler compile the source, and list its functions.
PrettyNames ask_for_pretty_names(const Compilation& compilation);

}  // namespace stagecraft
