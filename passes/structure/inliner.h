// Leaving SSA: which values become parts of expressions, and which share a variable.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/ir/math_state.h"
#include "passes/structure/body.h"

namespace stagecraft::structure {

/// Puts an operation in the place of its only use, where that moves no read or trap across an effect and leaves no two
/// effects to race within one expression.
class Inliner {
 public:
  explicit Inliner(Expressions& expressions);

  /// Whether all operations of a block can be parts of the one expression that its terminator uses.
  bool is_one_expression(BlockId block);
  /// Takes the operations out of such a block. They will be evaluated when `select` picks their side.
  void make_lazy(BlockId block, ValueId select);
  /// For when the edges of two blocks become one.
  void forget_use(ValueId id) { --uses_[id]; }
  /// Adds a value that will have one use.
  ValueId add(ir::Value value);
  /// Likewise, as a part of a lazy side.
  ValueId add_lazy(ir::Value value);

  /// Decides for all blocks. By ValueId.
  std::vector<bool> finish(const std::vector<ValueId>& kept);

 private:
  /// What a user offers to an operand.
  struct Offer {
    std::uint32_t root = none;  ///< The position of the statement in which it would be evaluated.
    std::uint32_t effects_above = 0, accesses_above = 0;  ///< Among the operations between it and the root.
    Access most = Access::Effect;
  };

  void grow();
  ir::MathError error_of(ValueId id) const;
  ir::MathError find_commuting_error() const;
  Access access(ValueId id) const;
  bool may_set_errno(ValueId id) const { return has_lazy_error_[id] || error_of(id) != ir::MathError::None; }
  Access most_in_operand(ValueId user, std::size_t operand) const;
  void find_weak_names();
  bool yields_name(ValueId id, const ir::Value& user, std::size_t operand) const;
  void measure(const ir::Block& block, bool keeps_names);
  void decide(const ir::Block& block, bool keeps_names);

  Expressions& expressions_;
  /// The Math that may set this code is ordered as a read is, since no read in the function can tell.
  ir::MathError commuting_error_ = find_commuting_error();
  std::vector<std::uint32_t> uses_;
  std::vector<bool> is_inlined_;
  std::vector<bool> is_kept_;
  std::vector<bool> has_weak_name_;  ///< It shares its name with its neighbours, so the name tells the reader little.
  std::vector<bool> holds_access_;   ///< In its tree, which is better kept whole than moved across an effect in part.
  std::vector<Access> lazy_access_;
  std::vector<bool> has_lazy_error_;
  std::vector<std::uint32_t> lazy_size_;
  std::vector<std::uint32_t> size_;  ///< Of the tree that a candidate would bring along; 0 for other values.
  std::vector<Offer> offers_;
};

/// Restores `&&`, `||` and `?:`, as Selects with lazy sides.
void fold_conditions(Body& body, Inliner& inliner);

/// Fills Body::variable_of. Values share a variable if one flows into the other and they are never alive at once.
void assign_variables(Body& body, const std::vector<bool>& is_inlined);

}  // namespace stagecraft::structure
