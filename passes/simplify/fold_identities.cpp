#include <utility>

#include "passes/simplify/rewriter.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// The operands of a binary operation, with a constant on the right if they commute.
std::pair<ValueId, ValueId> constant_last(const Rewriter& in, const Value& operation) {
  const ValueId a = operation.operands[0];
  const ValueId b = operation.operands[1];
  return is_commutative(operation.opcode) && in.opcode_of(a) == Opcode::Constant ? std::pair(b, a) : std::pair(a, b);
}

/// `base + step`, with a step that is wide enough to be exact.
struct Stepped {
  ValueId base;
  llvm::APInt step;
};

std::optional<Stepped> as_stepped(const Rewriter& in, const Value& operation) {
  if (operation.opcode != Opcode::Add && operation.opcode != Opcode::Subtract) return {};
  const auto [base, constant] = constant_last(in, operation);
  const auto bits = in.bits_of(constant);
  if (!bits) return {};
  const llvm::APInt step = bits->sext(bits->getBitWidth() + 2);
  return Stepped{base, operation.opcode == Opcode::Add ? step : -step};
}

/// `(x + 1) + 1` is `x + 2`, which overflows only if the former does. Across blocks it would keep two variables alive.
ValueId join_steps(Rewriter& in, const Value& operation) {
  const auto outer = as_stepped(in, operation);
  if (!outer || !in.is_in_this_block(outer->base)) return none;
  const auto inner = as_stepped(in, in.function().values[outer->base]);
  if (!inner) return none;
  const llvm::APInt step = inner->step + outer->step;
  const Type& type = in.types()[operation.type];
  if (type.is_signed && !step.abs().isSignedIntN(type.bits)) return none;
  return in.make(step.isNegative() ? Opcode::Subtract : Opcode::Add, operation.type,
                 {inner->base, in.constant(operation.type, step.abs())});
}

ValueId integer_identity(Rewriter& in, const Value& operation) {
  const auto [x, y] = constant_last(in, operation);
  const Opcode opcode = operation.opcode;
  if (x == y && (opcode == Opcode::And || opcode == Opcode::Or)) return x;
  if (x == y && (opcode == Opcode::Subtract || opcode == Opcode::Xor)) return in.integer(operation.type, 0);
  const bool is_sum = opcode == Opcode::Add || opcode == Opcode::Subtract;
  if (is_sum && in.opcode_of(y) == Opcode::Negate && in.function().values[y].name == 0)
    return in.make(opcode == Opcode::Add ? Opcode::Subtract : Opcode::Add, operation.type, {x, in.operand_of(y)});
  const auto bits = in.bits_of(y);
  if (!bits) return none;
  switch (opcode) {
    case Opcode::Multiply:
      if (bits->isAllOnes() && in.types()[operation.type].is_signed)
        return in.make(Opcode::Negate, operation.type, {x});
      return bits->isZero() ? y : bits->isOne() ? x : none;
    case Opcode::Divide:
      return bits->isOne() ? x : none;
    case Opcode::Remainder:
      return bits->isOne() ? in.integer(operation.type, 0) : none;
    case Opcode::And:
      return bits->isZero() ? y : bits->isAllOnes() ? x : none;
    case Opcode::Or:
      return bits->isZero() ? x : bits->isAllOnes() ? y : none;
    default:
      return bits->isZero() ? x : join_steps(in, operation);
  }
}

/// `x + 0.0` is not among them: it turns -0.0 into 0.0. Rounding down, `x - 0.0` does the opposite.
ValueId floating_identity(const Rewriter& in, const Value& operation) {
  const auto [x, y] = constant_last(in, operation);
  const auto number = in.floating_of(y);
  if (!number || (operation.opcode <= Opcode::Subtract && in.module().semantics.rounds_dynamically)) return none;
  if (operation.opcode == Opcode::Add) return number->isNegZero() ? x : none;
  if (operation.opcode == Opcode::Subtract) return number->isPosZero() ? x : none;
  return number->isExactlyValue(1) ? x : none;
}

bool is_never_null(const Rewriter& in, ValueId pointer) {
  return in.opcode_of(pointer) == Opcode::SlotAddress || in.opcode_of(pointer) == Opcode::String;
}

ValueId comparison_identity(Rewriter& in, const Value& operation) {
  auto [x, y] = constant_last(in, operation);
  const Opcode opcode = operation.opcode;
  if (is_floating(in.types(), in.type_of(x))) return none;
  if (x == y)
    return in.boolean(opcode == Opcode::Equal || opcode == Opcode::LessEqual || opcode == Opcode::GreaterEqual);
  const auto bits = in.bits_of(y);
  if (!bits || (opcode != Opcode::Equal && opcode != Opcode::NotEqual)) return none;
  const bool is_equal = opcode == Opcode::Equal;
  if (bits->isZero() && is_never_null(in, x)) return in.boolean(!is_equal);
  if (in.opcode_of(x) == Opcode::Convert && in.type_of(in.operand_of(x)) == builtin::Bool) x = in.operand_of(x);
  if (in.type_of(x) != builtin::Bool) return none;
  if (bits->ugt(1)) return in.boolean(!is_equal);
  return bits->isOne() == is_equal ? x : in.make(Opcode::Not, builtin::Bool, {x});
}

/// Whether every value of one type is also a value of the other.
bool is_widening(const Type& from, const Type& to) {
  if (from.kind == TypeKind::Floating) return to.kind == TypeKind::Floating && to.bits >= from.bits;
  if (to.kind != TypeKind::Integer || (from.kind != TypeKind::Integer && from.kind != TypeKind::Bool)) return false;
  return from.is_signed == to.is_signed ? to.bits >= from.bits : to.is_signed && to.bits > from.bits;
}

/// Steps of a type narrower than `int`, each cut back to that type, add up before one cut.
ValueId join_narrow_steps(Rewriter& in, const Value& cut) {
  const auto step_under = [&](ValueId sum) -> std::optional<Stepped> {
    auto stepped = in.type_of(sum) == builtin::Int ? as_stepped(in, in.function().values[sum]) : std::nullopt;
    if (!stepped || !stepped->step.isSignedIntN(24) || in.opcode_of(stepped->base) != Opcode::Convert ||
        in.type_of(in.operand_of(stepped->base)) != cut.type)
      return {};
    return stepped;
  };
  if (!is_integer(in.types(), cut.type) || in.types()[cut.type].bits > 16) return none;
  const auto outer = step_under(cut.operands[0]);
  const ValueId middle = outer ? in.operand_of(outer->base) : none;
  if (!outer || !in.is_in_this_block(middle) || in.opcode_of(middle) != Opcode::Convert) return none;
  const auto inner = step_under(in.operand_of(middle));
  if (!inner) return none;
  const ValueId sum =
      in.make(Opcode::Add, builtin::Int, {inner->base, in.constant(builtin::Int, inner->step + outer->step)});
  return in.make(Opcode::Convert, cut.type, {sum});
}

ValueId conversion_identity(Rewriter& in, const Value& operation) {
  const ValueId x = operation.operands[0];
  if (in.type_of(x) == operation.type) return x;
  if (operation.type == builtin::Bool && is_never_null(in, x)) return in.boolean(true);
  if (in.opcode_of(x) != Opcode::Convert) return join_narrow_steps(in, operation);
  if (operation.type >= builtin::NullPointer) return none;
  const ValueId source = in.operand_of(x);
  if (!is_widening(in.types()[in.type_of(source)], in.types()[in.type_of(x)])) return none;
  // A named value is worth keeping, unless the casts cancel.
  if (in.function().values[x].name != 0 && in.type_of(source) != operation.type) return none;
  return in.make(Opcode::Convert, operation.type, {source});
}

ValueId negation_identity(Rewriter& in, const Value& operation) {
  const ValueId x = operation.operands[0];
  if (in.opcode_of(x) == operation.opcode) return in.operand_of(x);
  const bool is_equal = in.opcode_of(x) == Opcode::Equal;
  if (operation.opcode != Opcode::Not || in.function().values[x].name != 0 || !in.is_in_this_block(x)) return none;
  if (!is_equal && in.opcode_of(x) != Opcode::NotEqual) return none;
  return in.make(is_equal ? Opcode::NotEqual : Opcode::Equal, builtin::Bool, {in.operand_of(x), in.operand_of(x, 1)});
}

ValueId select_identity(Rewriter& in, const Value& operation) {
  const ValueId condition = operation.operands[0];
  const ValueId yes = operation.operands[1];
  const ValueId no = operation.operands[2];
  if (const auto truth = in.bits_of(condition))
    return in.make(Opcode::Convert, operation.type, {truth->isZero() ? no : yes});
  if (yes == no) return in.make(Opcode::Convert, operation.type, {yes});
  if (operation.type != builtin::Bool) return none;
  if (yes == in.boolean(true) && no == in.boolean(false)) return condition;
  if (yes == in.boolean(false) && no == in.boolean(true)) return in.make(Opcode::Not, builtin::Bool, {condition});
  return none;
}

/// `(p + 1) + 1` is `p + 2`, and `&array[0] + i` is `&array[i]`. `p + 0` stays, since `p[0]` reads better than `*p`.
ValueId offset_identity(Rewriter& in, const Value& operation) {
  const ValueId inner = operation.operands[0];
  const Opcode opcode = in.opcode_of(inner);
  // Code may walk from one row or member into the next, which a subscript may not.
  const bool is_into_whole_array = opcode == Opcode::ElementAddress && is_leaf(in.opcode_of(in.operand_of(inner))) &&
                                   in.opcode_of(in.operand_of(inner)) != Opcode::Parameter;
  if (!is_into_whole_array && (opcode != Opcode::Offset || !in.is_in_this_block(inner))) return none;
  const auto first = in.bits_of(in.operand_of(inner, 1));
  const auto second = in.bits_of(operation.operands[1]);
  if (!first || in.type_of(inner) != operation.type) return none;
  if (first->isZero()) return in.make(opcode, operation.type, {in.operand_of(inner), operation.operands[1]});
  const auto is_small = [&](const llvm::APInt& bits, ValueId id) {
    return in.types()[in.type_of(id)].is_signed ? bits.isSignedIntN(30) : bits.isIntN(30) && !bits.isNegative();
  };
  if (!second || !is_small(*first, in.operand_of(inner, 1)) || !is_small(*second, operation.operands[1])) return none;
  const ValueId sum = in.integer(builtin::Int, first->getSExtValue() + second->getSExtValue());
  return in.make(opcode, operation.type, {in.operand_of(inner), sum});
}

/// Reaches through a pointer as it was before a conversion added `const`, which then needs no variable or cast.
ValueId look_through_const(Rewriter& in, const Value& operation) {
  const ValueId converted = operation.operands[0];
  if (in.opcode_of(converted) != Opcode::Convert) return none;
  TypeTable& types = in.module().types;
  llvm::SmallVector<ValueId, 2> operands = operation.operands;
  operands[0] = in.operand_of(converted);
  if (!is_pointer(types, in.type_of(operands[0]))) return none;
  const TypeId pointee = types[in.type_of(operands[0])].element;
  if (types[innermost_element(types, pointee)].is_volatile ||
      types.qualified(pointee, true) != types[in.type_of(converted)].element)
    return none;
  if (operation.opcode == Opcode::Load) return in.make(Opcode::Load, operation.type, operands);
  TypeId target = operation.opcode == Opcode::Offset ? pointee : types[pointee].element;
  if (operation.opcode == Opcode::FieldAddress) {
    const Field& field = field_of(in.module(), in.function(), operation);
    if (field.bit_width != 0) return none;
    target = field.type;
  }
  return in.make(Opcode::Convert, operation.type,
                 {in.make(operation.opcode, types.pointer_to(target), operands, operation.index)});
}

}  // namespace

ValueId fold_identities(Rewriter& in, const Value& operation) {
  if (is_address_arithmetic(operation.opcode) || operation.opcode == Opcode::Load)
    if (const ValueId plainer = look_through_const(in, operation); plainer != none) return plainer;
  if (operation.opcode <= Opcode::ShiftRight)
    return is_floating(in.types(), operation.type) ? floating_identity(in, operation) : integer_identity(in, operation);
  if (is_comparison(operation.opcode)) return comparison_identity(in, operation);
  if (operation.opcode <= Opcode::Not) return negation_identity(in, operation);
  if (operation.opcode == Opcode::Convert) return conversion_identity(in, operation);
  if (operation.opcode == Opcode::Select) return select_identity(in, operation);
  if (operation.opcode == Opcode::Offset) return offset_identity(in, operation);
  return none;
}

}  // namespace stagecraft::simplify
