// What code cannot do on a GPU.
#pragma once

#include "passes/ir/ir.h"

namespace stagecraft::device {

/// Throws InputError at the first operation that needs the host. What C cannot express is left to the emitter.
void require_device_code(const ir::Module& module, const ir::Function& function);

}  // namespace stagecraft::device
