#include "passes/pipeline.h"

#include "passes/ir/uses.h"
#include "passes/ir/verify.h"

namespace stagecraft {

void optimize(ir::Module& module, const PassOptions& options, Diagnostics& /*diagnostics*/) {
  for (ir::Function& function : module.functions) {
    ir::remove_unreachable_blocks(function);
    if (options.verify) ir::verify(module, function);
  }
}

}  // namespace stagecraft
