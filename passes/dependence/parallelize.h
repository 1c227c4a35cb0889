// Marks the loops whose trips are proven independent, for OpenMP.
#pragma once

#include "passes/dependence/integer_solver.h"
#include "passes/ir/ir.h"
#include "passes/pipeline.h"

namespace stagecraft::dependence {

struct Tuning {
  Budget budget = {};
  /// In operations of the IR: some tens of microseconds, against the few that it takes to start and join threads.
  double work_worth_threads = 150'000;
  std::size_t largest_nest = 20'000;  ///< Operations and blocks.
};

/// With `options.parallel`, gives the outermost such loop of each nest a parallel copy, listed in
/// Function::parallel_loops. A test before it picks the serial loop if there is little work, or if pointers overlap.
/// Innermost loops of the copy get `omp simd`. Nests with a pragma of the user's are left alone.
/// With `options.explain`, adds a remark for each loop: that it is parallel, or what prevents it.
///
/// Needs a simplified function without Assumes. No pass that renumbers values, or moves code, may come after it.
void parallelize(ir::Module& module, ir::Function& function, const PassOptions& options, Diagnostics& diagnostics,
                 const Tuning& tuning = {});

}  // namespace stagecraft::dependence
