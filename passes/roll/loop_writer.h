// Writes runs as loops.
#pragma once

#include "passes/roll/runs.h"

namespace stagecraft::roll {

/// Replaces each run, in order on the line, by a counted loop or nest. The loops of a group share their tables and
/// differ in constants alone, so that they can be rolled in their turn. The index is stale afterwards.
void write_loops(ir::Module& module, ir::Function& function, Line& line, const LineIndex& index,
                 llvm::ArrayRef<Run> runs, Budget budget);

}  // namespace stagecraft::roll
