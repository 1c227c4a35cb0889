#include <llvm/ADT/STLExtras.h>

#include "passes/ir/evaluate.h"
#include "passes/simplify/rewriter.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// The part of a table that an address designates, or null.
const Data* table_part_at(const Rewriter& in, ValueId address) {
  constexpr std::size_t max_depth = 8;
  const auto& values = in.function().values;
  llvm::SmallVector<const Value*, max_depth> steps;
  while (steps.size() < max_depth &&
         (is_address_arithmetic(in.opcode_of(address)) || in.opcode_of(address) == Opcode::Convert)) {
    steps.push_back(&values[address]);
    address = in.operand_of(address);
  }
  if (in.opcode_of(address) != Opcode::GlobalAddress || !in.module().globals[values[address].index].is_table)
    return nullptr;
  const Data* part = &in.module().globals[values[address].index].contents;
  for (const Value* step : llvm::reverse(steps)) {
    if (!is_pointer(in.types(), step->type)) return nullptr;
    const Type& whole = in.types().body(pointee_of(in.module(), in.function(), step->operands[0]));
    if (step->opcode == Opcode::Convert) {
      if (in.types()[in.types()[step->type].element].unqualified != whole.unqualified) return nullptr;
    } else if (step->opcode == Opcode::FieldAddress) {
      const Field& field = whole.fields[step->index];
      const bool is_listed_by_field =
          whole.is_c_compatible && !whole.is_union && part->elements.size() == whole.fields.size();
      if (!is_listed_by_field || field.is_mutable) return nullptr;
      part = &part->elements[step->index];
    } else {
      const llvm::APInt* index = constant_of(in.function(), step->operands[1]);
      if (step->opcode == Opcode::Offset || !index || index->isNegative() || index->uge(part->elements.size()))
        return nullptr;
      part = &part->elements[index->getZExtValue()];
    }
  }
  return part;
}

ValueId fold_constant_load(Rewriter& in, const Value& load) {
  const ValueId address = load.operands[0];
  if (is_volatile_access(in.module(), in.function(), load)) return none;
  if (in.opcode_of(address) == Opcode::Offset && in.opcode_of(in.operand_of(address)) == Opcode::String) {
    const std::string& text = in.module().texts[in.function().values[in.operand_of(address)].index];
    const auto index = in.bits_of(in.operand_of(address, 1));
    if (!index || index->isNegative() || index->ugt(text.size())) return none;
    return in.integer(load.type, text[index->getZExtValue()]);
  }
  const Data* part = table_part_at(in, address);
  if (!part || part->kind != Data::Kind::Scalar || in.types()[part->type].unqualified != load.type) return none;
  return is_scalar(in.types(), load.type) ? in.constant(load.type, part->bits) : none;
}

}  // namespace

ValueId fold_constants(Rewriter& in, const Value& operation) {
  if (operation.opcode == Opcode::Load) return fold_constant_load(in, operation);
  if (operation.opcode > Opcode::Math || operation.opcode == Opcode::Select) return none;
  llvm::SmallVector<Number, 3> operands;
  for (const ValueId operand : operation.operands) {
    const llvm::APInt* bits = constant_of(in.function(), operand);
    if (!bits) return none;
    operands.push_back({in.type_of(operand), *bits});
  }
  // A cast between classes may move any pointer but null.
  if (is_pointer(in.types(), operation.type) && !operands[0].bits.isZero()) return none;
  const std::optional<llvm::APInt> result = evaluate(in.module(), operation, operands);
  if (!result) return none;
  // Which NaN an operation gives is up to the hardware.
  const bool is_nan = is_floating(in.types(), operation.type) && to_floating(operation.type, *result).isNaN();
  return is_nan && operation.opcode != Opcode::Negate ? none : in.constant(operation.type, *result);
}

}  // namespace stagecraft::simplify
