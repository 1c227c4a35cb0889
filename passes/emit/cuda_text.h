// What CUDA adds to the text of C.
#pragma once

#include "passes/emit/function_printer.h"

namespace stagecraft::emit {

/// What stands before a function's result type.
std::string cuda_specifiers(const ir::Function& function, bool is_share);

/// A function that returns a reference to the static variable `definition`, which so exists on the host and the device.
Lines cuda_constant(const std::string& name, const std::string& definition);

/// A kernel that runs `share` on each thread, and a function that launches it. Both have the entry's parameters.
Lines cuda_kernel(FunctionPrinter& entry, const std::string& entry_name, const std::string& share, Names& names);

}  // namespace stagecraft::emit
