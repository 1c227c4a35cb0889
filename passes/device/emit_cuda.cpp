#include <llvm/ADT/STLExtras.h>

#include "passes/device/kernels.h"
#include "passes/device/restrictions.h"
#include "passes/emit/standalone.h"
#include "passes/ir/uses.h"
#include "passes/ranges/passes.h"

namespace stagecraft {
namespace {

/// They speak to the host's compiler, and would keep the analysis from their loops.
void remove_openmp_pragmas(const ir::Module& module, ir::Function& function) {
  for (ir::Block& block : function.blocks)
    std::erase_if(block.operations, [&](ir::ValueId id) {
      const ir::Value& value = function.values[id];
      return value.opcode == ir::Opcode::Pragma && module.texts[value.index].starts_with("omp");
    });
}

}  // namespace

std::string emit_cuda(const ir::Module& finished, const PassOptions& options, Diagnostics& diagnostics) {
  ir::Module module = finished;
  // A device has no errno.
  module.semantics.math_sets_errno = false;
  for (ir::Function& function : module.functions) {
    remove_openmp_pragmas(module, function);
    ir::compact(function);
    device::require_device_code(module, function);
  }
  std::map<std::uint32_t, std::uint32_t> shares;
  for (std::uint32_t index = 0; index < finished.functions.size() && finished.functions[index].is_entry; ++index) {
    if (std::optional<ir::Function> share =
            device::thread_share_of(module, module.functions[index], options, diagnostics)) {
      shares[index] = module.functions.size();
      module.functions.push_back(std::move(*share));
    }
  }
  for (ir::Function& function : module.functions) ranges::wrap_in_unsigned(module, function);
  return emit::write_standalone(module, options.control, emit::Language::Cuda, shares);
}

}  // namespace stagecraft
