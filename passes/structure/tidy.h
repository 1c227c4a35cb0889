// Local rewrites of a finished tree into the shapes that people write.
#pragma once

#include "passes/pipeline.h"
#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Drops empty sides and idle jumps, forms `for` and `do` loops, and takes a loop's `break` out of any switch.
void tidy(Body& body, Control control);

}  // namespace stagecraft::structure
