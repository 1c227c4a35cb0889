// Says what went wrong in a first stage, in terms of the user's source.
#pragma once

#include "translator/run/first_stage.h"
#include "translator/run/link.h"
#include "translator/run/report.h"
#include "translator/run/source_map.h"

namespace stagecraft::run {

/// For each of the guard's reports, or for an exception that nothing caught: what it was, and the route to it.
std::vector<ObservedEffect> explain_effects(const std::vector<Fault>& effects, const Executable& executable,
                                            const SourceMap& sources, const RunOptions& options);

/// One error for each fault, with notes for the first-stage call stack and the second-stage conditions that led there.
Diagnostics explain_faults(const std::vector<Fault>& faults, const Executable& executable, const SourceMap& sources,
                           const RunOptions& options);

}  // namespace stagecraft::run
