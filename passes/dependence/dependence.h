// Dependence analysis: whether the trips of a loop can run in any order, and under what conditions.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "passes/dependence/integer_solver.h"
#include "passes/dependence/nest.h"
#include "passes/dependence/reductions.h"

namespace stagecraft::dependence {

/// All accesses through one pointer lie from `first` bytes after it up to, but without, `end`.
struct Footprint {
  Polynomial first;
  Polynomial end;
};

/// The trips are independent if there are at least two, the conditions hold, and no pair of footprints overlaps.
struct Independence {
  Conditions conditions;
  std::set<std::pair<ir::ValueId, ir::ValueId>> apart;  ///< Pairs of pointers.
  std::map<ir::ValueId, Footprint> footprints;
  std::vector<Accumulator> accumulators;
  std::vector<std::uint32_t> private_slots;
};

/// For the nest's outer loop. Throws Obstacle where in doubt.
Independence prove_independent(Nest& nest, IntegerSolver& solver, bool may_reorder_floats);

}  // namespace stagecraft::dependence
