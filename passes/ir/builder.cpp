#include "passes/ir/builder.h"

#include <algorithm>

#include "passes/ir/queries.h"

namespace stagecraft::ir {

TextId intern_text(Module& module, std::string_view text) {
  const auto index = static_cast<TextId>(std::ranges::find(module.texts, text) - module.texts.begin());
  if (index == module.texts.size()) module.texts.emplace_back(text);
  return index;
}

std::uint32_t intern_form(Module& module, const Form& form) {
  const auto found = std::ranges::find_if(module.forms, [&](const Form& other) {
    return other.text == form.text && other.effects == form.effects && other.is_lvalue == form.is_lvalue;
  });
  const auto index = static_cast<std::uint32_t>(found - module.forms.begin());
  if (index == module.forms.size()) module.forms.push_back(form);
  return index;
}

ValueId Builder::constant(TypeId type, const llvm::APInt& bits) {
  const unsigned width = module_.types.body(type).bits;
  llvm::APInt fitted = width == 0 ? bits : bits.zextOrTrunc(width);
  if (!constants_) constants_.emplace(function_);
  const ValueId id = constants_->find_or_add(type, fitted, static_cast<ValueId>(function_.values.size()));
  if (id == function_.values.size()) {
    create({.type = type, .index = static_cast<std::uint32_t>(function_.constants.size())});
    function_.constants.push_back(std::move(fitted));
  }
  return id;
}

ValueId Builder::integer(TypeId type, std::int64_t number) {
  if (is_floating(module_.types, type)) return floating(type, static_cast<double>(number));
  return constant(type, llvm::APInt(64, number).sextOrTrunc(std::max(module_.types.body(type).bits, 1U)));
}

ValueId Builder::floating(TypeId type, llvm::APFloat number) {
  bool loses_information = false;
  number.convert(semantics_of(type), llvm::APFloat::rmNearestTiesToEven, &loses_information);
  return constant(type, number.bitcastToAPInt());
}

ValueId Builder::leaf(Opcode opcode, TypeId type, std::uint32_t index) {
  if (other_leaves_.empty())
    for (ValueId id = 0; id < function_.values.size(); ++id)
      if (const Value& value = function_.values[id]; is_leaf(value.opcode) && value.opcode != Opcode::Constant)
        other_leaves_.try_emplace({value.opcode, value.index}, id);
  const auto [found, is_new] = other_leaves_.try_emplace({opcode, index}, none);
  if (is_new) found->second = create({.opcode = opcode, .type = type, .index = index});
  return found->second;
}

ValueId Builder::string(TextId text) {
  return leaf(Opcode::String, module_.types.pointer_to(module_.types.qualified(builtin::Char, true)), text);
}

ValueId Builder::parameter(std::uint32_t index) {
  return leaf(Opcode::Parameter, function_.parameters[index].type, index);
}

ValueId Builder::slot_address(std::uint32_t index) {
  return leaf(Opcode::SlotAddress, module_.types.pointer_to(function_.slots[index].type), index);
}

ValueId Builder::global_address(std::uint32_t index) {
  return leaf(Opcode::GlobalAddress, module_.types.pointer_to(module_.globals[index].type), index);
}

ValueId Builder::add_slot(TypeId type, TextId name) {
  function_.slots.push_back({.type = type, .name = name});
  return slot_address(static_cast<std::uint32_t>(function_.slots.size() - 1));
}

BlockId Builder::add_block() {
  function_.blocks.emplace_back();
  return static_cast<BlockId>(function_.blocks.size() - 1);
}

ValueId Builder::add_argument(BlockId block, TypeId type, TextId name) {
  const ValueId id = create({.opcode = Opcode::BlockArgument, .type = type, .name = name});
  function_.blocks[block].arguments.push_back(id);
  return id;
}

ValueId Builder::create(Value operation) {
  function_.values.push_back(std::move(operation));
  return static_cast<ValueId>(function_.values.size() - 1);
}

ValueId Builder::append(BlockId block, Value operation) {
  const ValueId id = create(std::move(operation));
  function_.blocks[block].operations.push_back(id);
  return id;
}

ValueId Builder::append(BlockId block, Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands,
                        std::uint32_t index) {
  return append(block, {.opcode = opcode, .type = type, .index = index, .operands{operands.begin(), operands.end()}});
}

void Builder::jump(BlockId from, Edge edge) {
  function_.blocks[from].terminator = {.kind = Exit::Jump, .edges = {std::move(edge)}};
}

void Builder::branch(BlockId from, ValueId condition, Edge if_true, Edge if_false) {
  function_.blocks[from].terminator = {
      .kind = Exit::Branch, .value = condition, .edges = {std::move(if_true), std::move(if_false)}};
}

void Builder::return_from(BlockId from, ValueId result) {
  function_.blocks[from].terminator = {.kind = Exit::Return, .value = result};
}

}  // namespace stagecraft::ir
