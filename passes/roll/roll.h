// Turns unrolled code back into loops. Every operation runs as often as before, and in the same order.
#pragma once

#include "passes/ir/ir.h"
#include "passes/pipeline.h"

namespace stagecraft::roll {

/// Rolls the loops that carry roll marks, with the unrolled loops inside them, and removes the marks. Warns of a trip
/// that stays unrolled. Must run before folding, which makes trips differ. The result wants simplifying.
void roll_marked_loops(ir::Module& module, ir::Function& function, const PassOptions& options,
                       Diagnostics& diagnostics);

/// Makes vector loops of the unrolled loops under stage::side_by_side(), and removes their marks. Warns of one whose
/// trips cannot run side by side, which stays unrolled. Must run before folding too, and folds as it goes.
void write_lanes(ir::Module& module, ir::Function& function, const PassOptions& options, Diagnostics& diagnostics);

/// Rolls 256 or more like statements without branches, where that needs no table of integers and no variable divisor.
/// Runs on simplified code, so that it hides nothing from folding. Returns whether it rolled any: the result then
/// wants simplifying.
bool roll_long_runs(ir::Module& module, ir::Function& function, Control control = Control::Structured);

}  // namespace stagecraft::roll
