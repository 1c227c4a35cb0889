// Tells in about a millisecond that a source has no entry.
#pragma once

#include <vector>

#include "translator/launcher/compiler_command.h"

namespace stagecraft::launcher {

/// Those of `command.sources` that may have an entry: the word STAGED stands in the source, in a header that it can
/// reach beside itself or by -I, -iquote or -include, or in a -D. Conditions are ignored, and comments are read too.
std::vector<std::size_t> sources_to_examine(const CompilerCommand& command);

}  // namespace stagecraft::launcher
