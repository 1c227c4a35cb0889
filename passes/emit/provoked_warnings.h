// A compiler warns of `x / 0` and `&x == nullptr`, but not of the helpers that these were unfolded from.
#pragma once

#include <set>
#include <string>

#include "passes/ir/ir.h"

namespace stagecraft::emit {

/// The flags of such warnings, by names that both GCC and Clang know.
std::set<std::string> provoked_warnings(const ir::Module& module, const ir::Function& function);

}  // namespace stagecraft::emit
