// The values of a function, read as trees of expressions.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <string_view>

#include "passes/ir/ir.h"
#include "passes/ir/tries.h"

namespace stagecraft::structure {

using ir::BlockId;
using ir::none;
using ir::Opcode;
using ir::TypeId;
using ir::ValueId;

/// How firmly an operation is tied to its place among the others.
enum class Access : std::uint8_t {
  None,
  Read,    ///< Reads memory or may trap: it commutes with all but effects.
  Effect,  ///< Commutes with neither reads nor effects.
};

/// Owns a private copy of a function. Once the function has left SSA, a value whose opcode is BlockArgument or
/// Parameter is a variable, any other operand is a subexpression, and Select evaluates only the side that it picks.
/// Trees are of bounded size, so walks over them recurse.
class Expressions {
 public:
  Expressions(const ir::Module& module, ir::Function function) : module_(&module), function_(std::move(function)) {}

  const ir::Module& module() const { return *module_; }
  ir::Function& function() { return function_; }
  const ir::Function& function() const { return function_; }
  std::size_t size() const { return function_.values.size(); }
  /// Adding a value invalidates the result.
  const ir::Value& operator[](ValueId id) const { return function_.values[id]; }

  bool is_variable(ValueId id) const {
    return (*this)[id].opcode == Opcode::BlockArgument || (*this)[id].opcode == Opcode::Parameter;
  }
  bool is_constant(ValueId id) const { return (*this)[id].opcode == Opcode::Constant; }
  bool is_constant(ValueId id, std::uint64_t bits) const;
  /// What the source called a value, or else empty.
  std::string_view name(ValueId id) const;
  /// Of one operation, without its operands.
  Access own_access(ValueId id) const;

  ir::TryMark try_mark(ValueId id) const {
    return id == none ? ir::TryMark::None : ir::try_mark_of(*module_, (*this)[id]);
  }

  ValueId add(ir::Value value);
  ValueId integer(TypeId type, std::uint64_t number);
  /// The name must outlive this object.
  ValueId variable(TypeId type, std::string_view name);
  ValueId equal(ValueId left, ValueId right);
  ValueId both(ValueId left, ValueId right);
  ValueId either(ValueId left, ValueId right);
  /// The opposite of a condition, without a `!` where that is exact.
  ValueId negation(ValueId condition);

  bool is_both(ValueId id) const;    ///< Select(a, b, false).
  bool is_either(ValueId id) const;  ///< Select(a, true, b).
  bool are_same(ValueId a, ValueId b) const;
  Access access(ValueId root) const;
  std::size_t tree_size(ValueId root) const;
  bool reads(ValueId root, ValueId variable) const;

  template <class Visit>
  void for_each_node(ValueId root, const Visit& visit) const {
    if (root == none) return;
    visit(root);
    for (const ValueId operand : (*this)[root].operands) for_each_node(operand, visit);
  }
  template <class Visit>
  void for_each_variable(ValueId root, const Visit& visit) const {
    for_each_node(root, [&](ValueId id) {
      if (is_variable(id)) visit(id);
    });
  }

 private:
  bool has_plain_negation(ValueId condition) const;

  const ir::Module* module_;
  ir::Function function_;
  llvm::DenseMap<ValueId, std::string_view> variable_names_;
};

}  // namespace stagecraft::structure
