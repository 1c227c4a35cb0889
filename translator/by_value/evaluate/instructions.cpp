// Hands each instruction to the part that knows it.
#include <llvm/Analysis/ValueTracking.h>

#include "translator/by_value/evaluate/numerics.h"

namespace stagecraft::by_value {
namespace {

/// Whether nothing can observe a volatile access to an object that the evaluator keeps. A variable that is declared so
/// is meant to cost time, unless it is there to survive `longjmp`, and a store of zero may be there to wipe a secret.
bool is_unseen_volatile(Machine& machine, const llvm::Instruction& access, const Value& pointer) {
  if (pointer.object.area == Area::Global) {
    if (kind_of_global(machine, pointer.object) != GlobalKind::Constant) return false;
    const auto& variable = *llvm::cast<llvm::GlobalVariable>(machine.globals[pointer.object.index].symbol);
    return !machine.scope.is_volatile(variable);
  }
  if (object_in(machine, *machine.state, pointer.object).presence == Presence::Exposed) return false;
  const llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
  if (llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address)))
    return access.getFunction()->callsFunctionThatReturnsTwice();
  const auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(address);
  if (llvm::isa<llvm::LoadInst>(access) || (member != nullptr && member->getSourceElementType()->isStructTy()))
    return true;
  return !llvm::isa<llvm::Constant>(access.getOperand(0));
}

void require_plain_access(Machine& machine, const llvm::Instruction& access, const Value& pointer) {
  if (access.isAtomic() && llvm::getLoadStorePointerOperand(&access)->getName().starts_with("_ZGV"))
    throw Obstacle{"it has a static variable that its first call sets"};
  if (access.isAtomic()) throw Obstacle{"it makes an atomic access"};
  if (!access.isVolatile()) return;
  const bool is_scalar =
      leaves_of(llvm::getLoadStoreType(const_cast<llvm::Instruction*>(&access)), machine.layout).size() == 1;
  if (!is_scalar || (is_tracked(machine, pointer) && !is_unseen_volatile(machine, access, pointer)))
    throw Obstacle{"it makes a volatile access"};
}

Access access_of_leaf(const Machine& machine, const llvm::Instruction& instruction, const Leaf& leaf, bool is_only) {
  if (const std::optional<Access> coefficient = access_of_coefficient(machine, *leaf.type)) return *coefficient;
  const Access whole = access_of(instruction);
  return is_only ? whole : Access{.alignment = llvm::MinAlign(whole.alignment, leaf.offset)};
}

void execute_load(Machine& machine, const llvm::LoadInst& instruction) {
  if (const std::optional<Value> stream = standard_stream(machine, instruction))
    return set_result(machine, instruction, *stream);
  if (const std::optional<Value> is_set = instruction.isAtomic() ? read_guard(machine, instruction) : std::nullopt)
    return set_result(machine, instruction, *is_set);
  const Value pointer = value_of(machine, instruction.getPointerOperand());
  require_plain_access(machine, instruction, pointer);
  const llvm::SmallVector<Leaf, 2> leaves = leaves_of(instruction.getType(), machine.layout);
  llvm::SmallVector<Value, 2> values;
  for (const Leaf& leaf : leaves) {
    values.push_back(load(machine, moved(pointer, leaf.offset), leaf.type,
                          access_of_leaf(machine, instruction, leaf, leaves.size() == 1),
                          instruction.getPointerOperand()));
  }
  set_result(machine, instruction, values);
}

void execute_store(Machine& machine, const llvm::StoreInst& instruction) {
  const Value pointer = value_of(machine, instruction.getPointerOperand());
  require_plain_access(machine, instruction, pointer);
  const llvm::SmallVector<Leaf, 2> leaves = leaves_of(instruction.getValueOperand()->getType(), machine.layout);
  llvm::SmallVector<Value, 2> values;
  append_leaves(machine, instruction.getValueOperand(), values);
  for (const auto& [leaf, value] : llvm::zip(leaves, values)) {
    store(machine, moved(pointer, leaf.offset), leaf.type, value,
          access_of_leaf(machine, instruction, leaf, leaves.size() == 1), instruction.getPointerOperand());
  }
}

/// Which leaves of its first operand an extraction or insertion means.
std::size_t first_leaf(Machine& machine, const llvm::Instruction& instruction) {
  llvm::Type* type = instruction.getOperand(0)->getType();
  if (type->isVectorTy()) {
    const auto* index = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    if (index == nullptr || index->uge(llvm::cast<llvm::FixedVectorType>(type)->getNumElements()))
      throw Obstacle{"it computes with vectors"};
    return index->getZExtValue();
  }
  const auto* extraction = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction);
  std::size_t first = 0;
  for (const unsigned index :
       extraction != nullptr ? extraction->getIndices() : llvm::cast<llvm::InsertValueInst>(instruction).getIndices()) {
    for (unsigned before = 0; before < index; ++before)
      first += leaves_of(llvm::ExtractValueInst::getIndexedType(type, before), machine.layout).size();
    type = llvm::ExtractValueInst::getIndexedType(type, index);
  }
  return first;
}

void execute_on_aggregate(Machine& machine, const llvm::Instruction& instruction) {
  llvm::SmallVector<Value, 4> leaves;
  append_leaves(machine, instruction.getOperand(0), leaves);
  const std::size_t first = first_leaf(machine, instruction);
  if (llvm::isa<llvm::ExtractValueInst, llvm::ExtractElementInst>(instruction)) {
    const std::size_t count = leaves_of(instruction.getType(), machine.layout).size();
    return set_result(machine, instruction, llvm::ArrayRef(leaves).slice(first, count));
  }
  llvm::SmallVector<Value, 2> part;
  append_leaves(machine, instruction.getOperand(1), part);
  std::ranges::copy(part, leaves.begin() + first);
  set_result(machine, instruction, leaves);
}

Value compute(Machine& machine, const llvm::Instruction& instruction, llvm::ArrayRef<Value> operands) {
  using llvm::Instruction;
  const unsigned from = width_of(instruction.getOperand(0)->getType());
  switch (instruction.getOpcode()) {
    case Instruction::GetElementPtr:
      return element_address(machine, llvm::cast<llvm::GEPOperator>(instruction));
    case Instruction::ICmp: {
      const llvm::CmpInst::Predicate predicate = llvm::cast<llvm::ICmpInst>(instruction).getPredicate();
      return from == 64 ? compare_pointers(machine, predicate, operands[0], operands[1])
                        : compare_integers(machine, predicate, from, operands[0], operands[1]);
    }
    case Instruction::Trunc:
    case Instruction::PtrToInt: {
      const unsigned to = width_of(instruction.getType());
      return resize_integer(machine, to <= 32 ? hashed_address(machine, operands[0]) : operands[0], from, to, false);
    }
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::IntToPtr:
    case Instruction::BitCast:
    case Instruction::Freeze:
      return resize_integer(machine, operands[0], from, width_of(instruction.getType()),
                            llvm::isa<llvm::SExtInst>(instruction));
    default:
      if (std::optional<Value> rest = misalignment_of(machine, instruction, operands)) return *std::move(rest);
      if (std::optional<Value> masked = apply_sign_mask(machine, instruction, operands)) return *std::move(masked);
      if (llvm::isa<llvm::BinaryOperator>(instruction) && instruction.getType()->isIntegerTy())
        return integer_operation(machine, llvm::cast<llvm::BinaryOperator>(instruction), operands[0], operands[1]);
      return floating_operation(machine, instruction, operands);
  }
}

}  // namespace

void execute(Machine& machine, const llvm::Instruction& instruction) {
  if (const auto* read = llvm::dyn_cast<llvm::LoadInst>(&instruction)) return execute_load(machine, *read);
  if (const auto* write = llvm::dyn_cast<llvm::StoreInst>(&instruction)) return execute_store(machine, *write);
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
    if (!local->isStaticAlloca()) throw Obstacle{"it has an array of variable length"};
    return;
  }
  if (const auto* pad = llvm::dyn_cast<llvm::LandingPadInst>(&instruction)) {
    if (pad->getNumClauses() != 0) throw Obstacle{"an exception would be caught, or meet a noexcept function"};
    return;
  }
  if (llvm::isa<llvm::ExtractValueInst, llvm::InsertValueInst, llvm::ExtractElementInst, llvm::InsertElementInst>(
          instruction))
    return execute_on_aggregate(machine, instruction);
  if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst, llvm::CastInst, llvm::GetElementPtrInst,
                 llvm::FreezeInst>(instruction) ||
      llvm::isa<llvm::AddrSpaceCastInst>(instruction) || instruction.getType()->isVectorTy())
    throw Obstacle{std::string("it needs the instruction '") + instruction.getOpcodeName() +
                   "', on vectors or atomics"};
  llvm::SmallVector<Value, 3> operands;
  for (const llvm::Value* operand : instruction.operand_values()) operands.push_back(value_of(machine, operand));
  const ValueId first_new = machine.writer.next_id();
  Value result = with_facts(machine, instruction, operands, compute(machine, instruction, operands), first_new);
  result.is_pinned = false;
  result.loss =
      result.is_known() ? 0
      : llvm::isa<llvm::ICmpInst>(instruction)
          ? loss_of_comparison(machine, operands[0], operands[1], width_of(instruction.getOperand(0)->getType()))
          : combined_loss(machine, operands);
  set_result(machine, instruction, result);
}

}  // namespace stagecraft::by_value
