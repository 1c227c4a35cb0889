// Finding and replacing the uses of values. There are no use lists: a pass gathers its changes and applies them once.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// Calls `visit` with a reference to each ValueId that a terminator, const or not, holds.
template <class AnyTerminator, class Visit>
void for_each_terminator_use(AnyTerminator& terminator, const Visit& visit) {
  if (terminator.value != none) visit(terminator.value);
  for (auto& label : terminator.cases) visit(label);
  for (auto& edge : terminator.edges)
    for (auto& argument : edge.arguments) visit(argument);
}

/// Likewise for the operations and the terminator of one block.
template <class AnyFunction, class Visit>
void for_each_use_in(AnyFunction& function, BlockId block, const Visit& visit) {
  for (const ValueId id : function.blocks[block].operations)
    for (auto& operand : function.values[id].operands) visit(operand);
  for_each_terminator_use(function.blocks[block].terminator, visit);
}

/// Likewise for all blocks.
template <class AnyFunction, class Visit>
void for_each_use(AnyFunction& function, const Visit& visit) {
  for (BlockId block = 0; block < function.blocks.size(); ++block) for_each_use_in(function, block, visit);
}

/// By ValueId.
std::vector<std::uint32_t> count_uses(const Function& function);
/// By ValueId: the block that lists a value as an argument or operation, or `none`.
std::vector<BlockId> defining_blocks(const Function& function);

/// Values that are to give way to others. Chains are followed.
class Replacements {
 public:
  void replace(ValueId old_value, ValueId new_value);
  bool is_replaced(ValueId id) const { return id < next_.size() && next_[id] != none; }
  bool empty() const { return next_.empty(); }
  ValueId resolve(ValueId id);
  /// Rewrites all uses, and takes replaced operations and block arguments out of their blocks and edges. A new value
  /// without a name gets the old one's. Returns whether anything was replaced.
  bool apply(Function& function);

 private:
  std::vector<ValueId> next_;
};

/// Removes the block arguments that are marked, by ValueId, and what edges pass to them.
void remove_block_arguments(Function& function, const std::vector<bool>& is_removed);
/// Renumbers the remaining blocks, which keep their order. Returns whether there were any to remove.
bool remove_unreachable_blocks(Function& function);
/// Drops the values, constants and slots that no block mentions, makes equal leaves one value, and renumbers the rest.
void compact(Function& function);

}  // namespace stagecraft::ir
