// From a graph in SSA form to a tree of statements.
#pragma once

#include "passes/pipeline.h"
#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Takes any valid function. The tree runs the same effects in the same order, and is at most a constant factor larger.
///
/// With Control::Structured and Control::Sese it has no Goto. With Control::Sese it has no Break, Continue or DoWhile
/// either, and one Return, unless merging the returns would add a move of an object of the user's own class.
Body structure(const ir::Module& module, const ir::Function& function, Control control);

}  // namespace stagecraft::structure
