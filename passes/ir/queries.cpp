#include "passes/ir/queries.h"

#include <climits>
#include <iterator>
#include <limits>

#include "passes/ir/math_state.h"

namespace stagecraft::ir {

bool is_commutative(Opcode opcode) {
  return opcode == Opcode::Add || opcode == Opcode::Multiply || opcode == Opcode::And || opcode == Opcode::Or ||
         opcode == Opcode::Xor || opcode == Opcode::Equal || opcode == Opcode::NotEqual;
}

std::string_view name_of(Opcode opcode) {
  static constexpr std::string_view names[] = {
      "constant",      "string",      "parameter",  "slot",      "global",  "argument",   "add",
      "subtract",      "multiply",    "divide",     "remainder", "and",     "or",         "xor",
      "shift_left",    "shift_right", "equal",      "not_equal", "less",    "less_equal", "greater",
      "greater_equal", "negate",      "complement", "not",       "convert", "select",     "math",
      "offset",        "distance",    "element",    "field",     "load",    "store",      "call",
      "call_function", "construct",   "destroy",    "assume",    "pragma",  "roll_begin", "roll_trip",
      "roll_end"};
  static_assert(std::size(names) == static_cast<std::size_t>(Opcode::RollEnd) + 1);
  return names[static_cast<std::size_t>(opcode)];
}

std::string_view name_of(Exit exit) {
  static constexpr std::string_view names[] = {"jump", "branch", "switch", "return", "unreachable", "trap"};
  return names[static_cast<std::size_t>(exit)];
}

bool is_scalar(const TypeTable& types, TypeId type) {
  const TypeKind kind = types[type].kind;
  return kind == TypeKind::Bool || kind == TypeKind::Integer || kind == TypeKind::Floating || kind == TypeKind::Enum ||
         kind == TypeKind::Pointer;
}

std::uint64_t size_of(const TypeTable& types, TypeId type) {
  const Type& body = types.body(type);
  if (body.kind == TypeKind::Array) return body.count * size_of(types, body.element);
  if (body.kind == TypeKind::Record || body.kind == TypeKind::Opaque) return body.size;
  return (body.bits + CHAR_BIT - 1) / CHAR_BIT;
}

TypeId innermost_element(const TypeTable& types, TypeId type) {
  while (types[type].kind == TypeKind::Array) type = types[type].element;
  return type;
}

TypeId complex_part(const TypeTable& types, TypeId type) {
  const Type& body = types.body(type);
  if (body.kind == TypeKind::Record && body.name.starts_with("std::complex<"))
    for (const TypeId part : {builtin::Float, builtin::Double, builtin::LongDouble})
      if (body.name == "std::complex<" + types[part].name + ">") return part;
  return builtin::Void;
}

const llvm::fltSemantics& semantics_of(TypeId floating_type) {
  constexpr int long_digits = std::numeric_limits<long double>::digits;
  if (floating_type == builtin::Float) return llvm::APFloat::IEEEsingle();
  if (floating_type == builtin::Double) return llvm::APFloat::IEEEdouble();
  return long_digits == 64 ? llvm::APFloat::x87DoubleExtended() : llvm::APFloat::IEEEquad();
}

llvm::APFloat to_floating(TypeId floating_type, const llvm::APInt& bits) {
  const llvm::fltSemantics& semantics = semantics_of(floating_type);
  return {semantics, bits.zextOrTrunc(llvm::APFloat::getSizeInBits(semantics))};
}

const Field& field_of(const Module& module, const Function& function, const Value& address) {
  return module.types.body(pointee_of(module, function, address.operands[0])).fields[address.index];
}

bool fits_no_pointer(const Module& module, const Function& function, const Value& address) {
  if (!is_address_arithmetic(address.opcode)) return false;
  const TypeId element = innermost_element(module.types, module.types[address.type].element);
  const Type& body = module.types.body(element);
  const std::uint64_t needed = body.kind == TypeKind::Record ? body.alignment : size_of(module.types, element);
  for (const Value* step = &address; step->opcode == Opcode::FieldAddress || step->opcode == Opcode::ElementAddress;
       step = &function.values[step->operands[0]]) {
    if (step->opcode != Opcode::FieldAddress) continue;
    const Field& field = field_of(module, function, *step);
    const std::uint64_t given = module.types.body(pointee_of(module, function, step->operands[0])).alignment;
    if (field.bit_width != 0 ||
        (needed != 0 && given != 0 && (given < needed || field.bit_offset % (needed * CHAR_BIT) != 0)))
      return true;
  }
  return false;
}

bool is_volatile_access(const Module& module, const Function& function, const Value& operation) {
  return (operation.opcode == Opcode::Load || operation.opcode == Opcode::Store) &&
         module.types[pointee_of(module, function, operation.operands[0])].is_volatile;
}

bool has_effect(const Module& module, const Function& function, const Value& operation) {
  if (operation.opcode == Opcode::Load) return is_volatile_access(module, function, operation);
  if (operation.opcode == Opcode::Math) return math_error_of(module, function, operation) != MathError::None;
  return operation.opcode >= Opcode::Assume || writes_memory(module, operation);
}

bool reads_memory(const Module& module, const Value& operation) {
  if (reads_rounding_mode(module, operation)) return true;
  if (operation.opcode == Opcode::Call) return module.forms[operation.index].effects != Effects::None;
  return operation.opcode == Opcode::Load || operation.opcode == Opcode::CallFunction ||
         operation.opcode == Opcode::Construct || operation.opcode == Opcode::Destroy;
}

bool writes_memory(const Module& module, const Value& operation) {
  if (operation.opcode == Opcode::Call) return module.forms[operation.index].effects == Effects::Any;
  return operation.opcode == Opcode::Store || operation.opcode == Opcode::CallFunction ||
         operation.opcode == Opcode::Construct || operation.opcode == Opcode::Destroy;
}

bool may_trap(const Module& module, const Function& function, const Value& operation) {
  const Type& type = module.types[operation.type];
  const bool is_integral = type.kind == TypeKind::Integer;
  switch (operation.opcode) {
    case Opcode::Add:
    case Opcode::Subtract:
    case Opcode::Multiply:
    case Opcode::Negate:
      return is_integral && type.is_signed && !module.semantics.wraps_signed;
    case Opcode::Math:
      return is_integral && type.is_signed;
    case Opcode::Divide:
    case Opcode::Remainder: {
      const llvm::APInt* divisor = constant_of(function, operation.operands[1]);
      return is_integral && (!divisor || divisor->isZero() || (type.is_signed && divisor->isAllOnes()));
    }
    case Opcode::ShiftLeft:
    case Opcode::ShiftRight: {
      const llvm::APInt* count = constant_of(function, operation.operands[1]);
      return !count || count->uge(type.bits);
    }
    case Opcode::Convert:
      return is_floating(module.types, function.values[operation.operands[0]].type) &&
             (is_integral || type.kind == TypeKind::Enum);
    default:
      return operation.opcode >= Opcode::Offset && operation.opcode <= Opcode::Assume;
  }
}

}  // namespace stagecraft::ir
