// Facts about whole functions and classes that do not depend on the stages of their arguments.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Needs the whole lowered program. Decides which classes get twins and which globals are mutable, and fills in each
/// function's Summary from all that it may call. Unless it `predicts_effects`, it knows only those that were observed.
void summarize(Program& program, bool predicts_effects);

}  // namespace stagecraft::front
