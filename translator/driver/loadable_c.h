// The quick way to a library that a running program can load: as C, which needs none of the source's headers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "passes/pipeline.h"

namespace stagecraft {

/// Those of a source's flags that choose the processor or change what operations mean.
std::vector<std::string> flags_for_c(const std::vector<std::string>& flags);

/// Needs an optimized module. Throws InputError if C cannot express it.
std::string loadable_c_text(const ir::Module& module, const PassOptions& passes, const std::vector<std::string>& flags);

/// Throws InputError if the compiler or the linker fails.
void build_loadable_c(const std::string& text, const std::vector<std::string>& flags,
                      const std::filesystem::path& library);

}  // namespace stagecraft
