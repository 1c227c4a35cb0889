// Values that a loop carries from trip to trip, and that threads can each gather a part of.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "passes/dependence/nest.h"

namespace stagecraft::dependence {

struct Accumulator {
  ir::ValueId value = ir::none;  ///< An argument of the header.
  std::string operation;         ///< As OpenMP spells it.
  std::set<ir::ValueId> chain;   ///< It, and each partial result made from it. Nothing else in the loop reads these.
};

/// One for each argument of the header but the counter. Throws Obstacle if one is no sum, product, minimum, maximum or
/// bitwise fold, or is floating and may not be reordered.
std::vector<Accumulator> find_accumulators(const Nest& nest, bool may_reorder_floats);

}  // namespace stagecraft::dependence
