#include "translator/by_value/write/writer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Type.h>

#include "passes/ir/queries.h"
#include "translator/by_value/program/routine.h"

namespace stagecraft::by_value {

using ir::TypeKind;
namespace builtin = ir::builtin;

bool Writer::points_to_const(ValueId pointer) const {
  return types[ir::innermost_element(types, pointee_of(pointer))].is_const;
}

TypeId Writer::integer_type(unsigned bits, bool is_signed) const {
  for (const TypeId type : {builtin::SignedChar, builtin::Short, builtin::Int, builtin::Long, builtin::Int128})
    if (bits <= types[type].bits) return is_signed ? type : type + 1;
  throw Obstacle{"it computes with an integer of " + std::to_string(bits) + " bits"};
}

TypeId Writer::type_for(const llvm::Type* type) {
  if (type->isIntegerTy(1)) return builtin::Bool;
  if (type->isIntegerTy()) {
    const unsigned bits = type->getIntegerBitWidth();
    return integer_type(bits, bits >= types[builtin::Int].bits && llvm::isPowerOf2_32(bits));
  }
  if (type->isPointerTy()) return types.pointer_to(builtin::Void);
  for (const TypeId floating : {builtin::Float, builtin::Double, builtin::LongDouble})
    if (type->isFloatingPointTy() && &type->getFltSemantics() == &ir::semantics_of(floating)) return floating;
  throw Obstacle{"it computes with vectors, or with an unusual kind of number"};
}

TypeId Writer::bytes_pointer(bool is_const) {
  return types.pointer_to(types.qualified(builtin::UnsignedChar, is_const));
}

ValueId Writer::emit(Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands, std::uint32_t index) {
  const ir::Value operation{opcode, type, index, {operands.begin(), operands.end()}, 0, place()};
  // Conversions and addresses mostly go unwritten, or into another operation's text.
  written.operations += opcode == Opcode::Convert || ir::is_address_arithmetic(opcode) ? 0 : 1;
  written.effects += ir::writes_memory(builder.module(), operation) ? 1 : 0;
  return builder.append(block, operation);
}

ValueId Writer::index(std::int64_t number) {
  return builder.integer(llvm::isInt<32>(number) ? builtin::Int : builtin::Long, number);
}

ValueId Writer::convert(ValueId value, TypeId type) {
  type = types[type].unqualified;
  const TypeId from = type_of(value);
  if (from == type) return value;
  if (is(value, TypeKind::Pointer) && ir::is_pointer(types, type)) return convert_pointer(value, type);
  if ((*this)[value].opcode == Opcode::Convert && ir::is_integer(types, from)) {
    const ValueId inner = (*this)[value].operands[0];
    const ir::Type& first = types[type_of(inner)];
    const ir::Type& middle = types[from];
    const bool is_whole = first.kind == TypeKind::Integer || first.kind == TypeKind::Bool;
    const bool keeps_value =
        first.is_signed == middle.is_signed ? first.bits <= middle.bits : !first.is_signed && first.bits < middle.bits;
    const bool keeps_low_bits = ir::is_integer(types, type) && types[type].bits <= middle.bits;
    if (type_of(inner) == type && first.kind == TypeKind::Enum && first.bits <= middle.bits) return inner;
    if (is_whole && !ir::is_pointer(types, type) && (keeps_value || keeps_low_bits)) return convert(inner, type);
  }
  return emit(Opcode::Convert, type, {value});
}

ValueId Writer::convert_pointer(ValueId value, TypeId type) {
  while ((*this)[value].opcode == Opcode::Convert && is((*this)[value].operands[0], TypeKind::Pointer))
    value = (*this)[value].operands[0];
  if (type_of(value) == type) return value;
  const ir::Type& source = types.body(pointee_of(value));
  const ir::Type& target = types.body(types[type].element);
  if (source.kind == TypeKind::Array && target.kind != TypeKind::Array)
    return convert(emit(Opcode::ElementAddress, types.pointer_to(source.element), {value, index(0)}), type);
  // A cast from one class to another may look for a base.
  if (source.kind == TypeKind::Record && target.kind == TypeKind::Record && source.unqualified != target.unqualified)
    value = emit(Opcode::Convert, types.pointer_to(types.qualified(builtin::Void, points_to_const(value))), {value});
  return emit(Opcode::Convert, type, {value});
}

ValueId Writer::with_same_bits(ValueId value, TypeId type) {
  const TypeId from = type_of(value);
  if (ir::is_floating(types, from) == ir::is_floating(types, type)) {
    const bool mixes_enum = (is(value, TypeKind::Pointer) && types[type].kind == TypeKind::Enum);
    return convert(mixes_enum ? convert(value, types[type].element) : value, type);
  }
  if (from == builtin::LongDouble || type == builtin::LongDouble) throw Obstacle{"it uses the bytes of a long double"};
  const TypeId whole = integer_type(types[type].bits, false);
  const TypeId made = ir::is_floating(types, type) ? type : whole;
  const ValueId operand = ir::is_floating(types, from) ? value : convert(value, whole);
  const ir::Form form{"__builtin_bit_cast(" + types[made].name + ", $0)", ir::Effects::None};
  // A value that only passes through an integer comes back as it was.
  const ir::Value& before = (*this)[operand];
  if (before.opcode == Opcode::Call && builder.module().forms[before.index].text.starts_with("__builtin_bit_cast(") &&
      type_of(before.operands[0]) == made)
    return convert(before.operands[0], type);
  return convert(call(form, made, {operand}), type);
}

ValueId Writer::call(const ir::Form& form, TypeId type, llvm::ArrayRef<ValueId> operands) {
  const auto [known, is_new] = forms_.try_emplace(form.text + '\n' + llvm::join(form.callees, "\n"));
  if (is_new) {
    known->second = builder.module().forms.size();
    builder.module().forms.push_back(form);
  }
  return emit(Opcode::Call, type, operands, known->second);
}

ValueId Writer::call_standard(const std::string& header, const std::string& call, ir::Effects effects, TypeId type,
                              llvm::ArrayRef<ValueId> operands) {
  headers.insert("c" + header);
  return this->call({.text = "std::" + call, .effects = effects, .c_text = call, .c_header = header + ".h"}, type,
                    operands);
}

ValueId Writer::call_builtin(const std::string& text, TypeId type, llvm::ArrayRef<ValueId> operands) {
  return call({text, ir::Effects::None}, type, operands);
}

ValueId Writer::table(TypeId element, llvm::ArrayRef<llvm::APInt> numbers, const std::string& name) {
  std::string key = std::to_string(element);
  for (const llvm::APInt& number : numbers) key += ',' + llvm::toString(number, 16, false);
  const auto [known, is_new] = globals_.try_emplace(key, builder.module().globals.size());
  if (is_new) {
    const TypeId type = types.array_of(types.qualified(element, true), numbers.size());
    ir::Global table{name, type, true, {.type = type, .kind = ir::Data::Kind::List}};
    for (const llvm::APInt& number : numbers)
      table.contents.elements.push_back({.type = element, .bits = number.zextOrTrunc(types[element].bits)});
    builder.module().globals.push_back(std::move(table));
  }
  return builder.global_address(known->second);
}

ValueId Writer::global(const std::string& name, TypeId type) {
  const auto [known, is_new] = globals_.try_emplace(name, builder.module().globals.size());
  if (is_new) builder.module().globals.push_back({name, type});
  return builder.global_address(known->second);
}

ir::TextId Writer::text(llvm::StringRef text) {
  const auto [known, is_new] = texts_.try_emplace(text);
  if (is_new) known->second = ir::intern_text(builder.module(), text);
  return known->second;
}

ir::PlaceId Writer::place() {
  if (source == nullptr) return builder.function().place;
  const auto [known, is_new] = places_.try_emplace(source, builder.module().places.size());
  if (is_new) builder.module().places.push_back(place_of(*source));
  return known->second;
}

void Writer::name(ValueId value, llvm::StringRef name) {
  if ((*this)[value].name == 0 && !ir::is_leaf((*this)[value].opcode))
    builder.function().values[value].name = text(name);
}

}  // namespace stagecraft::by_value
