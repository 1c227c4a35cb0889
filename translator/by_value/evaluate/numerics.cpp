#include "translator/by_value/evaluate/numerics.h"

#include <climits>

#include "passes/simplify/quarter_turns.h"
#include "translator/by_value/program/split_vectors.h"

namespace stagecraft::by_value {

std::optional<Value> apply_sign_mask(Machine& machine, const llvm::Instruction& operation,
                                     llvm::ArrayRef<Value> operands) {
  const bool flips = operation.getOpcode() == llvm::Instruction::Xor;
  if (!flips && operation.getOpcode() != llvm::Instruction::And) return {};
  const bool is_mask_first = operands[0].is(Value::Kind::Number);
  const Value& mask = operands[is_mask_first ? 0 : 1];
  const Value& number = operands[is_mask_first ? 1 : 0];
  Writer& writer = machine.writer;
  if (!mask.is(Value::Kind::Number) || !number.is(Value::Kind::Runtime) ||
      !writer.is(number.id, ir::TypeKind::Floating))
    return {};
  const TypeId type = writer.type_of(number.id);
  if (writer.types[type].bits != width_of(operation.getType())) return {};
  const llvm::APInt bits = mask.bits_at(writer.types[type].bits);
  const llvm::APInt changed = flips ? bits : ~bits;
  if (changed.isZero()) return number;
  if (!changed.isSignMask()) return {};
  return Value::runtime(flips ? writer.emit(Opcode::Negate, type, {number.id})
                              : writer.emit(Opcode::Math, type, {number.id}, writer.text("fabs")));
}

std::optional<Value> misalignment_of(Machine& machine, const llvm::Instruction& operation,
                                     llvm::ArrayRef<Value> operands) {
  const bool masks = operation.getOpcode() == llvm::Instruction::And;
  if ((!masks && operation.getOpcode() != llvm::Instruction::URem) || !operands[0].is(Value::Kind::Runtime) ||
      !operands[1].is(Value::Kind::Number) || !machine.writer.is(operands[0].id, ir::TypeKind::Pointer))
    return {};
  Writer& writer = machine.writer;
  const ir::Value& address = writer[operands[0].id];
  const ir::Parameter* parameter =
      address.opcode == Opcode::Parameter ? &writer.builder.function().parameters[address.index] : nullptr;
  const bool is_object = parameter != nullptr ? parameter->passing != ir::Passing::Value || parameter->name == "this"
                                              : address.opcode == Opcode::SlotAddress;
  const std::uint64_t modulus = operands[1].bits_at(64).getZExtValue() + (masks ? 1 : 0);
  if (!is_object || !llvm::isPowerOf2_64(modulus) ||
      modulus > writer.types.body(writer.pointee_of(operands[0].id)).alignment)
    return {};
  return Value::number(width_of(operation.getType()), static_cast<std::uint64_t>(operands[0].offset) % modulus);
}

std::optional<Access> access_of_coefficient(const Machine& machine, const llvm::Type& scalar) {
  const Activation& current = *machine.activation;
  if ((!scalar.isFloatTy() && !scalar.isDoubleTy()) || !current.routine.name.starts_with("_mm") ||
      current.caller == nullptr || !current.caller->routine.function->getName().starts_with("_ZN5Eigen"))
    return {};
  Access access{.alignment = width_of(&scalar) / CHAR_BIT};
  access.scalar = scalar.isFloatTy() ? "float" : "double";
  return access;
}

bool fold_quarter_turn(Machine& machine, const llvm::CallBase& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!machine.request.is_algebraic || callee == nullptr || call.arg_size() != 1) return false;
  const std::optional<int> phase = simplify::phase_of_sine(callee->getName());
  if (!phase) return false;
  const Value angle = value_of(machine, call.getArgOperand(0));
  if (!angle.is(Value::Kind::Number)) return false;
  const llvm::fltSemantics& semantics = call.getType()->getFltSemantics();
  const std::optional<int> turns = simplify::quarter_turns_in({semantics, angle.bits_at(width_of(call.getType()))});
  if (!turns) return false;
  llvm::APFloat exact(simplify::sine_of_quarter_turns(*turns + *phase));
  bool loses_information = false;
  exact.convert(semantics, llvm::APFloat::rmNearestTiesToEven, &loses_information);
  set_result(machine, call, Value::number(exact.bitcastToAPInt()));
  return true;
}

void count_arithmetic(Machine& machine, const llvm::Instruction& operation) {
  if (!llvm::isa<llvm::BinaryOperator>(operation)) return;
  Tally& tally = machine.progress.tally;
  if (machine.activation->stays_at_source_level) ++tally.hidden_arithmetic;
  tally.has_split_vectors |= is_lane_of_vector(operation);
}

}  // namespace stagecraft::by_value
