// Spreads an entry's outer loop over the threads of a grid.
#pragma once

#include <optional>

#include "passes/pipeline.h"

namespace stagecraft::device {

/// The *share* of one thread: a function with the entry's parameters, the thread's number and the count of threads.
/// Running all shares, in any order or at once, does what the entry does. Where the test before the loop fails, as for
/// arrays that overlap, thread 0 does all the work.
///
/// Needs a simplified entry. Gives nothing unless it has one outer loop that is proven parallel, and no other effect.
/// With `options.explain`, a remark says which it is.
std::optional<ir::Function> thread_share_of(ir::Module& module, const ir::Function& entry, const PassOptions& options,
                                            Diagnostics& diagnostics);

}  // namespace stagecraft::device
