// The arrays of numbers whose elements have ranges: constant tables, and local objects that only loads and stores see.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <vector>

#include "passes/ir/ir.h"
#include "passes/ranges/range.h"

namespace stagecraft::ranges {

/// An array of any rank, with its elements counted in one row. A scalar is an array of one.
struct Array {
  ir::ValueId address = ir::none;  ///< A SlotAddress, or the GlobalAddress of a table.
  ir::TypeId element = 0;
  std::uint64_t count = 0;
  bool is_table = false;
  bool escapes = false;                    ///< Something other than a load or a store sees its address.
  std::vector<ir::ValueId> pointers = {};  ///< The operations that give addresses inside it.
  std::vector<ir::ValueId> accesses = {};  ///< Its loads and stores.
};

/// Elements from `first` up to, but without, `end`.
struct Elements {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

class Arrays {
 public:
  /// `blocks` lists each block after those that dominate it.
  Arrays(const ir::Module& module, const ir::Function& function, const std::vector<ir::BlockId>& blocks);

  const std::vector<Array>& all() const { return arrays_; }
  /// The index in `all` of the table or unescaped local that a pointer points into, or `none`.
  std::uint32_t array_of(ir::ValueId pointer) const;
  /// Those that such a pointer may designate.
  Elements elements(ir::ValueId pointer, llvm::function_ref<const Range&(ir::ValueId)> range_of) const;
  /// The range of each element of a table.
  std::vector<Range> contents(const Array& table) const;

 private:
  std::uint32_t find(ir::ValueId pointer);
  void see(ir::ValueId operation);

  const ir::Module& module_;
  const ir::Function& function_;
  std::vector<Array> arrays_;
  llvm::DenseMap<ir::ValueId, std::uint32_t> array_of_;
  llvm::DenseMap<std::pair<ir::Opcode, std::uint32_t>, std::uint32_t> array_of_object_;
};

}  // namespace stagecraft::ranges
