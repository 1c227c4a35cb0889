#include <doctest/doctest.h>

#include "passes/simplify/simplify.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::simplify {

TEST_CASE("each clean-up pass keeps the behaviour of random functions") {
  std::vector passes = {fold,
                        remove_trivial_arguments,
                        thread_jumps,
                        merge_blocks,
                        merge_alike_arms,
                        form_selects,
                        form_switches,
                        promote_slots,
                        remove_redundant_accesses,
                        remove_dead_stores,
                        share_subexpressions,
                        remove_dead_code};
  for (std::uint64_t seed = 0; seed < ir::case_count(150); ++seed) {
    ir::Module module = ir::random_module(seed, {.is_irreducible = seed % 2 == 1, .has_memory = seed % 5 != 0});
    // Any order must do.
    std::swap(passes[seed % passes.size()], passes[seed * seed / 7 % passes.size()]);
    for (const auto pass : passes)
      if (!ir::check_pass(module, seed, [&](ir::Module& changed) { pass(changed, changed.functions[0]); })) return;
    if (!ir::check_pass(module, seed,
                        [](ir::Module& changed) { run(changed, changed.functions[0], {.verify = true}); }))
      return;
  }
}

}  // namespace stagecraft::simplify
