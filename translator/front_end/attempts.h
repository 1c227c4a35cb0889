// An attempt is an `if (stage::detail::try_few_paths())`. What follows it gives the same result in another way.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// For a program that `stage` has just thrown an InputError on: takes out the attempts that cannot be staged. False if
/// there are no attempts. If it is not their fault, this throws the error that is left without them.
bool drop_failing_attempts(Program& program, llvm::function_ref<void()> stage);

}  // namespace stagecraft::front
