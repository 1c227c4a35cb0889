// From solved binding times to the explicit two-stage program.
#pragma once

#include "translator/front_end/blame.h"
#include "translator/front_end/lower/lower.h"
#include "translator/front_end/stages/staging.h"

namespace stagecraft::front {

/// Prints what the staged entries reach. Throws InputError with the errors of the instances among that.
TwoStageProgram print_program(Source& source, const Staging& staging, const StagingOptions& options,
                              Suspects& suspects);

}  // namespace stagecraft::front
