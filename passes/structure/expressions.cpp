#include "passes/structure/expressions.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"

namespace stagecraft::structure {
namespace {

Opcode opposite_comparison(Opcode opcode) {
  switch (opcode) {
    case Opcode::Equal:
      return Opcode::NotEqual;
    case Opcode::NotEqual:
      return Opcode::Equal;
    case Opcode::Less:
      return Opcode::GreaterEqual;
    case Opcode::LessEqual:
      return Opcode::Greater;
    case Opcode::Greater:
      return Opcode::LessEqual;
    default:
      return Opcode::Less;
  }
}

}  // namespace

bool Expressions::is_constant(ValueId id, std::uint64_t bits) const {
  return is_constant(id) && function_.constants[(*this)[id].index] == bits;
}

std::string_view Expressions::name(ValueId id) const {
  const ir::Value& value = (*this)[id];
  if (value.opcode == Opcode::Parameter) return function_.parameters[value.index].name;
  if (value.name != 0 || value.opcode != Opcode::BlockArgument) return module_->texts[value.name];
  return variable_names_.lookup(id);
}

Access Expressions::own_access(ValueId id) const {
  const ir::Value& value = (*this)[id];
  if (ir::has_effect(*module_, function_, value)) return Access::Effect;
  const bool divides = value.opcode == Opcode::Divide || value.opcode == Opcode::Remainder;
  const bool may_stop = (divides || value.opcode == Opcode::Call) && ir::may_trap(*module_, function_, value);
  return may_stop || ir::reads_memory(*module_, value) ? Access::Read : Access::None;
}

ValueId Expressions::add(ir::Value value) {
  function_.values.push_back(std::move(value));
  return size() - 1;
}

ValueId Expressions::integer(TypeId type, std::uint64_t number) {
  function_.constants.emplace_back(module_->types[type].bits, number);
  return add({Opcode::Constant, type, static_cast<std::uint32_t>(function_.constants.size() - 1)});
}

ValueId Expressions::variable(TypeId type, std::string_view name) {
  const ValueId id = add({Opcode::BlockArgument, type});
  if (!name.empty()) variable_names_[id] = name;
  return id;
}

ValueId Expressions::equal(ValueId left, ValueId right) {
  if ((*this)[left].type == ir::builtin::Bool && is_constant(right))
    return is_constant(right, 0) ? negation(left) : left;
  return add({Opcode::Equal, ir::builtin::Bool, 0, {left, right}});
}

ValueId Expressions::both(ValueId left, ValueId right) {
  return add({Opcode::Select, ir::builtin::Bool, 0, {left, right, integer(ir::builtin::Bool, 0)}});
}

ValueId Expressions::either(ValueId left, ValueId right) {
  return add({Opcode::Select, ir::builtin::Bool, 0, {left, integer(ir::builtin::Bool, 1), right}});
}

bool Expressions::is_both(ValueId id) const {
  const ir::Value& value = (*this)[id];
  return value.opcode == Opcode::Select && value.type == ir::builtin::Bool && is_constant(value.operands[2], 0);
}

bool Expressions::is_either(ValueId id) const {
  const ir::Value& value = (*this)[id];
  return value.opcode == Opcode::Select && value.type == ir::builtin::Bool && is_constant(value.operands[1], 1);
}

bool Expressions::has_plain_negation(ValueId condition) const {
  const ir::Value& value = (*this)[condition];
  if (is_both(condition)) return has_plain_negation(value.operands[0]) || has_plain_negation(value.operands[1]);
  if (is_either(condition)) return has_plain_negation(value.operands[0]) || has_plain_negation(value.operands[2]);
  if (value.opcode == Opcode::Equal || value.opcode == Opcode::NotEqual || value.opcode == Opcode::Not) return true;
  // With a NaN, `!(a < b)` is not `a >= b`.
  return ir::is_comparison(value.opcode) && !ir::is_floating(module_->types, (*this)[value.operands[0]].type);
}

ValueId Expressions::negation(ValueId condition) {
  ir::Value value = (*this)[condition];
  if (is_constant(condition)) return integer(ir::builtin::Bool, is_constant(condition, 0) ? 1 : 0);
  if (!has_plain_negation(condition)) return add({Opcode::Not, ir::builtin::Bool, 0, {condition}, 0, value.place});
  if (value.opcode == Opcode::Not) return value.operands[0];
  if (value.opcode == Opcode::Select) {
    const ValueId left = negation(value.operands[0]);
    return is_both(condition) ? either(left, negation(value.operands[1])) : both(left, negation(value.operands[2]));
  }
  value.opcode = opposite_comparison(value.opcode);
  return add(std::move(value));
}

bool Expressions::are_same(ValueId a, ValueId b) const {
  if (a == b) return true;
  const ir::Value& left = (*this)[a];
  const ir::Value& right = (*this)[b];
  if (left.opcode != right.opcode || left.type != right.type || is_variable(a)) return false;
  if (is_constant(a))
    return llvm::APInt::isSameValue(function_.constants[left.index], function_.constants[right.index]);
  return left.index == right.index && own_access(a) != Access::Effect &&
         std::ranges::equal(left.operands, right.operands, [&](ValueId x, ValueId y) { return are_same(x, y); });
}

Access Expressions::access(ValueId root) const {
  Access result = Access::None;
  for_each_node(root, [&](ValueId id) { result = std::max(result, own_access(id)); });
  return result;
}

std::size_t Expressions::tree_size(ValueId root) const {
  std::size_t result = 0;
  for_each_node(root, [&](ValueId) { ++result; });
  return result;
}

bool Expressions::reads(ValueId root, ValueId variable) const {
  bool result = false;
  for_each_node(root, [&](ValueId id) { result = result || id == variable; });
  return result;
}

}  // namespace stagecraft::structure
