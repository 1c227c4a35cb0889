// C++17 evaluates the right side of an assignment before the left.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Whether this one node may write anything but the locals of its function. Needs the summaries of its callees.
bool changes_state(const Expr& node);

/// Whether it is an overloaded assignment whose order shows. As a call, it would have its arguments in any order.
bool needs_right_side_first(const Expr& expr);

/// Whether it is a built-in assignment whose order shows, of a kind where GCC may take the left side first.
bool has_disputed_order(const Expr& expr);

}  // namespace stagecraft::front
