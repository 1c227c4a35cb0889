// Floating-point arithmetic. Known values are computed in software, as IEEE 754 has it, and nothing is rearranged.
#include <llvm/ADT/APSInt.h>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/numerics.h"

namespace stagecraft::by_value {
namespace {

using llvm::APFloat;
constexpr llvm::RoundingMode to_nearest = llvm::RoundingMode::NearestTiesToEven;

APFloat known_floating(const Value& value, const llvm::Type* type) {
  return {type->getFltSemantics(), value.bits_at(width_of(type))};
}

Value fold_floating(const llvm::Instruction& operation, llvm::ArrayRef<Value> operands) {
  using llvm::Instruction;
  const llvm::Type* from = operation.getOperand(0)->getType();
  const llvm::Type* to = operation.getType();
  const unsigned opcode = operation.getOpcode();
  if (from->isIntegerTy()) {
    APFloat result(to->getFltSemantics());
    result.convertFromAPInt(operands[0].bits_at(width_of(from)), opcode == Instruction::SIToFP, to_nearest);
    return Value::number(result.bitcastToAPInt());
  }
  APFloat a = known_floating(operands[0], from);
  const APFloat b = known_floating(operands.back(), from);
  bool is_exact = false;
  if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&operation))
    return Value::number(1, llvm::FCmpInst::compare(a, b, comparison->getPredicate()));
  if (to->isIntegerTy()) {
    llvm::APSInt whole(width_of(to), opcode == Instruction::FPToUI);
    if (a.convertToInteger(whole, llvm::RoundingMode::TowardZero, &is_exact) == APFloat::opInvalidOp)
      throw Obstacle{.cause = "a known number does not fit the integer that it is converted to",
                     .is_out_of_bounds = true};
    return Value::number(whole);
  }
  if (opcode == Instruction::FAdd)
    a.add(b, to_nearest);
  else if (opcode == Instruction::FSub)
    a.subtract(b, to_nearest);
  else if (opcode == Instruction::FMul)
    a.multiply(b, to_nearest);
  else if (opcode == Instruction::FDiv)
    a.divide(b, to_nearest);
  else if (opcode == Instruction::FRem)
    a.mod(b);
  else if (opcode == Instruction::FNeg)
    a.changeSign();
  else
    a.convert(to->getFltSemantics(), to_nearest, &is_exact);
  return Value::number(a.bitcastToAPInt());
}

ValueId compare_floating(Writer& writer, llvm::CmpInst::Predicate predicate, ValueId a, ValueId b) {
  using llvm::CmpInst;
  const auto test = [&](Opcode opcode, ValueId x, ValueId y) { return writer.emit(opcode, ir::builtin::Bool, {x, y}); };
  switch (predicate) {
    case CmpInst::FCMP_OEQ:
      return test(Opcode::Equal, a, b);
    case CmpInst::FCMP_UNE:
      return test(Opcode::NotEqual, a, b);
    case CmpInst::FCMP_OLT:
      return test(Opcode::Less, a, b);
    case CmpInst::FCMP_OLE:
      return test(Opcode::LessEqual, a, b);
    case CmpInst::FCMP_OGT:
      return test(Opcode::Greater, a, b);
    case CmpInst::FCMP_OGE:
      return test(Opcode::GreaterEqual, a, b);
    case CmpInst::FCMP_ONE:
      return test(Opcode::Or, test(Opcode::Less, a, b), test(Opcode::Greater, a, b));
    case CmpInst::FCMP_FALSE:
      return writer.builder.boolean(false);
    case CmpInst::FCMP_UNO: {
      const auto is_nan = [&](ValueId x) {
        return writer.emit(Opcode::Math, ir::builtin::Bool, {x}, writer.text("isnan"));
      };
      return a == b ? is_nan(a) : test(Opcode::Or, is_nan(a), is_nan(b));
    }
    default:
      return writer.emit(Opcode::Not, ir::builtin::Bool,
                         {compare_floating(writer, CmpInst::getInversePredicate(predicate), a, b)});
  }
}

}  // namespace

Value floating_operation(Machine& machine, const llvm::Instruction& operation, llvm::ArrayRef<Value> operands) {
  using llvm::Instruction;
  Writer& writer = machine.writer;
  const llvm::Type* source = operation.getOperand(0)->getType();
  const TypeId from = writer.type_for(source);
  const TypeId to = writer.type_for(operation.getType());
  if (llvm::all_of(operands, [](const Value& each) { return each.is_number(); }))
    return fold_floating(operation, operands);
  count_arithmetic(machine, operation);
  const unsigned opcode = operation.getOpcode();
  if (source->isIntegerTy()) {
    const bool is_signed = opcode == Instruction::SIToFP;
    const TypeId whole = writer.integer_type(std::max(width_of(source), 32U), is_signed);
    return Value::runtime(
        writer.convert(extended_integer(machine, operands[0], width_of(source), is_signed, whole), to));
  }
  const ValueId a = runtime_as(machine, operands[0], from);
  if (opcode == Instruction::FPToSI || opcode == Instruction::FPToUI) {
    const unsigned width = width_of(operation.getType());
    if (width < 8 || !llvm::isPowerOf2_32(width)) throw Obstacle{"it converts to an integer of an unusual width"};
    return Value::runtime(writer.convert(a, writer.integer_type(width, opcode == Instruction::FPToSI)));
  }
  if (operands.size() == 1)
    return Value::runtime(opcode == Instruction::FNeg ? writer.emit(Opcode::Negate, to, {a}) : writer.convert(a, to));
  const ValueId b = runtime_as(machine, operands[1], from);
  if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&operation))
    return Value::runtime(compare_floating(writer, comparison->getPredicate(), a, b));
  if (opcode == Instruction::FRem) return Value::runtime(writer.emit(Opcode::Math, to, {a, b}, writer.text("fmod")));
  return Value::runtime(writer.emit(opcode == Instruction::FAdd   ? Opcode::Add
                                    : opcode == Instruction::FSub ? Opcode::Subtract
                                    : opcode == Instruction::FMul ? Opcode::Multiply
                                                                  : Opcode::Divide,
                                    to, {a, b}));
}

}  // namespace stagecraft::by_value
