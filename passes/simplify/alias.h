// Which accesses may touch the same memory. The model knows objects and byte offsets. It ignores types, so unions,
// character pointers and -fno-strict-aliasing need no rules.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/ir/ir.h"
#include "passes/simplify/numbering.h"

namespace stagecraft::simplify {

/// An address, as a part that is known only at run time plus a constant.
struct Address {
  ir::ValueId root = ir::none;  ///< The pointer that it was derived from by arithmetic and casts alone.
  ir::ValueId base = ir::none;  ///< Names the run-time part. It is the root if there is no other.
  std::int64_t offset = 0;      ///< In bytes.
};

/// A snapshot of a function. The answers hold for two accesses between which no value that they share is computed
/// anew: they say nothing of different trips of a loop, but for `may_share_object`.
class AliasModel {
 public:
  AliasModel(const ir::Module& module, const ir::Function& function, const ValueNumbers& numbers,
             llvm::ArrayRef<ir::BlockId> reverse_post_order);

  Address address_of(ir::ValueId pointer) const;
  /// Whether a pointer is into a slot whose address goes only to loads, stores, comparisons and address arithmetic.
  /// No call, and no pointer with another root, reaches such a slot.
  bool is_private(ir::ValueId pointer) const;
  /// Whether a pointer is into a table or a string literal.
  bool is_constant(ir::ValueId pointer) const;
  /// Whether a pointer designates a bit-field, which holds less than its type does.
  bool is_bit_field(ir::ValueId pointer) const;

  bool may_share_object(ir::ValueId a, ir::ValueId b) const;
  /// Of the objects that two pointers point to.
  bool may_overlap(ir::ValueId a, ir::ValueId b) const;
  /// Whether an operation may change, or may look at, what a pointer points to.
  bool may_write(const ir::Value& operation, ir::ValueId pointer) const;
  bool may_read(const ir::Value& operation, ir::ValueId pointer) const;

 private:
  void find_addresses(const ValueNumbers& numbers, llvm::ArrayRef<ir::BlockId> order);
  void find_escapes();

  const ir::Module& module_;
  const ir::Function& function_;
  std::vector<Address> addresses_;  ///< Of derived pointers.
  std::vector<bool> has_escaped_;   ///< By root.
};

/// Whether the function has a load, a store or a call that reads: if not, there is no use for a model.
bool has_accesses(const ir::Module& module, const ir::Function& function);

}  // namespace stagecraft::simplify
