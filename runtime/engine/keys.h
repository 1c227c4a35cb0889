// The key of the first stage's state at a join.
#pragma once

#include "runtime/engine/frames.h"

namespace stage::engine {

/// Must run before memory is tracked.
void count_pointers();

/// Covers the activation, the site, the frame's live values, and all memory. Callers' values need no place in it,
/// since they cannot change during the activation.
Hash key_at(const protocol::JoinSite& site, const frames::Activation& activation, const MachineWord* values);

}  // namespace stage::engine
