// Moves that the solver makes only once it has settled, since they would be wrong for the shapes of an earlier round.
#pragma once

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {

/// Notes that these mixed objects would have to be memory of the second stage.
void demand_memory(Walk& walk, const Bindings& places, const Reason& why);

/// Needs a settled solver. Promotes the objects of the latest round's demands.
void give_up_demanded_cells(Solver& solver);

/// Needs a settled solver. Promotes the sums and results that differ from path to path, and that the first stage has no
/// use for: they would only keep the paths apart.
void promote_idle_variation(Solver& solver);

/// Whether a `static_` keeps what this value comes from in the first stage.
bool comes_from_static(const Value& value);

/// Writes `dyn` into the signatures that `staging` asks it for, as the user might have. True if one has changed, after
/// which the program has to be summarized and solved anew.
bool mark_signatures(Program& program, const Staging& staging);

}  // namespace stagecraft::front
