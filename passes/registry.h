// Every pass by its name. `optimize` and `stagecraft opt` both take them from here.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "passes/pipeline.h"

namespace stagecraft {

/// The built-in passes, and then those of `options.added_passes`.
std::vector<NamedPass> registered_passes(const PassOptions& options);

/// Needs a valid module, and leaves it so. Throws std::invalid_argument for a name that is not registered.
PassTimes run_passes(llvm::ArrayRef<std::string> names, ir::Module& module, const PassOptions& options,
                     Diagnostics& diagnostics);

}  // namespace stagecraft
