// The compiler is given copies, but must name the originals.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "translator/driver/staged_copies.h"
#include "translator/launcher/compiler_command.h"

namespace stagecraft {

/// What the last map of this kind among the flags, "macro" or "debug", makes of a path.
std::string after_prefix_maps(llvm::ArrayRef<std::string> flags, const std::string& kind, const std::string& path);

/// They give `__FILE__` and the debug information the names of the plain build. `staged` is not empty.
std::vector<std::string> naming_flags(const launcher::CompilerCommand& command,
                                      const std::map<std::size_t, StagedCopies>& staged);

}  // namespace stagecraft
