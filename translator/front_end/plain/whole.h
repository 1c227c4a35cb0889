// Leaves a full-expression to the second stage as one piece.
//
// C++ makes a prvalue in the place where it ends up, through calls and conditionals. Operations that are traced one by
// one would have to move it instead. Where the program could tell, the compiler gets the expression whole.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Turns `root`, a statement's value in `function`, into a Builtin whose operands are its variables and lambdas. False
/// if it holds something that has no spelling.
bool make_whole(Program& program, const Function& function, Expr& root);

}  // namespace stagecraft::front
