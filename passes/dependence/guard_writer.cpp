#include "passes/dependence/guard_writer.h"

#include <cmath>

namespace stagecraft::dependence {

using ir::Opcode;
using ir::ValueId;
namespace builtin = ir::builtin;

GuardWriter::GuardWriter(ir::Builder& builder, const Nest& nest, ir::BlockId block, ir::BlockId serial)
    : builder_(builder), nest_(nest), block_(block), serial_(serial) {}

void GuardWriter::write(const Guard& guard, const Independence& proof) {
  // What the body computes is safe to compute only once the loop is known to make a trip.
  const auto counted = (nest_.counter().high() - nest_.counter().low()).atoms();
  for (const auto& [atom, limits] : guard.limits)
    if (llvm::is_contained(counted, atom)) test_limits(atom, limits);
  test_not_negative(guard.spare_trips);
  for (const auto& [atom, limits] : guard.limits)
    if (!llvm::is_contained(counted, atom)) test_limits(atom, limits);
  test_work(guard);
  for (const Polynomial& condition : guard.conditions) test_not_negative(condition);
  for (const auto& [a, b] : proof.apart) test_apart(proof, a, b);
}

ValueId GuardWriter::ahead(ValueId id) {
  if (!nest_.survey().is_inside(nest_.loop(), id)) return id;
  if (const auto known = ahead_.find(id); known != ahead_.end()) return known->second;
  ir::Value value = builder_.function().values[id];
  for (ValueId& operand : value.operands) operand = ahead(operand);
  return ahead_[id] = builder_.append(block_, std::move(value));
}

ValueId GuardWriter::append(Opcode opcode, ir::TypeId type, llvm::ArrayRef<ValueId> operands) {
  const auto [entry, is_new] = written_.try_emplace({opcode, type, operands.vec()});
  if (is_new) entry->second = builder_.append(block_, opcode, type, operands);
  return entry->second;
}

ValueId GuardWriter::convert(ValueId id, ir::TypeId type) {
  const ir::Value value = builder_.function().values[id];
  if (value.type == type) return id;
  if (value.opcode == Opcode::Constant && builder_.module().types[value.type].is_signed)
    return builder_.integer(type, builder_.function().constants[value.index].getSExtValue());
  return append(Opcode::Convert, type, {id});
}

ValueId GuardWriter::evaluate(const Polynomial& polynomial) {
  ValueId sum = ir::none;
  for (const auto& [monomial, coefficient] : polynomial.terms()) {
    const std::int64_t factor = sum == ir::none ? coefficient : std::abs(coefficient);
    ValueId term = factor == 1 && !monomial.empty() ? ir::none : builder_.integer(wide_type(), factor);
    for (const ValueId atom : monomial) {
      const ValueId wide = convert(ahead(atom), wide_type());
      term = term == ir::none ? wide : append(Opcode::Multiply, wide_type(), {term, wide});
    }
    sum = sum == ir::none ? term : append(coefficient < 0 ? Opcode::Subtract : Opcode::Add, wide_type(), {sum, term});
  }
  return sum == ir::none ? builder_.integer(wide_type(), 0) : sum;
}

void GuardWriter::test(ValueId condition) {
  const ir::BlockId next = builder_.add_block();
  builder_.branch(std::exchange(block_, next), condition, {next}, {serial_});
}

void GuardWriter::test_limits(ValueId atom, const Bounds& limits) {
  const ir::Type& own_type = nest_.survey().type_of(atom);
  const ir::TypeId type = own_type.bits < 32 ? builtin::Int : own_type.unqualified;
  for (const auto& [limit, opcode] :
       {std::pair(limits.low, Opcode::GreaterEqual), std::pair(limits.high, Opcode::LessEqual)})
    if (limit) test(append(opcode, builtin::Bool, {convert(ahead(atom), type), builder_.integer(type, *limit)}));
}

void GuardWriter::test_not_negative(const Polynomial& condition) {
  if (condition.constant()) return;
  Polynomial owed;
  for (const auto& [monomial, coefficient] : condition.terms())
    if (coefficient < 0) owed = owed - Polynomial(monomial, coefficient);
  test(append(Opcode::GreaterEqual, builtin::Bool, {evaluate(condition + owed), evaluate(owed)}));
}

void GuardWriter::test_work(const Guard& guard) {
  ValueId work = ir::none;
  for (const Polynomial& factor : guard.work_factors) {
    const ValueId trips = convert(evaluate(factor), builtin::Double);
    work = work == ir::none ? trips : append(Opcode::Multiply, builtin::Double, {work, trips});
  }
  if (work != ir::none)
    test(append(Opcode::GreaterEqual, builtin::Bool,
                {work, builder_.floating(builtin::Double, std::ceil(guard.least_work))}));
}

/// Pointers into different objects have no order, so their addresses are compared as numbers.
void GuardWriter::test_apart(const Independence& proof, ValueId a, ValueId b) {
  const auto address = [&](ValueId root, const Polynomial& offset) {
    const ValueId start = convert(ahead(root), wide_type());
    return offset == 0 ? start : append(Opcode::Add, wide_type(), {start, evaluate(offset)});
  };
  const auto is_below = [&](ValueId low, ValueId high) {
    return append(Opcode::LessEqual, builtin::Bool,
                  {address(low, proof.footprints.at(low).end), address(high, proof.footprints.at(high).first)});
  };
  test(append(Opcode::Or, builtin::Bool, {is_below(a, b), is_below(b, a)}));
}

}  // namespace stagecraft::dependence
