// Follows Facts through arithmetic. Those of a value hold wherever it can be used, and a path adds what its latest
// branches have shown.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

using llvm::Instruction;
using llvm::KnownBits;

KnownBits bits_after(unsigned opcode, const KnownBits& a, const KnownBits& b) {
  if (opcode == Instruction::And) return a & b;
  if (opcode == Instruction::Or) return a | b;
  if (opcode == Instruction::Xor) return a ^ b;
  if (!b.isConstant() || b.getConstant().uge(a.getBitWidth())) return KnownBits(a.getBitWidth());
  return opcode == Instruction::Shl    ? KnownBits::shl(a, b)
         : opcode == Instruction::LShr ? KnownBits::lshr(a, b)
                                       : KnownBits(a.getBitWidth());
}

std::optional<Facts> facts_after(Machine& machine, const Instruction& instruction, llvm::ArrayRef<Value> operands) {
  const llvm::Type* source = instruction.getOperand(0)->getType();
  if (!source->isIntegerTy() || !instruction.getType()->isIntegerTy()) return std::nullopt;
  const unsigned width = width_of(instruction.getType());
  const Facts a = facts_of(machine, operands[0], width_of(source));
  if (const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) {
    const Facts b = facts_of(machine, operands[1], width);
    return Facts{bits_after(operation->getOpcode(), a.bits, b.bits), a.range.binaryOp(operation->getOpcode(), b.range)};
  }
  if (llvm::isa<llvm::SExtInst>(instruction)) return Facts{a.bits.sext(width), a.range.signExtend(width)};
  if (llvm::isa<llvm::ZExtInst, llvm::TruncInst>(instruction))
    return Facts{a.bits.zextOrTrunc(width), a.range.zextOrTrunc(width)};
  return std::nullopt;
}

}  // namespace

Facts facts_of(const Machine& machine, const State& state, const Value& value, unsigned width) {
  if (value.is_number()) return Facts::exactly(value.bits_at(width));
  Facts facts = Facts::nothing(width);
  if (!value.is(Value::Kind::Runtime)) return facts;
  // No offset may be added to a null pointer.
  if (value.offset != 0) return {facts.bits, llvm::ConstantRange(llvm::APInt(width, 0)).inverse()};
  if (const auto known = machine.facts.find(value.id); known != machine.facts.end() && known->second.width() == width)
    facts = known->second;
  for (const auto& [id, range] : state.tested_ranges)
    if (id == value.id && range.getBitWidth() == width && !facts.range.intersectWith(range).isEmptySet())
      facts.range = facts.range.intersectWith(range);
  return facts;
}

Facts facts_of(const Machine& machine, const Value& value, unsigned width) {
  return facts_of(machine, *machine.state, value, width);
}

Value with_facts(Machine& machine, Value value, Facts facts, ValueId first_new) {
  if (facts.range.isEmptySet() || facts.bits.hasConflict() || facts.says_nothing()) return value;
  if (facts.bits.isConstant()) return Value::number(facts.bits.getConstant());
  if (const llvm::APInt* only = facts.range.getSingleElement()) return Value::number(*only);
  const llvm::ConstantRange both = facts.range.intersectWith(llvm::ConstantRange::fromKnownBits(facts.bits, false));
  if (!both.isEmptySet()) facts.range = both;
  // An older value, or a constant, is used on other paths too, where this path's tests do not hold.
  if (value.is(Value::Kind::Runtime) && value.id >= first_new && machine.writer[value.id].opcode != Opcode::Constant)
    machine.facts.insert_or_assign(value.id, std::move(facts));
  return value;
}

Value with_facts(Machine& machine, const Instruction& instruction, llvm::ArrayRef<Value> operands, Value result,
                 ValueId first_new) {
  if (!result.is(Value::Kind::Runtime)) return result;
  if (const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction)) {
    const unsigned width = width_of(comparison->getOperand(0)->getType());
    const Facts a = facts_of(machine, operands[0], width);
    const Facts b = facts_of(machine, operands[1], width);
    if (const std::optional<bool> differ = KnownBits::ne(a.bits, b.bits); differ && comparison->isEquality())
      return Value::number(1, *differ == (comparison->getPredicate() == llvm::CmpInst::ICMP_NE));
    if (a.range.icmp(comparison->getPredicate(), b.range)) return Value::number(1, 1);
    return a.range.icmp(comparison->getInversePredicate(), b.range) ? Value::number(1, 0) : result;
  }
  if (llvm::isa<llvm::GetElementPtrInst>(instruction) && operands.size() == 2 && result.offset == 0) {
    const unsigned width = width_of(instruction.getOperand(1)->getType());
    const bool has_moved =
        machine.layout.getTypeAllocSize(llvm::cast<llvm::GEPOperator>(instruction).getSourceElementType()) != 0 &&
        !facts_of(machine, operands[1], width).range.contains(llvm::APInt(width, 0));
    if (has_moved)
      return with_facts(machine, result, {KnownBits(64), llvm::ConstantRange(llvm::APInt(64, 0)).inverse()}, first_new);
  }
  std::optional<Facts> facts = facts_after(machine, instruction, operands);
  return facts ? with_facts(machine, std::move(result), std::move(*facts), first_new) : result;
}

void note_outcome(Machine& machine, const llvm::BranchInst& branch, bool is_taken, State& path) {
  constexpr std::size_t most_ranges = 12;
  constexpr unsigned few_null_tests = 2;
  const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(branch.getCondition());
  // In another block, the registers of its operands may be dead.
  if (comparison == nullptr || comparison->getParent() != branch.getParent()) return;
  const bool is_of_pointers = comparison->getOperand(0)->getType()->isPointerTy();
  if (is_of_pointers && !llvm::isa<llvm::ConstantPointerNull>(comparison->getOperand(1))) return;
  const unsigned width = width_of(comparison->getOperand(0)->getType());
  llvm::CmpInst::Predicate predicate = is_taken ? comparison->getPredicate() : comparison->getInversePredicate();
  for (const unsigned side : {0, 1}) {
    const Value tested = value_of(machine, comparison->getOperand(side));
    const Facts other = facts_of(machine, value_of(machine, comparison->getOperand(1 - side)), width);
    const auto range = llvm::ConstantRange::makeAllowedICmpRegion(predicate, other.range);
    if (tested.is(Value::Kind::Runtime) && tested.offset == 0 && !range.isFullSet()) {
      path.tested_ranges.emplace_back(tested.id, range);
      const ir::Value& made = machine.writer[tested.id];
      if (is_of_pointers && is_taken && made.opcode == Opcode::Parameter &&
          ++machine.null_tests[made.index] > few_null_tests &&
          machine.decisions.null_parameters.insert(made.index).second)
        throw Retry{0};
    }
    predicate = llvm::CmpInst::getSwappedPredicate(predicate);
  }
  // What is known of a parameter serves all through the entry.
  const auto is_passing = [&](const auto& each) { return machine.writer[each.first].opcode != Opcode::Parameter; };
  while (path.tested_ranges.size() > most_ranges) {
    const auto oldest =
        std::find_if(path.tested_ranges.begin(), path.tested_ranges.begin() + most_ranges / 2, is_passing);
    path.tested_ranges.erase(oldest);
  }
}

TestedRanges common_ranges(llvm::ArrayRef<State> paths) {
  TestedRanges common = paths.front().tested_ranges;
  for (const State& path : paths.drop_front())
    std::erase_if(common, [&](const auto& each) { return !has_shown(path, {each}); });
  return common;
}

bool has_shown(const State& path, const TestedRanges& ranges) {
  return llvm::all_of(ranges, [&](const auto& wanted) {
    return llvm::any_of(path.tested_ranges, [&](const auto& shown) {
      return shown.first == wanted.first && shown.second.getBitWidth() == wanted.second.getBitWidth() &&
             wanted.second.contains(shown.second);
    });
  });
}

}  // namespace stagecraft::by_value
