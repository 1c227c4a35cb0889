// What a folding rule works with. A rule gets an operation whose operands are folded already, and gives the value that
// replaces it, or `none`.
#pragma once

#include <optional>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"

namespace stagecraft::simplify {

class Rewriter : public ir::Builder {
 public:
  Rewriter(ir::Module& module, ir::Function& function, bool is_algebraic);

  /// From now on, new operations go at the end of this block.
  void enter(ir::BlockId block) { block_ = block; }
  /// Gives what replaces an operation, or else appends it to the block and gives it back.
  ir::ValueId add_folded(ir::ValueId id);
  /// A new operation, folded in its turn.
  ir::ValueId make(ir::Opcode opcode, ir::TypeId type, llvm::ArrayRef<ir::ValueId> operands, std::uint32_t index = 0);

  const ir::TypeTable& types() const { return module().types; }
  ir::TypeId type_of(ir::ValueId id) const { return function().values[id].type; }
  ir::Opcode opcode_of(ir::ValueId id) const { return function().values[id].opcode; }
  ir::ValueId operand_of(ir::ValueId id, unsigned which = 0) const { return function().values[id].operands[which]; }
  bool is_in_this_block(ir::ValueId id) const { return id < homes_.size() && homes_[id] == block_; }
  std::optional<llvm::APInt> bits_of(ir::ValueId id) const;
  std::optional<llvm::APFloat> floating_of(ir::ValueId id) const;

 private:
  bool is_algebraic_;
  ir::BlockId block_ = 0;
  ir::PlaceId place_ = 0;
  std::vector<ir::BlockId> homes_;
};

/// Operations on constants, and loads from constant data.
ir::ValueId fold_constants(Rewriter& rewriter, const ir::Value& operation);
/// Identities that keep every bit of every defined result.
ir::ValueId fold_identities(Rewriter& rewriter, const ir::Value& operation);
/// The rules of --fp=algebraic, which docs/floating-point.md lists.
ir::ValueId fold_algebra(Rewriter& rewriter, const ir::Value& operation);

}  // namespace stagecraft::simplify
