// What each traced action is in the IR.
#pragma once

#include "translator/trace/cursor.h"

namespace stagecraft::trace {

/// Appends the operations of one step. A step that ends its block fills in `exit`, but for its edges.
void perform(Cursor& cursor, const Step& step, llvm::ArrayRef<Operand> operands, ir::Terminator& exit);

}  // namespace stagecraft::trace
