// Prints diagnostics as Clang does: the place, the message, the source line, a caret, fix-its and notes.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include "passes/support/diagnostic.h"

namespace stagecraft {

/// One that repeats an earlier one is left out. Uses colour if the stream has it enabled.
void render(const Diagnostics& diagnostics, llvm::raw_ostream& out);

/// Renders to standard error, in colour on a terminal.
void print_diagnostics(const Diagnostics& diagnostics);

}  // namespace stagecraft
