#include "passes/pipeline.h"

#include "passes/ir/verify.h"
#include "passes/simplify/simplify.h"

namespace stagecraft {

void optimize(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions) {
    simplify::run(module, function, options);
    if (options.verify) ir::verify(module, function);
  }
}

}  // namespace stagecraft
