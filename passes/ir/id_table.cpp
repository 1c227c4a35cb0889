#include "passes/ir/id_table.h"

#include <llvm/ADT/Hashing.h>

namespace stagecraft::ir {
namespace {

std::uint32_t hash_of_constant(TypeId type, const llvm::APInt& bits) {
  std::uint64_t hash = type;
  for (unsigned word = 0; word < bits.getNumWords(); ++word) hash = llvm::hash_combine(hash, bits.getRawData()[word]);
  return static_cast<std::uint32_t>(hash);
}

}  // namespace

ConstantIndex::ConstantIndex(const Function& function) : function_(function) {
  std::vector<std::pair<ValueId, std::uint32_t>> hashes;
  hashes.reserve(function.constants.size());
  for (ValueId id = 0; id < function.values.size(); ++id)
    if (const Value& value = function.values[id]; value.opcode == Opcode::Constant)
      hashes.emplace_back(id, hash_of_constant(value.type, function.constants[value.index]));
  table_.reserve(hashes.size());
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (i + ahead < hashes.size()) table_.prefetch(hashes[i + ahead].second);
    const ValueId id = hashes[i].first;
    const ValueId first = table_.find_or_add(hashes[i].second, id, [&](ValueId other) {
      return is_constant(other, function.values[id].type, function.constants[function.values[id].index]);
    });
    if (first != id) repeats.emplace_back(id, first);
  }
}

ValueId ConstantIndex::find_or_add(TypeId type, const llvm::APInt& bits, ValueId id) {
  return table_.find_or_add(hash_of_constant(type, bits), id,
                            [&](ValueId other) { return is_constant(other, type, bits); });
}

bool ConstantIndex::is_constant(ValueId id, TypeId type, const llvm::APInt& bits) const {
  const Value& value = function_.values[id];
  return value.opcode == Opcode::Constant && value.type == type &&
         llvm::DenseMapInfo<llvm::APInt>::isEqual(function_.constants[value.index], bits);
}

}  // namespace stagecraft::ir
