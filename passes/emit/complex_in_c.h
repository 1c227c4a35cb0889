// std::complex as C's own complex types, whose operations the C++ library itself uses.
#pragma once

#include <string>

#include "passes/ir/ir.h"

namespace stagecraft::emit {

/// The C text of a form that makes, takes apart, multiplies, divides or calls a function of std::complex. Else empty.
std::string complex_form_in_c(const ir::Module& module, const ir::Function& function, const ir::Value& call);

}  // namespace stagecraft::emit
