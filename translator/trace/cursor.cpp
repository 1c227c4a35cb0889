#include "translator/trace/cursor.h"

#include <stdexcept>

#include "passes/ir/queries.h"

namespace stagecraft::trace {

using ir::Opcode;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

Cursor::Cursor(Catalog& catalog, ir::Function& function, std::uint32_t cell_count)
    : catalog_(catalog), builder_(catalog.module(), function), contents_(cell_count, ir::none), names_(cell_count) {}

void Cursor::refuse(std::string message) const {
  throw InputError(catalog_.module().places[place_ != 0 ? place_ : function().place], std::move(message));
}

void Cursor::label(ValueId value, ir::TextId name) {
  if (value == ir::none || name == 0) return;
  ir::Value& labelled = function().values[value];
  if (labelled.opcode == Opcode::Parameter && !function().is_entry) {
    std::string& parameter = function().parameters[labelled.index].name;
    if (parameter.empty()) parameter = catalog_.module().texts[name];
  }
  if (labelled.name == 0 && !ir::is_leaf(labelled.opcode)) labelled.name = name;
}

void Cursor::name(const Operand& operand, ir::TextId name) {
  if (operand.slot() == ir::none) {
    names_[operand.cell()] = name;
    label(contents_[operand.cell()], name);
  } else if (ir::Slot& slot = function().slots[operand.slot()]; slot.name == 0) {
    slot.name = name;
  }
}

ValueId Cursor::constant_data(ValueId pointer) {
  if (pointer >= constant_data_.size()) constant_data_.resize(pointer + 1);
  constant_data_.set(pointer);
  return pointer;
}

ValueId Cursor::append(Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands, std::uint32_t index) {
  const ValueId value = builder_.append(block_, opcode, types()[type].unqualified, operands, index);
  function().values[value].place = place_;
  const bool keeps_object =
      ir::is_address_arithmetic(opcode) || (opcode == Opcode::Convert && ir::is_pointer(types(), type));
  return keeps_object && is_constant_data(operands[0]) ? constant_data(value) : value;
}

ValueId Cursor::convert(ValueId value, TypeId type) {
  type = types()[type].unqualified;
  const TypeId from = type_of(value);
  if (from == type) return value;
  const llvm::APInt* bits = ir::constant_of(function(), value);
  const bool is_null = bits != nullptr && bits->isZero() && ir::is_pointer(types(), from);
  if (from == ir::builtin::NullPointer || is_null) return zero(type);
  if (types()[type].kind == TypeKind::Record) return value;  // One class can go by two names.
  return append(Opcode::Convert, type, {value});
}

ValueId Cursor::element_address(ValueId array, ValueId index) {
  return append(Opcode::ElementAddress, types().pointer_to(types()[pointee_of(array)].element), {array, index});
}

ValueId Cursor::field_address(ValueId record, std::uint32_t index) {
  const ir::Type& outer = types()[pointee_of(record)];
  const ir::Field& field = types().body(pointee_of(record)).fields[index];
  const ir::Type& inner = types()[ir::innermost_element(types(), field.type)];
  const TypeId type = types().qualified(field.type, inner.is_const || (outer.is_const && !field.is_mutable),
                                        inner.is_volatile || outer.is_volatile);
  return append(Opcode::FieldAddress, types().pointer_to(type), {record}, index);
}

ValueId Cursor::load(ValueId pointer) { return append(Opcode::Load, pointee_of(pointer), {pointer}); }

ValueId Cursor::writable(ValueId pointer) {
  if (is_constant_data(pointer))
    refuse("the second stage writes to first-stage data here; declare the object dyn, such as dyn<int[4]>");
  const ir::Type& pointee = types()[ir::innermost_element(types(), pointee_of(pointer))];
  if (!pointee.is_const) return pointer;
  return convert(pointer, types().pointer_to(types().qualified(pointee_of(pointer), false, pointee.is_volatile)));
}

void Cursor::store(ValueId pointer, ValueId value) {
  const ValueId target = writable(pointer);
  append(Opcode::Store, ir::builtin::Void, {target, convert(value, pointee_of(target))});
}

ValueId Cursor::spill(ValueId value) {
  const ValueId slot = builder_.add_slot(type_of(value));
  store(slot, value);
  return slot;
}

ValueId Cursor::table(const Operand& operand) {
  return constant_data(builder_.global_address(catalog_.table(operand.low, place_)));
}

ValueId Cursor::address(const Operand& operand) {
  if (operand.slot() != ir::none) return builder_.slot_address(operand.slot());
  if (operand.kind == Kind::Table) return table(operand);
  if (operand.kind == Kind::Place) {
    const ValueId pointer = contents_[operand.cell()];
    if (pointer == ir::none) refuse("this refers to a second-stage object whose life has ended");
    return pointer;
  }
  Operand value = operand;
  value.by_address = false;
  return spill(read(value));
}

ValueId Cursor::read(const Operand& operand) {
  if (operand.by_address) return address(operand);
  const auto integer = [&](Word number) { return builder_.integer(ir::builtin::Int, number); };
  switch (operand.kind) {
    case Kind::Bits:
    case Kind::WideBits:
      return builder_.constant(operand.type, catalog_.bits(operand.kind, operand.type, operand.low, operand.high));
    case Kind::Text: {
      const ValueId text = constant_data(builder_.string(catalog_.text(catalog_.bytes(operand.low))));
      return operand.high == 0 ? text : append(Opcode::Offset, type_of(text), {text, integer(operand.high)});
    }
    case Kind::TableElement:
      return element_address(table(operand), integer(operand.high));
    case Kind::Variable:
      if (operand.slot() != ir::none) break;
      // There is no undefined value, and a correct program does not depend on this one.
      return contents_[operand.cell()] == ir::none ? zero(operand.type) : contents_[operand.cell()];
    case Kind::Place:
    case Kind::Table:
      break;
    default:
      throw std::logic_error("the trace reads an operand that has no value");
  }
  const ValueId pointer = address(operand);
  if (types()[operand.type].kind == TypeKind::Array) return element_address(pointer, integer(0));
  return convert(load(pointer), operand.type);
}

void Cursor::write(const Operand& result, ValueId value) {
  if (result.kind == Kind::None) return;
  if (result.kind == Kind::Place || result.slot() != ir::none) {
    if (value != ir::none) store(address(result), convert(value, result.type));
    return;
  }
  if (value != ir::none && result.is_variable()) value = convert(value, result.type);
  contents_[result.cell()] = value;
  if (result.is_new()) names_[result.cell()] = 0;
  label(value, names_[result.cell()]);
}

}  // namespace stagecraft::trace
