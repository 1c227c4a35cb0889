// Integer arithmetic. LLVM's integers have no sign, so each operation picks the C++ types that give it its meaning.
// A run-time integer of an odd width is held in the next wider type, with zeros above.
#include <llvm/IR/Instructions.h>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

using llvm::Instruction;

enum class Sign : std::uint8_t { Signed, Unsigned, Either };

bool is_odd_width(unsigned width) { return width != 1 && (width < 8 || !llvm::isPowerOf2_32(width)); }

/// The type that a run-time integer has, or `none`.
TypeId own_type(const Machine& machine, const Value& value) {
  return value.is(Value::Kind::Runtime) && machine.writer.is(value.id, ir::TypeKind::Integer)
             ? machine.writer.type_of(value.id)
             : ir::none;
}

/// One that needs no promotion. An operand's own is best, since it needs no cast either.
TypeId operation_type(const Machine& machine, unsigned width, Sign sign, const Value& left, const Value& right) {
  const ir::TypeTable& types = machine.writer.types;
  if (width < 32) return sign == Sign::Unsigned && width >= 16 ? ir::builtin::Unsigned : ir::builtin::Int;
  for (const TypeId own : {own_type(machine, left), own_type(machine, right)}) {
    if (own >= ir::builtin::Int && own <= ir::builtin::UnsignedInt128 &&
        (sign == Sign::Either || types[own].is_signed == (sign == Sign::Signed)))
      return own;
  }
  return machine.writer.integer_type(width, sign == Sign::Signed);
}

Value narrowed(Machine& machine, ValueId value, unsigned width) {
  Writer& writer = machine.writer;
  const TypeId type = writer.type_of(value);
  if (writer.types[type].bits == width) return Value::runtime(value);
  if (is_odd_width(width) || width == 1) {
    const TypeId wide = writer.integer_type(std::max(writer.types[type].bits, 32U), false);
    const ValueId mask = writer.builder.constant(wide, llvm::APInt::getLowBitsSet(writer.types[wide].bits, width));
    value = writer.emit(Opcode::And, wide, {writer.convert(value, wide), mask});
    if (width == 1)
      return Value::runtime(writer.emit(Opcode::NotEqual, ir::builtin::Bool, {value, writer.builder.integer(wide, 0)}));
  }
  const bool is_signed = width >= 32 && !is_odd_width(width) && writer.types[type].is_signed;
  return Value::runtime(writer.convert(value, writer.integer_type(width, is_signed)));
}

void require_defined(unsigned opcode, const llvm::APInt& a, const llvm::APInt& b) {
  const bool is_signed_division = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  if ((Instruction::isIntDivRem(opcode) && b.isZero()) ||
      (is_signed_division && a.isMinSignedValue() && b.isAllOnes()) ||
      (Instruction::isShift(opcode) && b.uge(a.getBitWidth())))
    throw Obstacle{.cause = "a division or shift of known values is undefined", .is_out_of_bounds = true};
}

llvm::APInt fold_integers(unsigned opcode, const llvm::APInt& a, const llvm::APInt& b) {
  require_defined(opcode, a, b);
  switch (opcode) {
    case Instruction::Add:
      return a + b;
    case Instruction::Sub:
      return a - b;
    case Instruction::Mul:
      return a * b;
    case Instruction::UDiv:
      return a.udiv(b);
    case Instruction::SDiv:
      return a.sdiv(b);
    case Instruction::URem:
      return a.urem(b);
    case Instruction::SRem:
      return a.srem(b);
    case Instruction::Shl:
      return a.shl(b);
    case Instruction::LShr:
      return a.lshr(b);
    case Instruction::AShr:
      return a.ashr(b);
    case Instruction::And:
      return a & b;
    case Instruction::Or:
      return a | b;
    default:
      return a ^ b;
  }
}

std::pair<Opcode, Sign> meaning_of(const llvm::BinaryOperator& operation) {
  const bool cannot_wrap = llvm::isa<llvm::OverflowingBinaryOperator>(operation) && operation.hasNoSignedWrap();
  const Sign sum = cannot_wrap ? Sign::Signed : Sign::Unsigned;
  switch (operation.getOpcode()) {
    case Instruction::Add:
      return {Opcode::Add, sum};
    case Instruction::Sub:
      return {Opcode::Subtract, sum};
    case Instruction::Mul:
      return {Opcode::Multiply, sum};
    case Instruction::UDiv:
      return {Opcode::Divide, Sign::Unsigned};
    case Instruction::SDiv:
      return {Opcode::Divide, Sign::Signed};
    case Instruction::URem:
      return {Opcode::Remainder, Sign::Unsigned};
    case Instruction::SRem:
      return {Opcode::Remainder, Sign::Signed};
    case Instruction::Shl:
      return {Opcode::ShiftLeft, Sign::Unsigned};
    case Instruction::LShr:
      return {Opcode::ShiftRight, Sign::Unsigned};
    case Instruction::AShr:
      return {Opcode::ShiftRight, Sign::Signed};
    case Instruction::And:
      return {Opcode::And, Sign::Either};
    case Instruction::Or:
      return {Opcode::Or, Sign::Either};
    default:
      return {Opcode::Xor, Sign::Either};
  }
}

/// Where one known operand decides the result, or leaves the other as it is.
std::optional<Value> by_identity(const llvm::BinaryOperator& operation, const Value& left, const Value& right) {
  if (are_same(left, right) && (operation.getOpcode() == Instruction::Sub || operation.getOpcode() == Instruction::Xor))
    return Value::number(width_of(operation.getType()), 0);
  const bool is_swapped = left.is_number();
  if (!is_swapped && !right.is_number()) return std::nullopt;
  const llvm::APInt known = (is_swapped ? left : right).bits_at(width_of(operation.getType()));
  const unsigned opcode = operation.getOpcode();
  const bool absorbs = opcode == Instruction::Or
                           ? known.isAllOnes()
                           : known.isZero() && (opcode == Instruction::And || opcode == Instruction::Mul ||
                                                (is_swapped && operation.isShift()));
  if (absorbs) return Value::number(known);
  if (is_swapped && !operation.isCommutative()) return std::nullopt;
  const bool is_neutral = opcode == Instruction::And ? known.isAllOnes()
                          : opcode == Instruction::Mul || opcode == Instruction::UDiv || opcode == Instruction::SDiv
                              ? known.isOne()
                              : known.isZero() && !operation.isIntDivRem();
  return is_neutral ? std::optional(is_swapped ? right : left) : std::nullopt;
}

Value logical_operation(Machine& machine, Opcode opcode, const Value& left, const Value& right) {
  if (opcode < Opcode::And || opcode > Opcode::Xor) throw Obstacle{"it computes with integers of one bit"};
  const auto truth = [&](const Value& value) { return runtime_as(machine, value, ir::builtin::Bool); };
  if (right.is_number()) return Value::runtime(machine.writer.emit(Opcode::Not, ir::builtin::Bool, {truth(left)}));
  return Value::runtime(machine.writer.emit(opcode, ir::builtin::Bool, {truth(left), truth(right)}));
}

}  // namespace

ValueId extended_integer(Machine& machine, const Value& value, unsigned width, bool is_signed, TypeId type) {
  Writer& writer = machine.writer;
  if (value.is_number()) {
    const llvm::APInt bits = value.bits_at(width);
    return writer.builder.constant(type, is_signed ? bits.sext(writer.types[type].bits) : bits);
  }
  if (width == 1) {
    const ValueId number =
        writer.convert(runtime_as(machine, value, ir::builtin::Bool), is_signed ? ir::builtin::Int : type);
    return is_signed ? writer.convert(writer.emit(Opcode::Negate, ir::builtin::Int, {number}), type) : number;
  }
  if (is_signed && is_odd_width(width)) {
    const TypeId wide = writer.integer_type(std::max(width, 32U), false);
    const ValueId spare = writer.index(writer.types[wide].bits - width);
    const ValueId high =
        writer.emit(Opcode::ShiftLeft, wide, {extended_integer(machine, value, width, false, wide), spare});
    return writer.convert(writer.emit(Opcode::ShiftRight, wide - 1, {writer.convert(high, wide - 1), spare}), type);
  }
  const TypeId own = own_type(machine, value);
  const bool serves = own != ir::none && (writer.types[own].is_signed == is_signed || writer.types[type].bits == width);
  return writer.convert(serves ? value.id : runtime_as(machine, value, writer.integer_type(width, is_signed)), type);
}

Value integer_operation(Machine& machine, const llvm::BinaryOperator& operation, const Value& left,
                        const Value& right) {
  const unsigned width = width_of(operation.getType());
  if (left.is_number() && right.is_number())
    return Value::number(fold_integers(operation.getOpcode(), left.bits_at(width), right.bits_at(width)));
  if (const std::optional<Value> address = address_operation(machine, operation, left, right)) return *address;
  const bool hashes = operation.getOpcode() == Instruction::URem || operation.getOpcode() == Instruction::And;
  if (hashes && right.is_number() && right.bits_at(width).getActiveBits() <= 32)
    if (const Value address = hashed_address(machine, left); address.is_number())
      return integer_operation(machine, operation, address, right);
  if (const std::optional<Value> simple = by_identity(operation, left, right)) return *simple;
  const auto [opcode, sign] = meaning_of(operation);
  if (width == 1) return logical_operation(machine, opcode, left, right);
  if (right.is_number()) require_defined(operation.getOpcode(), llvm::APInt(width, 0), right.bits_at(width));

  Writer& writer = machine.writer;
  const TypeId type = operation_type(machine, width, sign, left, operation.isShift() ? left : right);
  const ValueId first = extended_integer(machine, left, width, sign == Sign::Signed, type);
  if (opcode == Opcode::Xor && right.is_number() && right.bits_at(width).isAllOnes())
    return narrowed(machine, writer.emit(Opcode::Complement, type, {first}), width);
  const TypeId second_type = !operation.isShift() ? type
                             : right.is_number()  ? writer.integer_type(std::max(width, 32U), true)
                                                  : operation_type(machine, width, Sign::Either, right, right);
  const ValueId second = operation.isShift() && right.is_number()
                             ? writer.index(right.bits_at(width).getSExtValue())
                             : extended_integer(machine, right, width, sign == Sign::Signed, second_type);
  if (opcode == Opcode::Subtract && left.is_number() && left.bits_at(width).isZero())
    return narrowed(machine, writer.emit(Opcode::Negate, type, {second}), width);
  return narrowed(machine, writer.emit(opcode, type, {first, second}), width);
}

Value compare_integers(Machine& machine, llvm::CmpInst::Predicate predicate, unsigned width, const Value& left,
                       const Value& right) {
  const auto holds = [&](const llvm::APInt& a, const llvm::APInt& b) {
    return llvm::ICmpInst::compare(a, b, predicate);
  };
  if (left.is_number() && right.is_number()) return Value::number(1, holds(left.bits_at(width), right.bits_at(width)));
  if (are_same(left, right)) return Value::number(1, llvm::CmpInst::isTrueWhenEqual(predicate));
  const bool is_equality = llvm::CmpInst::isEquality(predicate);
  const bool is_signed = llvm::CmpInst::isSigned(predicate);
  if (!is_equality && (left.is_number() || right.is_number())) {
    const auto holds_for = [&](const llvm::APInt& unknown) {
      return left.is_number() ? holds(left.bits_at(width), unknown) : holds(unknown, right.bits_at(width));
    };
    const bool for_least = holds_for(is_signed ? llvm::APInt::getSignedMinValue(width) : llvm::APInt::getZero(width));
    if (for_least == holds_for(is_signed ? llvm::APInt::getSignedMaxValue(width) : llvm::APInt::getAllOnes(width)))
      return Value::number(1, for_least);
  }
  const TypeId type = operation_type(machine, width,
                                     is_equality ? Sign::Either
                                     : is_signed ? Sign::Signed
                                                 : Sign::Unsigned,
                                     left, right);
  const TypeId own = own_type(machine, left);
  const bool extends_sign =
      is_equality ? own != ir::none && machine.writer.types[own].is_signed && !is_odd_width(width) : is_signed;
  const llvm::CmpInst::Predicate order = is_signed ? llvm::ICmpInst::getUnsignedPredicate(predicate) : predicate;
  constexpr Opcode opcodes[] = {Opcode::Equal,        Opcode::NotEqual, Opcode::Greater,
                                Opcode::GreaterEqual, Opcode::Less,     Opcode::LessEqual};
  return Value::runtime(machine.writer.emit(opcodes[order - llvm::CmpInst::ICMP_EQ], ir::builtin::Bool,
                                            {extended_integer(machine, left, width, extends_sign, type),
                                             extended_integer(machine, right, width, extends_sign, type)}));
}

Value resize_integer(Machine& machine, const Value& value, unsigned from, unsigned to, bool is_signed) {
  if (from == to || (value.is(Value::Kind::Undefined) && to < from)) return value;
  if (value.is_number())
    return Value::number(is_signed ? value.bits_at(from).sextOrTrunc(to) : value.bits_at(from).zextOrTrunc(to));
  if (value.is(Value::Kind::Bundle) && to < from && to % 8 == 0) return value.pieces->read(0, to / 8);
  Writer& writer = machine.writer;
  if (to < from) {
    const ValueId whole = runtime_like(machine, value, writer.integer_type(from, false));
    const ir::Value& made = writer[whole];
    if (to == 1 && made.opcode == Opcode::Convert && writer.type_of(made.operands[0]) == ir::builtin::Bool)
      return Value::runtime(made.operands[0]);
    return narrowed(machine, whole, to);
  }
  // C++ promotes a narrow integer to `int`, whatever its sign.
  const TypeId type = writer.integer_type(to, !is_odd_width(to) && (is_signed || (to == 32 && from < 32)));
  return narrowed(machine, extended_integer(machine, value, from, is_signed, type),
                  is_signed ? to : writer.types[type].bits);
}

}  // namespace stagecraft::by_value
