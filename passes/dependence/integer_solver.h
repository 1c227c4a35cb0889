// Asks isl whether linear constraints have a solution in integers. Keeps isl out of the other files.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "passes/dependence/polynomial.h"

struct isl_ctx;

namespace stagecraft::dependence {

/// Counts of isl's own operations, and of questions, so that the same input always gives the same output.
struct Budget {
  unsigned long operations_per_question = 200'000;
  std::size_t questions = 20'000;  ///< In one function. One that was asked before is free.
};

/// Linear polynomials that are all at least zero. Their atoms number the variables, from zero.
using Inequalities = std::set<Polynomial>;

class IntegerSolver {
 public:
  explicit IntegerSolver(Budget budget);

  /// Nothing if the budget runs out.
  std::optional<bool> has_solution(const Inequalities& inequalities);

 private:
  Budget budget_;
  std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> context_;
  std::map<Inequalities, std::optional<bool>> answers_;
};

}  // namespace stagecraft::dependence
