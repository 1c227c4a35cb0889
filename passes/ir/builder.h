// Adds values and blocks to a function.
#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "passes/ir/id_table.h"
#include "passes/ir/ir.h"

namespace stagecraft::ir {

/// These two search the whole module: keep the result.
TextId intern_text(Module& module, std::string_view text);
std::uint32_t intern_form(Module& module, const Form& form);

/// Leaves are uniqued, so equal constants are one value. A builder reads all of the function's values for its first
/// leaf, so a pass makes one. Adding a value or a block invalidates references to the others.
class Builder {
 public:
  Builder(Module& module, Function& function) : module_(module), function_(function) {}

  Module& module() const { return module_; }
  Function& function() const { return function_; }

  /// The bits are extended with zeros, or cut, to the type's width.
  ValueId constant(TypeId type, const llvm::APInt& bits);
  /// Of any scalar type.
  ValueId integer(TypeId type, std::int64_t number);
  ValueId boolean(bool truth) { return integer(builtin::Bool, truth ? 1 : 0); }
  ValueId floating(TypeId type, llvm::APFloat number);
  ValueId floating(TypeId type, double number) { return floating(type, llvm::APFloat(number)); }
  ValueId string(TextId text);
  ValueId parameter(std::uint32_t index);
  ValueId slot_address(std::uint32_t index);
  ValueId global_address(std::uint32_t index);
  /// Gives the new slot's address.
  ValueId add_slot(TypeId type, TextId name = 0);

  BlockId add_block();
  ValueId add_argument(BlockId block, TypeId type, TextId name = 0);
  /// An operation that the caller will list in a block.
  ValueId create(Value operation);
  ValueId append(BlockId block, Value operation);
  ValueId append(BlockId block, Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands, std::uint32_t index = 0);

  void jump(BlockId from, Edge edge);
  void branch(BlockId from, ValueId condition, Edge if_true, Edge if_false);
  void return_from(BlockId from, ValueId result = none);

 private:
  ValueId leaf(Opcode opcode, TypeId type, std::uint32_t index);

  Module& module_;
  Function& function_;
  std::optional<ConstantIndex> constants_;
  llvm::DenseMap<std::pair<Opcode, std::uint32_t>, ValueId> other_leaves_;  ///< Empty until one is asked for.
};

}  // namespace stagecraft::ir
