// Turns a tree of statements back into IR, so that the interpreter can run it.
#pragma once

#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Each variable becomes a slot, so reading one that is unset is undefined. Where C++ leaves the order of operands
/// open, they are evaluated from the left or from the right, as asked.
ir::Function tree_to_graph(ir::Module& module, const Body& body, bool starts_from_the_right);

}  // namespace stagecraft::structure
