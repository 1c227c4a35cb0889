// Explores the paths of each second-stage function, depth first: `branch` takes a snapshot, and the end of a path goes
// back to the latest one.
#pragma once

#include "runtime/engine/support.h"

namespace stage::engine::paths {

/// Runs `prepare` on the first stage's stack. Then traces each function that is requested, from the state it left.
void trace_all(void (*prepare)());

/// The number that the join pass gave the user's latest traced call.
Word site();

/// A second-stage condition on the current path.
struct Condition {
  Word site;
  Word previous;
  Word number;  ///< Along the path, from 1.
  bool holds;
};
const Condition* latest_condition();
const Condition* before(const Condition& condition);

/// Whether a path has still to be traced from an earlier state of this function.
bool is_branch_pending();

/// Whether the path only unwinds, and leaves no trace. See rehearsals.h.
bool is_rehearsal();

/// Ends the path in the trap with this number.
[[noreturn]] void trap(Word number);

/// Gives up on the current function.
[[noreturn]] void abandon_function();

/// Gives up on what has been traced of the current function, and begins it again.
[[noreturn]] void restart_function();

}  // namespace stage::engine::paths
