// Declares integer variables in the types that range analysis allows.
#pragma once

#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Retypes each variable all of whose values are in Function::narrow_types. Reads and assignments convert, so
/// arithmetic keeps its types. Needs a finished tree.
void narrow_variables(Body& body);

}  // namespace stagecraft::structure
