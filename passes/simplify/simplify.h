// The clean-up passes. Each needs valid IR without unreachable blocks or two values for one leaf, leaves it so, and
// returns whether it changed anything. None moves an operation, so what may trap stays under its guard. Assume, Pragma
// and roll marks are kept.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "passes/ir/ir.h"
#include "passes/pipeline.h"

namespace stagecraft::simplify {

/// Computes what is constant, applies exact identities, and turns constant branches into jumps.
bool fold(ir::Module& module, ir::Function& function);
/// The same, with the rules of --fp=algebraic too.
bool fold_algebraically(ir::Module& module, ir::Function& function);
/// Writes `-(x * 2.0)` as `x * -2.0`, where algebraic folding took the sign out and no sum absorbed it.
bool return_signs_to_constants(ir::Module& module, ir::Function& function);

/// Removes block arguments that only ever get one value, through cycles too, or that repeat another argument.
bool remove_trivial_arguments(ir::Module& module, ir::Function& function);

/// Lets edges skip blocks that only jump on, or that only test what the edge passes as a constant. Copies no code, and
/// never skips a loop's header, so that loops keep their shape.
bool thread_jumps(ir::Module& module, ir::Function& function);
/// Joins each block to its only predecessor, if that jumps to it.
bool merge_blocks(ir::Module& module, ir::Function& function);
/// Keeps one of the alike blocks that a branch or switch chooses among.
bool merge_alike_arms(ir::Module& module, ir::Function& function);
/// Turns a branch that only chooses one value into a Select.
bool form_selects(ir::Module& module, ir::Function& function);
/// Turns a chain of comparisons of one value with constants into a Switch.
bool form_switches(ir::Module& module, ir::Function& function);

/// Cuts the copies into and out of a local aggregate into copies of its fields.
bool split_structs(ir::Module& module, ir::Function& function);
/// Turns slots into SSA values, scalar by scalar, where only loads and stores at constant offsets use them.
/// What is read before it is written reads as zero.
bool promote_slots(ir::Module& module, ir::Function& function);
/// Replaces a load, or a call that only reads, whose result is known, and removes a store that changes nothing.
bool remove_redundant_accesses(ir::Module& module, ir::Function& function);
/// Removes stores that are overwritten unseen in their block, and stores to slots that are never read.
bool remove_dead_stores(ir::Module& module, ir::Function& function);

/// Reuses the result of a dominating equal computation, unless it is so short that a variable would read worse.
/// Decides a branch that repeats a dominating one.
bool share_subexpressions(ir::Module& module, ir::Function& function);
/// Removes the operations and block arguments on which no effect or terminator depends. Loops stay, even empty ones.
bool remove_dead_code(ir::Module& module, ir::Function& function);
/// Removes a sine or cosine that stays only to set `errno`, where one of the same angle beside it does that too.
bool remove_idle_sines(ir::Module& module, ir::Function& function);

struct Pass {
  const char* name;
  bool (*run)(ir::Module&, ir::Function&);
};

/// Those that `run` repeats, in their order.
std::vector<Pass> clean_up_passes(const PassOptions& options);

/// Runs `passes` in turn until none finds more to do, or for a fixed number of rounds. Unreachable blocks are allowed.
void repeat(llvm::ArrayRef<Pass> passes, ir::Module& module, ir::Function& function, const PassOptions& options);

/// Repeats all the passes above, and compacts the function. --fp=algebraic takes `errno` out of the module's semantics.
void run(ir::Module& module, ir::Function& function, const PassOptions& options);

}  // namespace stagecraft::simplify
