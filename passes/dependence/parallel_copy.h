// Puts a parallel copy beside a loop, which stays as the serial fallback.
#pragma once

#include <memory>
#include <vector>

#include "passes/dependence/guard.h"

namespace stagecraft::dependence {

struct Plan {
  std::unique_ptr<Nest> nest;
  Independence proof;
  Guard guard;
  std::string directive;
  std::vector<Plan> inner = {};  ///< Innermost loops that need no test beyond this one's.
};

/// The loops must not be inside one another. Each copy has the form that OpenMP asks for, and is listed in
/// Function::parallel_loops. Adds to the function, so the Survey is out of date afterwards.
void add_parallel_copies(ir::Module& module, ir::Function& function, std::vector<Plan>& plans);

}  // namespace stagecraft::dependence
