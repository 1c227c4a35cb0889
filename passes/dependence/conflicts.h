// Whether two accesses through one pointer can touch the same byte on different trips.
#pragma once

#include <cstdint>

#include "passes/dependence/accesses.h"
#include "passes/dependence/integer_solver.h"

namespace stagecraft::dependence {

enum class Conflict : std::uint8_t { None, Possible, OverBudget };

/// Of `earlier` on one trip of the nest's outer loop and `later` on a later one. Each has its own copy of the counters
/// around it, and both stand in one space, so statements at different depths need no padding. A subscript such as
/// `i * n + j` is taken apart into a row and a column, under conditions that this adds to `needs`.
Conflict find_conflict(Nest& nest, IntegerSolver& solver, const Access& earlier, const Access& later,
                       Conditions& needs);

}  // namespace stagecraft::dependence
