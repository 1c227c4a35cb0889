#include "passes/simplify/simplify.h"

#include <string>

#include "passes/ir/uses.h"
#include "passes/ir/verify.h"

namespace stagecraft::simplify {

void repeat(llvm::ArrayRef<Pass> passes, ir::Module& module, ir::Function& function, const PassOptions& options) {
  constexpr std::size_t max_rounds = 12;
  ir::remove_unreachable_blocks(function);
  ir::compact(function);
  std::size_t idle = 0;
  for (std::size_t turn = 0; idle < passes.size() && turn < max_rounds * passes.size(); ++turn) {
    const Pass& pass = passes[turn % passes.size()];
    idle = pass.run(module, function) ? 0 : idle + 1;
    if (options.verify && idle == 0) ir::verify(module, function, std::string("after ") + pass.name);
  }
}

std::vector<Pass> clean_up_passes(const PassOptions& options) {
  return {{"remove_trivial_arguments", remove_trivial_arguments},
          {"merge_blocks", merge_blocks},
          {"fold", options.algebraic ? fold_algebraically : fold},
          {"split_structs", split_structs},
          {"promote_slots", promote_slots},
          {"remove_redundant_accesses", remove_redundant_accesses},
          {"share_subexpressions", share_subexpressions},
          {"remove_dead_stores", remove_dead_stores},
          {"remove_dead_code", remove_dead_code},
          {"remove_idle_sines", remove_idle_sines},
          {"thread_jumps", thread_jumps},
          {"merge_alike_arms", merge_alike_arms}};
}

void run(ir::Module& module, ir::Function& function, const PassOptions& options) {
  if (options.algebraic) module.semantics.math_sets_errno = false;
  const std::vector<Pass> passes = clean_up_passes(options);
  repeat(passes, module, function, options);
  // These two hide tests from the passes above, so they come last.
  const bool has_new_switches = form_switches(module, function);
  if (form_selects(module, function) || has_new_switches) repeat(passes, module, function, options);
  if (options.algebraic) return_signs_to_constants(module, function);
  ir::compact(function);
}

}  // namespace stagecraft::simplify
