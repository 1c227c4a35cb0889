#include "passes/pipeline.h"

#include "passes/ir/verify.h"
#include "passes/roll/roll.h"
#include "passes/simplify/simplify.h"

namespace stagecraft {

void optimize(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  for (ir::Function& function : module.functions) {
    roll::roll_marked_loops(module, function, options, diagnostics);
    simplify::run(module, function, options);
    if (options.roll && roll::roll_long_runs(module, function)) simplify::run(module, function, options);
    if (options.verify) ir::verify(module, function);
  }
}

}  // namespace stagecraft
