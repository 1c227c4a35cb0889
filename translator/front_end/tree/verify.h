// Checks that the lowering has kept Clang's types and value categories.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Compares each operand with what its consumer takes. An expression that lacks a conversion becomes Unsupported, so
/// the code around it runs as it stands, or is refused.
void verify_operands(Program& program);

}  // namespace stagecraft::front
