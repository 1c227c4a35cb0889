// Runs a first stage that has been linked, and reads what it leaves.
#pragma once

#include "translator/run/first_stage.h"
#include "translator/run/known_runs.h"
#include "translator/run/link.h"

namespace stagecraft::run {

/// `known`, unless it is null, learns of a run that the executable alone decides. Throws InputError, at the user's
/// line, if the first stage does not finish.
Trace execute(const Executable& executable, const SourceMap& sources, const RunOptions& options, const KnownRun* known,
              Diagnostics& diagnostics);

}  // namespace stagecraft::run
