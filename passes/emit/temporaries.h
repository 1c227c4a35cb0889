// Puts nameless objects back into the expressions that use them.
#pragma once

#include "passes/structure/body.h"

namespace stagecraft::emit {

/// Where an object is built just before the one statement that uses it, and destroyed just after, its Construct takes
/// the place of its address in that statement.
void fold_temporaries(structure::Body& body);

}  // namespace stagecraft::emit
