// One string literal is one object, but two literals with the same text need not be.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::emit {

/// The literals that these functions would write more than once, where the program might tell the copies apart.
std::vector<ir::TextId> literals_to_name(const ir::Module& module, llvm::ArrayRef<std::uint32_t> functions);

}  // namespace stagecraft::emit
