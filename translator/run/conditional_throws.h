// Where a `throw` in an arm of `?:` has a temporary, Clang frees the exception while it is in flight.
#pragma once

#include <llvm/IR/Module.h>

namespace stagecraft::run {

/// Needs IR as Clang generates it, with its names. Promises that an exception is freed only if it was never thrown.
void keep_conditional_exceptions(llvm::Module& module);

}  // namespace stagecraft::run
