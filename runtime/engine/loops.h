// Counts the trips of unrolled loops that may stay loops instead. See enter_loop in engine.h.
#pragma once

namespace stage::engine::loops {

void create();

/// Charges the operation to the current trip, if it is the trip's first.
void count_operation();

}  // namespace stage::engine::loops
