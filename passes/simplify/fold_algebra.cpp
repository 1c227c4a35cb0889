// Signs move outwards, from factors to products to sums, until a sum absorbs them. So `-a * b` and `a * b` become one
// product, and `x + -x` meets the rule for `x - x`. Nothing is reassociated.
#include "passes/ir/uses.h"
#include "passes/simplify/quarter_turns.h"
#include "passes/simplify/rewriter.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

struct Signed {
  ValueId magnitude;
  bool is_negated;
};

/// Rounding up or down is not the same on both sides of zero.
bool may_move_signs(const Module& module) { return !module.semantics.rounds_dynamically; }

Signed split_sign(const Rewriter& in, ValueId id) {
  return in.opcode_of(id) == Opcode::Negate && may_move_signs(in.module()) ? Signed{in.operand_of(id), true}
                                                                           : Signed{id, false};
}

/// A negative constant gives up its sign too.
Signed split_factor(Rewriter& in, ValueId id) {
  const auto number = in.floating_of(id);
  if (!number || !number->isNegative() || number->isNaN() || !may_move_signs(in.module())) return split_sign(in, id);
  return {in.floating(in.type_of(id), -*number), true};
}

ValueId negated_if(Rewriter& in, bool is_negated, ValueId id) {
  return is_negated ? in.make(Opcode::Negate, in.type_of(id), {id}) : id;
}

bool is_floating_zero(const Rewriter& in, ValueId id) {
  const auto number = in.floating_of(id);
  return number && number->isZero();
}

ValueId fold_product(Rewriter& in, const Value& operation) {
  const ValueId x = operation.operands[0];
  const ValueId y = operation.operands[1];
  if (is_floating_zero(in, x) || (operation.opcode == Opcode::Multiply && is_floating_zero(in, y)))
    return in.floating(operation.type, 0.0);
  const Signed a = split_factor(in, x);
  const Signed b = split_factor(in, y);
  if (!a.is_negated && !b.is_negated) return none;
  return negated_if(in, a.is_negated != b.is_negated,
                    in.make(operation.opcode, operation.type, {a.magnitude, b.magnitude}));
}

/// Whether a value is `1 - part`. A rotation about a coordinate axis has that, plus the part, on its diagonal.
bool is_rest_of_one(const Rewriter& in, ValueId id, ValueId part) {
  if (in.opcode_of(id) != Opcode::Subtract || in.operand_of(id, 1) != part) return false;
  const auto whole = in.floating_of(in.operand_of(id, 0));
  return whole && whole->isExactlyValue(1.0) && may_move_signs(in.module());
}

ValueId fold_sum(Rewriter& in, const Value& operation) {
  const ValueId x = operation.operands[0];
  const ValueId y = operation.operands[1];
  const bool subtracts = operation.opcode == Opcode::Subtract;
  if (is_floating_zero(in, y)) return x;
  if (is_floating_zero(in, x)) return negated_if(in, subtracts, y);
  if (subtracts && x == y) return in.floating(operation.type, 0.0);
  if (!subtracts && (is_rest_of_one(in, x, y) || is_rest_of_one(in, y, x))) return in.floating(operation.type, 1.0);
  const Signed a = split_sign(in, x);
  const Signed b = split_sign(in, y);
  if (!a.is_negated && !b.is_negated) return none;
  const bool second_is_negative = b.is_negated != subtracts;
  if (a.is_negated == second_is_negative)
    return negated_if(in, a.is_negated, in.make(Opcode::Add, operation.type, {a.magnitude, b.magnitude}));
  return a.is_negated ? in.make(Opcode::Subtract, operation.type, {b.magnitude, a.magnitude})
                      : in.make(Opcode::Subtract, operation.type, {a.magnitude, b.magnitude});
}

std::optional<int> quarter_turns(const Rewriter& in, ValueId id) {
  const auto angle = in.floating_of(id);
  return angle ? quarter_turns_in(*angle) : std::nullopt;
}

/// `sin(angle + turns·π/2)`, where an angle of `none` is zero.
ValueId turned_sine(Rewriter& in, TypeId type, ValueId angle, int turns) {
  const auto quadrant = static_cast<unsigned>(turns) % 4;
  if (angle == none) return in.floating(type, sine_of_quarter_turns(turns));
  const TextId name = intern_text(in.module(), quadrant % 2 == 0 ? "sin" : "cos");
  return negated_if(in, quadrant >= 2, in.make(Opcode::Math, type, {angle}, name));
}

/// The sine has phase 0, and the cosine phase 1.
ValueId fold_sine(Rewriter& in, TypeId type, ValueId angle, int phase) {
  if (const auto turns = quarter_turns(in, angle)) return turned_sine(in, type, none, *turns + phase);
  const Opcode opcode = in.opcode_of(angle);
  // sin(k·π/2 - x) = sin(x + (2 - k)·π/2).
  if (opcode == Opcode::Negate) return turned_sine(in, type, in.operand_of(angle), 2 - phase);
  if (opcode != Opcode::Add && opcode != Opcode::Subtract) return none;
  const ValueId x = in.operand_of(angle, 0);
  const ValueId y = in.operand_of(angle, 1);
  if (const auto turns = quarter_turns(in, y))
    return turned_sine(in, type, x, phase + (opcode == Opcode::Add ? *turns : -*turns));
  if (const auto turns = quarter_turns(in, x))
    return turned_sine(in, type, y, opcode == Opcode::Add ? phase + *turns : 2 - phase - *turns);
  return none;
}

}  // namespace

ValueId fold_algebra(Rewriter& in, const Value& operation) {
  if (operation.opcode > Opcode::Math || !is_floating(in.types(), operation.type)) return none;
  const ValueId x = operation.operands[0];
  if (operation.opcode == Opcode::Math && in.type_of(x) == operation.type && may_move_signs(in.module())) {
    const std::string& name = in.module().texts[operation.index];
    if (name == "sin" || name == "cos") return fold_sine(in, operation.type, x, name == "cos" ? 1 : 0);
  }
  if (operation.opcode > Opcode::Divide) return none;
  // A constant that is not finite is meant, and arithmetic on two constants is exact as it is.
  const auto a = in.floating_of(x);
  const auto b = in.floating_of(operation.operands[1]);
  if ((a && b) || (a && !a->isFinite()) || (b && !b->isFinite())) return none;
  return operation.opcode <= Opcode::Subtract ? fold_sum(in, operation) : fold_product(in, operation);
}

bool return_signs_to_constants(Module& module, Function& function) {
  if (!may_move_signs(module)) return false;
  const std::vector<std::uint32_t> uses = count_uses(function);
  Builder builder(module, function);
  Replacements replacements;
  for (const Block& block : function.blocks) {
    for (const ValueId id : block.operations) {
      if (function.values[id].opcode != Opcode::Negate || !is_floating(module.types, function.values[id].type))
        continue;
      const ValueId inner = function.values[id].operands[0];
      const Value product = function.values[inner];
      if (uses[inner] != 1 || (product.opcode != Opcode::Multiply && product.opcode != Opcode::Divide)) continue;
      const unsigned side = constant_of(function, product.operands[0]) ? 0 : 1;
      const llvm::APInt* bits = constant_of(function, product.operands[side]);
      if (!bits) continue;
      const ValueId negated = builder.floating(product.type, -to_floating(product.type, *bits));
      function.values[inner].operands[side] = negated;
      replacements.replace(id, inner);
    }
  }
  return replacements.apply(function);
}

}  // namespace stagecraft::simplify
