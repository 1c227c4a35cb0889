// The values of operands.
#include <llvm/IR/Constants.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

Value evaluate_constant(Machine& machine, const llvm::Constant& constant) {
  if (llvm::isa<llvm::UndefValue>(constant)) return {};
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) return Value::number(integer->getValue());
  if (const auto* floating = llvm::dyn_cast<llvm::ConstantFP>(&constant))
    return Value::number(floating->getValueAPF().bitcastToAPInt());
  if (constant.isNullValue()) return Value::number(width_of(constant.getType()), 0);
  if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&constant); alias != nullptr && !alias->isInterposable())
    return value_of(machine, alias->getAliasee());
  if (llvm::isa<llvm::Function, llvm::GlobalVariable, llvm::BlockAddress>(constant))
    return Value::pointer(global_object(machine, constant));
  if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(&constant)) {
    llvm::APInt offset(64, 0);
    if (address->accumulateConstantOffset(machine.layout, offset))
      return moved(value_of(machine, address->getPointerOperand()), offset.getSExtValue());
  }
  const auto* cast = llvm::dyn_cast<llvm::ConstantExpr>(&constant);
  if (cast != nullptr && cast->isCast() && width_of(cast->getType()) == width_of(cast->getOperand(0)->getType()))
    return value_of(machine, cast->getOperand(0));
  throw Obstacle{"it uses a constant that only the linker can compute"};
}

}  // namespace

WrittenAs written_as(const llvm::Type* type) {
  return type->isPointerTy()         ? WrittenAs::Pointer
         : type->isFloatingPointTy() ? WrittenAs::Floating
                                     : WrittenAs::Integer;
}

unsigned width_of(const llvm::Type* scalar) {
  return scalar->isPointerTy() ? 64 : scalar->getPrimitiveSizeInBits().getKnownMinValue();
}

Value value_of(Machine& machine, const llvm::Value* scalar) {
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(scalar)) return Value::number(integer->getValue());
  const auto* constant = llvm::dyn_cast<llvm::Constant>(scalar);
  if (scalar->getType()->isVectorTy() || scalar->getType()->isAggregateType() || scalar->getType()->isMetadataTy())
    throw Obstacle{"it computes with vectors"};
  if (constant == nullptr) return machine.state->registers[machine.activation->routine.first_registers.lookup(scalar)];
  if (const auto known = machine.constants.find(constant); known != machine.constants.end()) return known->second;
  const Value value = evaluate_constant(machine, *constant);
  return machine.constants[constant] = value;
}

void append_leaves(Machine& machine, const llvm::Value* value, llvm::SmallVectorImpl<Value>& leaves) {
  llvm::Type* type = value->getType();
  if (!type->isAggregateType() && !type->isVectorTy()) return leaves.push_back(value_of(machine, value));
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value)) {
    if (llvm::isa<llvm::ConstantExpr>(constant)) throw Obstacle{"it computes with vectors"};
    for (unsigned index = 0; const llvm::Constant* element = constant->getAggregateElement(index); ++index)
      append_leaves(machine, element, leaves);
    return;
  }
  const Value* first = machine.state->registers.data() + machine.activation->routine.first_registers.lookup(value);
  leaves.append(first, first + leaves_of(type, machine.layout).size());
}

void write_constant(Machine& machine, Contents& contents, std::uint64_t offset, const llvm::Constant& constant) {
  llvm::Type* type = constant.getType();
  if (constant.isNullValue() && !type->isSingleValueType()) return;
  if (type->isAggregateType() || type->isVectorTy()) {
    auto* record = llvm::dyn_cast<llvm::StructType>(type);
    for (unsigned index = 0; const llvm::Constant* element = constant.getAggregateElement(index); ++index) {
      const std::uint64_t start = record != nullptr ? machine.layout.getStructLayout(record)->getElementOffset(index)
                                                    : index * machine.layout.getTypeAllocSize(element->getType());
      write_constant(machine, contents, offset + start, *element);
    }
  } else if (!llvm::isa<llvm::UndefValue>(constant)) {
    contents.write({offset, machine.layout.getTypeStoreSize(type), written_as(type)}, value_of(machine, &constant));
  }
}

void set_result(Machine& machine, const llvm::Instruction& instruction, llvm::ArrayRef<Value> leaves) {
  const Routine& routine = machine.activation->routine;
  std::ranges::copy(leaves, machine.state->registers.data() + routine.first_registers.lookup(&instruction));
  if (leaves.size() != 1 || !leaves[0].is(Value::Kind::Runtime) || leaves[0].offset != 0) return;
  if (const auto name = routine.names.find(&instruction);
      name != routine.names.end() && machine.scope.can_name_local(name->second))
    machine.writer.name(leaves[0].id, name->second);
}

}  // namespace stagecraft::by_value
