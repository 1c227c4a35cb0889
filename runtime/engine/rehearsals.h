// The handlers of a second-stage `try` are traced once, from the state in which it began. To check that this is also
// the state that an exception would bring them, the engine rehearses each possible throw: it unwinds the first stage to
// the handlers, tracing nothing, and compares the key there.
#pragma once

#include "runtime/engine/support.h"

namespace stage::engine::rehearsals {

void create();

bool is_inside_try();

/// Takes the key of a join that a rehearsal passes.
void note_key(const Hash& key);

}  // namespace stage::engine::rehearsals
