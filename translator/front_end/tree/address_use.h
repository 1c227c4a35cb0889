// Which callees only look at what they are given, so that a copy would serve them as well as the object.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Needs the whole lowered program. Sets Variable::is_watched on each parameter whose address, or the addresses that
/// it holds, the body may keep, return, compare with another's or write through after a cast.
void find_watched_parameters(Program& program);

/// Whether a call or construction is proven to do none of that with its operand `index`. A library's result may still
/// refer to the operand, if its type can.
bool forgets_operand(const Expr& call, std::size_t index);

}  // namespace stagecraft::front
