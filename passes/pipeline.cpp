#include "passes/pipeline.h"

#include <chrono>

#include "passes/dependence/parallelize.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/ranges/passes.h"
#include "passes/roll/roll.h"
#include "passes/simplify/simplify.h"

namespace stagecraft {
namespace {

/// In a huge function, what ranges have decided is only cleared away: all passes would cost as much as the first time.
void simplify_again(ir::Module& module, ir::Function& function, const PassOptions& options) {
  constexpr std::size_t huge = 200'000;
  if (function.values.size() < huge) return simplify::run(module, function, options);
  ir::remove_unreachable_blocks(function);
  ir::compact(function);
  simplify::remove_trivial_arguments(module, function);
  simplify::merge_blocks(module, function);
  simplify::remove_dead_code(module, function);
  ir::compact(function);
}

}  // namespace

PassTimes optimize(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  PassTimes times;
  const auto run_analysis = [&](const char* when, const auto& pass) {
    const auto start = std::chrono::steady_clock::now();
    for (ir::Function& function : module.functions) pass(function);
    times.analyses += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (options.verify) ir::verify(module, when);
  };

  for (ir::Function& function : module.functions) {
    roll::roll_marked_loops(module, function, options, diagnostics);
    simplify::run(module, function, options);
  }
  run_analysis("after ranges", [&](ir::Function& function) {
    bool has_changed = ranges::apply_ranges(module, function, options.explain ? &diagnostics : nullptr);
    if (!options.narrow_types) has_changed |= ranges::remove_assumes(function);
    if (has_changed) simplify_again(module, function, options);
  });
  for (ir::Function& function : module.functions)
    if (options.roll && roll::roll_long_runs(module, function, options.control))
      simplify::run(module, function, options);

  // From here on, values keep their numbers.
  if (options.narrow_types) {
    ranges::narrow_types(module);
    for (ir::Function& function : module.functions)
      if (ranges::remove_assumes(function))
        simplify::repeat({{"dead code", simplify::remove_dead_code},
                          {"jumps", simplify::thread_jumps},
                          {"blocks", simplify::merge_blocks}},
                         module, function, options);
  }
  run_analysis("after dependences",
               [&](ir::Function& function) { dependence::parallelize(module, function, options, diagnostics); });
  return times;
}

}  // namespace stagecraft
