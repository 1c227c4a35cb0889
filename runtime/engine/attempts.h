// Watches code that is to be traced only if it has few paths. See enter_attempt in engine.h.
#pragma once

namespace stage::engine::attempts {

void create();

/// Fails the innermost attempt if the path seems to be in a loop that it will never close.
void count_branch();

}  // namespace stage::engine::attempts
