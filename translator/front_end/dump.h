// The result of each phase as text: what --dump prints, and what the unit tests read.
#pragma once

#include "translator/front_end/front_end.h"
#include "translator/front_end/stages/staging.h"

namespace stagecraft::front {

/// Needs a solved program. Covers the user's functions that the entries reach, in the order of their lines.
std::string dump_phase(Phase phase, const Program& program, const Staging& staging);

}  // namespace stagecraft::front
