#include "passes/emit/provoked_warnings.h"

#include "passes/ir/queries.h"

namespace stagecraft::emit {
namespace {

bool is_object_address(const ir::Module& module, const ir::Function& function, ir::ValueId id) {
  const ir::Value& value = function.values[id];
  if (value.opcode == ir::Opcode::Convert && ir::is_pointer(module.types, value.type))
    return is_object_address(module, function, value.operands[0]);
  return llvm::is_contained({ir::Opcode::SlotAddress, ir::Opcode::GlobalAddress, ir::Opcode::String,
                             ir::Opcode::ElementAddress, ir::Opcode::FieldAddress},
                            value.opcode);
}

/// Null if there is none.
const char* warning_of(const ir::Module& module, const ir::Function& function, const ir::Value& value) {
  if (value.operands.empty()) return nullptr;
  // A format that the source wrote in the call itself is no operand.
  if (value.opcode == ir::Opcode::Call && module.forms[value.index].text.find("printf($0,") != std::string::npos &&
      function.values[value.operands[0]].opcode == ir::Opcode::String)
    return "-Wformat-extra-args";
  const bool has_address = is_object_address(module, function, value.operands[0]);
  if (value.opcode == ir::Opcode::Convert)
    return has_address && value.type == ir::builtin::Bool ? "-Waddress" : nullptr;
  const llvm::APInt* right = value.operands.size() == 2 ? ir::constant_of(function, value.operands[1]) : nullptr;
  if (right == nullptr || ir::is_floating(module.types, value.type)) return nullptr;
  switch (value.opcode) {
    case ir::Opcode::Divide:
    case ir::Opcode::Remainder:
      return right->isZero() ? "-Wdiv-by-zero" : nullptr;
    case ir::Opcode::ShiftLeft:
    case ir::Opcode::ShiftRight:
      return right->uge(module.types[value.type].bits) ? "-Wshift-count-overflow" : nullptr;
    case ir::Opcode::Equal:
    case ir::Opcode::NotEqual:
      return has_address && right->isZero() ? "-Waddress" : nullptr;
    default:
      return nullptr;
  }
}

bool is_past_its_array(const ir::Module& module, const ir::Function& function, ir::ValueId id) {
  const ir::Value& address = function.values[id];
  if (address.opcode != ir::Opcode::ElementAddress) return false;
  const llvm::APInt* index = ir::constant_of(function, address.operands[1]);
  const std::uint64_t count = module.types[ir::pointee_of(module, function, address.operands[0])].count;
  return index != nullptr && count != 0 && index->uge(count);
}

}  // namespace

std::set<std::string> provoked_warnings(const ir::Module& module, const ir::Function& function) {
  std::set<std::string> warnings;
  for (const ir::Block& block : function.blocks) {
    for (const ir::ValueId id : block.operations) {
      const ir::Value& value = function.values[id];
      if (const char* warning = warning_of(module, function, value)) warnings.insert(warning);
      const bool is_access = value.opcode == ir::Opcode::Load || value.opcode == ir::Opcode::Store;
      if (is_access && is_past_its_array(module, function, value.operands[0])) warnings.insert("-Warray-bounds");
    }
  }
  return warnings;
}

}  // namespace stagecraft::emit
