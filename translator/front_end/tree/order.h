// C++17 evaluates the right side of an assignment before the left.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Whether this one node may write anything but the locals of its function. Needs the summaries of its callees.
bool changes_state(const Expr& node);

/// Whether it is an overloaded assignment whose order shows. As a call, it would have its arguments in any order.
bool needs_right_side_first(const Function& function, const Expr& expr);

/// Tells of a node on an assignment's left side that the right side cannot change what it reads.
using IsSteady = llvm::function_ref<bool(const Expr&)>;

/// Whether it is a built-in assignment whose order shows, of a kind where GCC may take the left side first.
bool has_disputed_order(const Function& function, const Expr& expr, IsSteady is_steady = {});

}  // namespace stagecraft::front
