// From a traced `try`, which is a chain of branches, to the regions of the IR.
#pragma once

#include <vector>

#include "translator/trace/steps.h"

namespace stagecraft::trace {

/// By block: a number for the innermost body of a `try` that holds it, or 0. Empty if the function has no `try`.
using TryBodies = std::vector<std::uint32_t>;

/// Makes each Try lead to its body and all its handlers, and turns what opens and closes those into marks. Paths that
/// met inside a region, having come from different ones, get their own copies of it.
TryBodies separate_tries(Steps& steps, Catalog& catalog);

/// Hands to a mark the slots that a body may write, so that the passes take every call to read and write them.
void expose_slots(const TryBodies& bodies, Catalog& catalog, ir::Function& function);

}  // namespace stagecraft::trace
