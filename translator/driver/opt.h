// `stagecraft opt`, and the outputs that need nothing but the IR.
#pragma once

#include <string>

#include "translator/driver/layout.h"
#include "translator/driver/options.h"

namespace stagecraft {

/// Needs `options.emit` to be neither of the two that hold the source. Adds remarks to `diagnostics`.
std::string emit_module(const ir::Module& module, const Options& options, const Layout& layout,
                        Diagnostics& diagnostics);

/// Reads text IR, runs the named passes on it, and writes the result.
void run_opt(const Options& options);

/// A line for each pass.
std::string list_of_passes(const Options& options);

}  // namespace stagecraft
