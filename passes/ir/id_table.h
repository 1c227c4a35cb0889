// Hash tables for functions with millions of values, where each cache miss shows.
#pragma once

#include <llvm/Support/MathExtras.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// A set of values. It holds only ids and hashes, so neither a collision nor growth looks at a value.
class IdTable {
 public:
  void reserve(std::size_t count) {
    if (2 * count < entries_.size()) return;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(llvm::NextPowerOf2(2 * count))))
      if (entry.id != none) find(entry.hash, [](ValueId) { return false; }) = entry;
  }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&entries_[hash & (entries_.size() - 1)]); }

  /// The value that `is_equal` accepts. If there is none, `id` is added.
  template <class IsEqual>
  ValueId find_or_add(std::uint32_t hash, ValueId id, const IsEqual& is_equal) {
    reserve(size_ + 1);
    Entry& entry = find(hash, is_equal);
    if (entry.id == none) {
      entry = {hash, id};
      ++size_;
    }
    return entry.id;
  }

 private:
  struct Entry {
    std::uint32_t hash = 0;
    ValueId id = none;
  };

  template <class IsEqual>
  Entry& find(std::uint32_t hash, const IsEqual& is_equal) {
    for (std::size_t at = hash;; ++at) {
      Entry& entry = entries_[at & (entries_.size() - 1)];
      if (entry.id == none || (entry.hash == hash && is_equal(entry.id))) return entry;
    }
  }

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
};

/// Finds a function's constants by their type and bits.
class ConstantIndex {
 public:
  explicit ConstantIndex(const Function& function);

  /// The first value that is this constant. If there is none, the caller is to make `id` that.
  ValueId find_or_add(TypeId type, const llvm::APInt& bits, ValueId id);

  /// Each constant that repeats an earlier one, with that one.
  std::vector<std::pair<ValueId, ValueId>> repeats;

 private:
  bool is_constant(ValueId id, TypeId type, const llvm::APInt& bits) const;

  const Function& function_;
  IdTable table_;
};

}  // namespace stagecraft::ir
