// Decides which variables live in memory.
#pragma once

#include "translator/trace/reaching.h"
#include "translator/trace/steps.h"

namespace stagecraft::trace {

/// Gives a slot to each array, each class that is not trivial, and each variable that is volatile or whose address is
/// taken, and notes it in the operands. A cell's address serves many variables in turn: a variable is one beginning of
/// the cell's life, with all others that some use cannot tell from it.
void assign_slots(Steps& steps, const Dominance& dominance, const Catalog& catalog, ir::Function& function);

}  // namespace stagecraft::trace
