// The rows of a sparse matrix differ in length. They can be rolled once each row has an inner loop, so these two give
// one to the rows whose terms are too few to be a run. A row is a stretch, and the longest run is the model.
#pragma once

#include "passes/roll/runs.h"

namespace stagecraft::roll {

/// Adds a run of one trip for each row that has no run, but a term like the model's.
void add_lone_trips(const LineIndex& index, llvm::ArrayRef<Stretch> rows, std::vector<Run>& runs);

/// Adds a skipped run for each row that is like the model's row without its terms. The run's one trip is a copy that
/// is put on the line, which is wrong until the runs are written as loops. All runs move with the steps, and the index
/// is stale afterwards.
void add_skipped_trips(ir::Function& function, Line& line, const LineIndex& index, llvm::ArrayRef<Stretch> rows,
                       std::vector<Run>& runs);

}  // namespace stagecraft::roll
