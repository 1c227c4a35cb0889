#include "passes/ir/uses.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

#include "passes/ir/id_table.h"
#include "passes/ir/queries.h"

namespace stagecraft::ir {

std::vector<std::uint32_t> count_uses(const Function& function) {
  std::vector<std::uint32_t> counts(function.values.size());
  for_each_use(function, [&](ValueId used) { ++counts[used]; });
  return counts;
}

std::vector<BlockId> defining_blocks(const Function& function) {
  std::vector<BlockId> blocks(function.values.size(), none);
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    for (const ValueId id : function.blocks[block].arguments) blocks[id] = block;
    for (const ValueId id : function.blocks[block].operations) blocks[id] = block;
  }
  return blocks;
}

void Replacements::replace(ValueId old_value, ValueId new_value) {
  new_value = resolve(new_value);
  if (new_value == old_value) return;
  if (old_value >= next_.size()) next_.resize(old_value + 1, none);
  next_[old_value] = new_value;
}

ValueId Replacements::resolve(ValueId id) {
  ValueId last = id;
  while (is_replaced(last)) last = next_[last];
  while (id != last) id = std::exchange(next_[id], last);
  return last;
}

bool Replacements::apply(Function& function) {
  if (empty()) return false;
  std::vector<bool> is_removed(function.values.size());
  for (ValueId id = 0; id < next_.size(); ++id) {
    if (next_[id] == none) continue;
    is_removed[id] = true;
    Value& successor = function.values[resolve(id)];
    if (successor.name == 0 && !is_leaf(successor.opcode)) successor.name = function.values[id].name;
  }
  remove_block_arguments(function, is_removed);
  for (Block& block : function.blocks) std::erase_if(block.operations, [&](ValueId id) { return is_removed[id]; });
  for_each_use(function, [&](ValueId& used) { used = resolve(used); });
  next_.clear();
  return true;
}

void remove_block_arguments(Function& function, const std::vector<bool>& is_removed) {
  const auto loses_argument = [&](const Block& block) {
    return llvm::any_of(block.arguments, [&](ValueId id) { return is_removed[id]; });
  };
  if (llvm::none_of(function.blocks, loses_argument)) return;
  for (Block& block : function.blocks) {
    for (Edge& edge : block.terminator.edges) {
      const std::vector<ValueId>& receivers = function.blocks[edge.target].arguments;
      std::size_t kept = 0;
      for (std::size_t i = 0; i < receivers.size(); ++i)
        if (!is_removed[receivers[i]]) edge.arguments[kept++] = edge.arguments[i];
      edge.arguments.resize(kept);
    }
  }
  for (Block& block : function.blocks) std::erase_if(block.arguments, [&](ValueId id) { return is_removed[id]; });
}

bool remove_unreachable_blocks(Function& function) {
  std::vector<BlockId> numbers(function.blocks.size(), none);
  std::vector<BlockId> reached = {0};
  numbers[0] = 0;
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const Edge& edge : function.blocks[reached[next]].terminator.edges)
      if (std::exchange(numbers[edge.target], 0) == none) reached.push_back(edge.target);
  if (reached.size() == function.blocks.size()) return false;

  BlockId kept = 0;
  for (BlockId block = 0; block < numbers.size(); ++block) {
    if (numbers[block] == none) continue;
    if (kept != block) function.blocks[kept] = std::move(function.blocks[block]);
    numbers[block] = kept++;
  }
  function.blocks.resize(kept);
  for (Block& block : function.blocks)
    for (Edge& edge : block.terminator.edges) edge.target = numbers[edge.target];
  return true;
}

void compact(Function& function) {
  std::vector<Value> values;
  std::vector<llvm::APInt> constants;
  std::vector<Slot> slots;
  llvm::DenseMap<std::pair<Opcode, std::uint32_t>, ValueId> known_leaves;
  // Room that is not used costs nothing, and the next pass would otherwise move them all for its first new value.
  values.reserve(function.values.size() * 3 / 2);
  constants.reserve(function.constants.size() * 2);
  const auto keep = [&](Value& value) {
    const auto id = static_cast<ValueId>(values.size());
    if (value.opcode == Opcode::Constant) {
      constants.push_back(function.constants[value.index]);
      value.index = static_cast<std::uint32_t>(constants.size() - 1);
    } else if (is_leaf(value.opcode)) {
      const auto [found, is_new] = known_leaves.try_emplace({value.opcode, value.index}, id);
      if (!is_new) return found->second;
      if (value.opcode == Opcode::SlotAddress) {
        slots.push_back(function.slots[value.index]);
        value.index = static_cast<std::uint32_t>(slots.size() - 1);
      }
    }
    values.push_back(std::move(value));
    return id;
  };
  std::vector<ValueId> numbers(function.values.size(), none);
  const std::vector<std::pair<ValueId, ValueId>> repeats = ConstantIndex(function).repeats;
  const llvm::DenseMap<ValueId, ValueId> originals(repeats.begin(), repeats.end());
  const auto renumber = [&](ValueId& id) {
    if (const auto found = originals.find(id); found != originals.end()) id = found->second;
    if (numbers[id] == none) numbers[id] = keep(function.values[id]);
    id = numbers[id];
  };
  for (Block& block : function.blocks) {
    for (ValueId& id : block.arguments) renumber(id);
    for (ValueId& id : block.operations) renumber(id);
  }
  // `values` never grows past what was reserved, so the references stay valid.
  for (Block& block : function.blocks) {
    for (const ValueId id : block.operations)
      for (ValueId& operand : values[id].operands) renumber(operand);
    for_each_terminator_use(block.terminator, renumber);
  }
  function.values = std::move(values);
  function.constants = std::move(constants);
  function.slots = std::move(slots);
}

}  // namespace stagecraft::ir
