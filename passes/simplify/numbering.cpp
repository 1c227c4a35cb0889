#include "passes/simplify/numbering.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>
#include <numeric>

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
  // Open addressing, so that the table holds only ids: there may be millions.
  std::vector<ValueId> table(llvm::NextPowerOf2(2 * function.values.size()), none);
  for (const BlockId block : order) {
    for (const ValueId id : function.blocks[block].operations) {
      const Value& value = function.values[id];
      if (value.opcode == Opcode::Load || (value.opcode != Opcode::Math && has_effect(module, function, value)))
        continue;
      const auto key = key_of(value);
      std::size_t at = llvm::hash_combine_range(key.begin(), key.end()) & (table.size() - 1);
      while (table[at] != none && key_of(function.values[table[at]]) != key) at = (at + 1) & (table.size() - 1);
      if (table[at] == none) table[at] = id;
      (reads_memory(module, value) ? form_numbers[id] : numbers[id]) = table[at];
    }
  }
}

}  // namespace stagecraft::simplify
