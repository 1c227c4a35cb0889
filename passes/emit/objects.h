// Questions about the objects that need construction and destruction.
#pragma once

#include <cstdint>

#include "passes/structure/body.h"

namespace stagecraft::emit {

/// The slot that a statement constructs or destroys, as `opcode` says, or else `none`.
std::uint32_t slot_of(const structure::Expressions& expressions, const structure::Statement& statement,
                      ir::Opcode opcode);

/// Of a standard container.
bool is_iterator(const ir::TypeTable& types, ir::TypeId type);

/// Whether a type is a string, container or iterator of the library whose moves and destructor only manage its own
/// memory, so that a program cannot tell when they run.
bool is_quiet_library_class(const ir::TypeTable& types, ir::TypeId type);

/// That, or a plain struct.
bool is_quiet(const ir::TypeTable& types, ir::TypeId type);

}  // namespace stagecraft::emit
