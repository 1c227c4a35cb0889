// The special members of second-stage variables: what making, copying and moving mean for each kind of type.
#pragma once

#include "translator/trace/cursor.h"

namespace stagecraft::trace {

/// `T x;`
void declare_object(Cursor& cursor, const Operand& variable);

/// `T()`, which runs no constructor if `is_zeroed`.
void value_initialize_object(Cursor& cursor, const Operand& variable, bool is_zeroed);

/// Initializes a new variable, or assigns to an old one or to a place.
void copy_object(Cursor& cursor, const Operand& to, const Operand& from, bool is_move);

}  // namespace stagecraft::trace
