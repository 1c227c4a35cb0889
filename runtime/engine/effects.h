// The guard's part in the engine: it ends a path before the first stage does what belongs to run time.
#pragma once

#include "runtime/engine/protocol.h"

namespace stage::engine {

/// Returns if the running code has this licence. Otherwise reports `what` it was about to do, and ends the path.
void require_licence(protocol::Licence needed, const char* what);
/// Call it before output is written. A `static_` object may read its file, but only an initializer may print.
void check_output();

}  // namespace stage::engine
