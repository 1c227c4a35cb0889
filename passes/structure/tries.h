// Makes a statement of each `try`. Its body and each handler are laid out as a flow of their own, so nothing that
// reroutes control can move a statement into or out of one.
#pragma once

#include "passes/structure/flow.h"

namespace stagecraft::structure {

/// Needs Body::region_of. Leaves one node for each outermost `try`, with at most one successor. If its ways out lead to
/// several places, they set a flag that is tested after it; a way out that only returns does so inside.
void collapse_tries(Flow& flow, Body& body, Control control);

/// Throws std::logic_error if a call, construction or store of the finished tree stands in another region than it did
/// in the function.
void check_try_regions(const Body& body);

}  // namespace stagecraft::structure
