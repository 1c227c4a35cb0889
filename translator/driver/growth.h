// The warning for an entry whose second stage is very large.
#pragma once

#include "translator/driver/splice.h"

namespace stagecraft {

/// Past 256 kB, names the unrolled loop or unfolded call that most of the lines came from.
void warn_of_growth(const TwoStageProgram& program, const StagedEntry& entry, Diagnostics& diagnostics);

}  // namespace stagecraft
