#include "passes/registry.h"

#include <llvm/ADT/STLExtras.h>

#include <chrono>
#include <stdexcept>

#include "passes/dependence/parallelize.h"
#include "passes/emit/array_parameters.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/ranges/passes.h"
#include "passes/roll/roll.h"
#include "passes/simplify/early_stores.h"
#include "passes/simplify/simplify.h"

namespace stagecraft {
namespace {

/// In a huge function, what ranges have decided is only cleared away: all passes would cost as much as the first time.
void simplify_again(ir::Module& module, ir::Function& function, const PassOptions& options) {
  constexpr std::size_t huge = 200'000;
  if (function.values.size() < huge) return simplify::run(module, function, options);
  simplify::remove_trivial_arguments(module, function);
  simplify::merge_blocks(module, function);
  simplify::remove_dead_code(module, function);
  ir::compact(function);
}

void roll_marked(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  for (ir::Function& function : module.functions) {
    roll::roll_marked_loops(module, function, options, diagnostics);
    roll::write_lanes(module, function, options, diagnostics);
  }
}

void pass_arrays(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions)
    if (emit::pass_matrices_as_arrays(module, function)) simplify::run(module, function, options);
}

void simplify_all(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions) simplify::run(module, function, options);
}

void use_ranges(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  for (ir::Function& function : module.functions) {
    bool has_changed = ranges::apply_ranges(module, function, options.explain ? &diagnostics : nullptr);
    if (!options.narrow_types) has_changed |= ranges::remove_assumes(function);
    if (has_changed) simplify_again(module, function, options);
  }
}

void roll_runs(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions)
    if (roll::roll_long_runs(module, function, options.control)) simplify::run(module, function, options);
}

void hoist_stores(ir::Module& module, const PassOptions& /*options*/, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions) simplify::store_early(module, function);
}

void drop_assumes(ir::Module& module, const PassOptions& options) {
  for (ir::Function& function : module.functions)
    if (ranges::remove_assumes(function))
      simplify::repeat({{"dead code", simplify::remove_dead_code},
                        {"jumps", simplify::thread_jumps},
                        {"blocks", simplify::merge_blocks}},
                       module, function, options);
}

void narrow(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  ranges::narrow_types(module);
  drop_assumes(module, options);
}

void find_parallel_loops(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  drop_assumes(module, options);
  for (ir::Function& function : module.functions) dependence::parallelize(module, function, options, diagnostics);
}

}  // namespace

std::vector<NamedPass> registered_passes(const PassOptions& options) {
  std::vector<NamedPass> passes = {
      {"roll_marked", "Rolls the loops under stage::roll() and stage::side_by_side().", roll_marked},
      {"simplify", "Repeats all the clean-up passes.", simplify_all},
      {"array_parameters", "Makes arrays of the parameters that are matrices, for C.", pass_arrays},
      {"ranges", "Removes what the ranges of integers decide.", use_ranges, /*is_analysis=*/true},
      {"roll", "Rolls long runs of like statements.", roll_runs},
      {"early_stores", "In long straight-line code, stores each result as soon as it is computed.", hoist_stores},
      {"narrow_types", "Gives integers the narrowest types, for C. Comes last.", narrow},
      {"parallelize", "With --parallel, marks loops for OpenMP. Comes last.", find_parallel_loops,
       /*is_analysis=*/true}};
  for (const simplify::Pass& pass : simplify::clean_up_passes(options))
    passes.push_back({pass.name, "One of the clean-up passes.",
                      [pass](ir::Module& module, const PassOptions& given, Diagnostics& /*diagnostics*/) {
                        for (ir::Function& function : module.functions) simplify::repeat(pass, module, function, given);
                      }});
  llvm::append_range(passes, options.added_passes);
  return passes;
}

PassTimes run_passes(llvm::ArrayRef<std::string> names, ir::Module& module, const PassOptions& options,
                     Diagnostics& diagnostics) {
  const std::vector<NamedPass> passes = registered_passes(options);
  PassTimes times;
  for (const std::string& name : names) {
    const auto pass = std::ranges::find(passes, name, &NamedPass::name);
    if (pass == passes.end()) throw std::invalid_argument("there is no pass '" + name + "'");
    const auto start = std::chrono::steady_clock::now();
    pass->run(module, options, diagnostics);
    if (pass->is_analysis)
      times.analyses += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (options.verify) ir::verify(module, "after " + name);
  }
  return times;
}

}  // namespace stagecraft
