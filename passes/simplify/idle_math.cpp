#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/math_state.h"
#include "passes/ir/uses.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;

bool remove_idle_sines(Module& module, Function& function) {
  const auto is_sine = [&](const Value& value) {
    return value.opcode == Opcode::Math && (module.texts[value.index] == "sin" || module.texts[value.index] == "cos");
  };
  if (!module.semantics.math_sets_errno || llvm::none_of(function.values, is_sine)) return false;
  const std::vector<std::uint32_t> uses = count_uses(function);
  llvm::DenseSet<ValueId> idle;
  for (Block& block : function.blocks) {
    llvm::SmallDenseMap<ValueId, ValueId> kept_for_angle;
    for (const ValueId id : block.operations) {
      const Value& value = function.values[id];
      if (may_access_errno(module, function, value) || math_error_of(module, function, value) > MathError::Domain)
        kept_for_angle.clear();
      if (!is_sine(value)) continue;
      const auto [kept, is_first] = kept_for_angle.try_emplace(value.operands[0], id);
      if (is_first) continue;
      if (uses[id] == 0)
        idle.insert(id);
      else if (uses[kept->second] == 0)
        idle.insert(std::exchange(kept->second, id));
    }
    if (!idle.empty()) std::erase_if(block.operations, [&](ValueId id) { return idle.contains(id); });
  }
  return !idle.empty();
}

}  // namespace stagecraft::simplify
