// C has no Eigen, but a matrix of fixed size is nothing but its coefficients.
#pragma once

#include "passes/ir/ir.h"

namespace stagecraft::emit {

/// Makes an array of each parameter that has a `coefficient` type, and is used only to reach its coefficients. The
/// result wants simplifying.
bool pass_matrices_as_arrays(ir::Module& module, ir::Function& function);

}  // namespace stagecraft::emit
