// Which operands may be written into a form, where they are evaluated later and end sooner than as operations of their
// own.
#pragma once

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {

/// Without the copies, moves and temporaries around it.
const Expr& unwrapped(const Expr& expr);

/// Whether an operand may be evaluated after the ones that follow it.
bool can_wait(const Body& body, const Expr& parent, std::size_t index);
/// A temporary inside the form dies with the operation, which may be before the end of the source's expression.
bool can_hold_temporary(const Expr& root, const Expr& temporary);
/// Whether nothing can look at a temporary once the operation is over.
bool ends_with_operation(const Expr& root, const Expr& parent, std::size_t index);

}  // namespace stagecraft::front
