// A call that enters an analyzed instance: what goes in through its parameters, and what comes out.
#pragma once

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {

/// Makes the arguments fit the parameters, and takes over what the callee writes, keeps and gives. `object` is the
/// shape of what a constructor makes.
Value enter_callee(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object,
                   Instance& callee, Mode mode);

}  // namespace stagecraft::front
