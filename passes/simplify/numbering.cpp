#include "passes/simplify/numbering.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>
#include <numeric>

#include "passes/ir/id_table.h"
#include "passes/ir/queries.h"

namespace stagecraft::simplify {
using namespace ir;

ValueNumbers::ValueNumbers(const Module& module, const Function& function, llvm::ArrayRef<BlockId> order)
    : numbers(function.values.size()) {
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto key_of = [&](const Value& value) {
    llvm::SmallVector<std::uint32_t, 8> key = {static_cast<std::uint32_t>(value.opcode), value.type, value.index};
    for (const ValueId operand : value.operands) key.push_back(numbers[operand]);
    if (is_commutative(value.opcode) && key[3] > key[4]) std::swap(key[3], key[4]);
    return key;
  };
  // Most operations are the first to use their latest operand. They are found from that, which is near in memory, and
  // only the others go into a hash table.
  std::vector<ValueId> first_users(function.values.size(), none);
  const auto latest_operand = [&](const Value& value) {
    std::pair<bool, ValueId> latest = {false, 0};
    for (const ValueId operand : value.operands)
      latest = std::max(latest, {!is_leaf(function.values[operand].opcode), numbers[operand]});
    return latest.second;
  };
  IdTable others;
  const auto first_like = [&](ValueId id) {
    ValueId& first_user = first_users[latest_operand(function.values[id])];
    if (first_user == none) return first_user = id;
    const auto key = key_of(function.values[id]);
    const auto is_alike = [&](ValueId other) { return key_of(function.values[other]) == key; };
    if (is_alike(first_user)) return first_user;
    return others.find_or_add(llvm::hash_combine_range(key.begin(), key.end()), id, is_alike);
  };
  for (const BlockId block : order) {
    for (const ValueId id : function.blocks[block].operations) {
      const Value& value = function.values[id];
      if (value.opcode == Opcode::Load || (value.opcode != Opcode::Math && has_effect(module, function, value)))
        continue;
      const ValueId first = first_like(id);
      (reads_memory(module, value) ? form_numbers[id] : numbers[id]) = first;
    }
  }
}

}  // namespace stagecraft::simplify
