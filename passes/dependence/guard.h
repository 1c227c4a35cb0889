// The test before a parallel loop: it has enough work to pay for threads, and its proof's conditions hold.
#pragma once

#include <map>
#include <vector>

#include "passes/dependence/dependence.h"

namespace stagecraft::dependence {

struct Guard {
  /// What each atom is tested against. Within these, no polynomial of the test overflows a `long`.
  std::map<ir::ValueId, Bounds> limits;
  Polynomial spare_trips;                ///< At least zero if the loop makes two trips.
  std::vector<Polynomial> conditions;    ///< Those that `limits` cannot express.
  std::vector<Polynomial> work_factors;  ///< Their product must reach `least_work`, unless there are none.
  double least_work = 0;
  bool is_worth_threads = true;  ///< False if the loop is known to be too short.
};

/// Throws Obstacle if the test could never pass.
Guard plan_guard(Nest& nest, const Independence& proof, double work_worth_threads);

}  // namespace stagecraft::dependence
