// A whole module as one file that needs no other, in C or in CUDA.
#pragma once

#include <map>

#include "passes/emit/spelling.h"
#include "passes/pipeline.h"

namespace stagecraft::emit {

/// `shares` maps each entry that gets a kernel to the function that a thread of it runs.
std::string write_standalone(const ir::Module& module, Control control, Language language,
                             const std::map<std::uint32_t, std::uint32_t>& shares = {});

}  // namespace stagecraft::emit
