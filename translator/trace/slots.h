// Decides which variables live in memory.
#pragma once

#include "translator/trace/reaching.h"
#include "translator/trace/steps.h"
#include "translator/trace/tries.h"

namespace stagecraft::trace {

/// Gives a slot to each array, each class that is not trivial, and each variable that is volatile, is aligned, has its
/// address taken, or is assigned in the body of a `try` that it was not born in, and notes it in the operands. A cell's
/// address serves many variables in turn: a variable is one beginning of the cell's life, with all others that some use
/// cannot tell from it.
void assign_slots(Steps& steps, const Dominance& dominance, const TryBodies& try_bodies, const Catalog& catalog,
                  ir::Function& function);

}  // namespace stagecraft::trace
