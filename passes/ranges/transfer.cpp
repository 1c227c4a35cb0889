#include "passes/ranges/transfer.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/InstrTypes.h>

#include <algorithm>
#include <cmath>

#include "passes/ir/queries.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using llvm::APFloat;
using llvm::APInt;

/// The counts for which a shift is defined.
Integers shift_counts(const Integers& counts, unsigned bits) {
  const std::uint64_t last = bits - 1;
  return {APInt(bits, counts.getUnsignedMin().getLimitedValue(last)),
          APInt(bits, counts.getUnsignedMax().getLimitedValue(last) + 1)};
}

Integers integer_binary(Opcode opcode, bool is_signed, bool wraps, const Integers& a, const Integers& b) {
  switch (opcode) {
    case Opcode::Add:
      return is_signed && !wraps ? a.sadd_sat(b) : a.add(b);
    case Opcode::Subtract:
      return is_signed && !wraps ? a.ssub_sat(b) : a.sub(b);
    // Hashes overflow signed products often enough that we do not count on its being undefined.
    case Opcode::Multiply:
      return a.isFullSet() || b.isFullSet() ? Integers::getFull(a.getBitWidth()) : a.multiply(b);
    case Opcode::Divide:
      return is_signed ? a.sdiv(b) : a.udiv(b);
    case Opcode::Remainder:
      return is_signed ? a.srem(b) : a.urem(b);
    case Opcode::And:
      return a.binaryAnd(b);
    case Opcode::Or:
      return a.binaryOr(b);
    case Opcode::Xor:
      return a.binaryXor(b);
    case Opcode::ShiftLeft:
      return a.shl(shift_counts(b, a.getBitWidth()));
    default:
      return is_signed ? a.ashr(shift_counts(b, a.getBitWidth())) : a.lshr(shift_counts(b, a.getBitWidth()));
  }
}

APFloat rounded_to(const ir::Type& type, double number) {
  APFloat result(number);
  bool loses_information = false;
  result.convert(ir::semantics_of(type.unqualified), APFloat::rmNearestTiesToEven, &loses_information);
  return result;
}

/// Rounding keeps order, so the bounds of a result are the operation itself on bounds of the operands.
double on_bounds(Opcode opcode, const ir::Type& type, double left, double right) {
  const APFloat a = rounded_to(type, left);
  const APFloat b = rounded_to(type, right);
  return (opcode == Opcode::Add ? a + b : opcode == Opcode::Multiply ? a * b : a / b).convertToDouble();
}

Reals negated_reals(const Reals& a) { return {-a.high, -a.low, a.may_be_nan, a.may_be_zero(), a.may_have_fraction}; }

Reals real_sum(const ir::Type& type, const Reals& a, const Reals& b) {
  const double low = on_bounds(Opcode::Add, type, a.low, b.low);
  const double high = on_bounds(Opcode::Add, type, a.high, b.high);
  const bool infinities_cancel =
      (a.high == infinity && b.low == -infinity) || (a.low == -infinity && b.high == infinity);
  return {std::isnan(low) ? -infinity : low, std::isnan(high) ? infinity : high,
          a.may_be_nan || b.may_be_nan || infinities_cancel, a.may_be_negative_zero && b.may_be_negative_zero,
          a.may_have_fraction || b.may_have_fraction};
}

Reals real_product(Opcode opcode, const ir::Type& type, const Reals& a, const Reals& b) {
  const bool is_quotient = opcode == Opcode::Divide;
  if (is_quotient ? b.may_be_zero() || (a.may_be_infinite() && b.may_be_infinite())
                  : (a.may_be_zero() && b.may_be_infinite()) || (b.may_be_zero() && a.may_be_infinite()))
    return {};
  const auto [low, high] =
      std::minmax({on_bounds(opcode, type, a.low, b.low), on_bounds(opcode, type, a.low, b.high),
                   on_bounds(opcode, type, a.high, b.low), on_bounds(opcode, type, a.high, b.high)});
  Reals result{low, high, a.may_be_nan || b.may_be_nan, false,
               is_quotient || a.may_have_fraction || b.may_have_fraction};
  const auto signs_differ = [](const Reals& x, const Reals& y) {
    return (x.low < 0 || x.may_be_negative_zero) && y.high >= 0;
  };
  result.may_be_negative_zero = result.may_be_zero() && (signs_differ(a, b) || signs_differ(b, a)) &&
                                (result.may_have_fraction || a.may_be_zero() || b.may_be_zero());
  return result;
}

Range converted_integers(const ir::Type& from, const Integers& range, const ir::Type& to) {
  if (to.kind == ir::TypeKind::Integer) return from.is_signed ? range.sextOrTrunc(to.bits) : range.zextOrTrunc(to.bits);
  const auto as_real = [&](const APInt& bound) {
    APFloat result(ir::semantics_of(to.unqualified));
    result.convertFromAPInt(bound, from.is_signed, APFloat::rmNearestTiesToEven);
    return result.convertToDouble();
  };
  return Reals{as_real(lowest(from, range)), as_real(highest(from, range)), false, false, false};
}

Range converted_reals(const Reals& range, const ir::Type& to) {
  if (to.kind == ir::TypeKind::Floating) {
    Reals result = range;
    result.low = rounded_to(to, range.low).convertToDouble();
    result.high = rounded_to(to, range.high).convertToDouble();
    result.may_be_negative_zero |= range.may_have_fraction && range.low < 0 && result.may_be_zero();
    return result;
  }
  llvm::APSInt low(to.bits, !to.is_signed);
  llvm::APSInt high = low;
  const auto truncate = [](double bound, llvm::APSInt& result) {
    bool is_exact = false;
    return APFloat(bound).convertToInteger(result, APFloat::rmTowardZero, &is_exact) != APFloat::opInvalidOp;
  };
  if (range.may_be_nan || !truncate(range.low, low) || !truncate(range.high, high)) return whole_type(to);
  return Integers::getNonEmpty(low, high + 1);
}

Reals restricted_reals(const ir::Type& type, const Reals& left, Orders orders, const Reals& right) {
  const bool may_be_unordered = (orders & order::unordered) != 0;
  if (may_be_unordered && right.may_be_nan) return left;
  const bool is_strict = (orders & order::equal) == 0;
  const auto inside = [&](double bound, bool downward) {
    APFloat next = rounded_to(type, bound);
    if (is_strict) next.next(downward);
    const double number = next.convertToDouble();
    if (left.may_have_fraction) return number;
    return downward ? std::floor(number) : std::ceil(number);
  };
  Reals result = left;
  if ((orders & order::greater) == 0) result.high = std::min(left.high, inside(right.high, true));
  if ((orders & order::less) == 0) result.low = std::max(left.low, inside(right.low, false));
  if (result.low > result.high) return left;
  result.may_be_nan &= may_be_unordered;
  // A value that equals zero may still be the negative one.
  result.may_be_negative_zero &= result.may_be_zero();
  if (orders == order::equal) result.may_have_fraction &= right.may_have_fraction;
  return result;
}

llvm::CmpInst::Predicate predicate_of(Orders orders, bool is_signed) {
  using llvm::CmpInst;
  switch (orders) {
    case order::equal:
      return CmpInst::ICMP_EQ;
    case order::less:
      return is_signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
    case order::less | order::equal:
      return is_signed ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    case order::greater:
      return is_signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT;
    case order::greater | order::equal:
      return is_signed ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE;
    default:
      return CmpInst::ICMP_NE;
  }
}

}  // namespace

Range binary(Opcode opcode, const ir::Type& type, const Range& left, const Range& right, bool wraps_signed) {
  if (const auto* a = std::get_if<Integers>(&left)) {
    Integers result = integer_binary(opcode, type.is_signed, wraps_signed, *a, std::get<Integers>(right));
    return result.isEmptySet() ? whole_type(type) : std::move(result);
  }
  const auto* a = std::get_if<Reals>(&left);
  const auto* b = std::get_if<Reals>(&right);
  if (a == nullptr || b == nullptr || *a == Reals{} || *b == Reals{}) return whole_type(type);
  if (opcode == Opcode::Add) return real_sum(type, *a, *b);
  if (opcode == Opcode::Subtract) return real_sum(type, *a, negated_reals(*b));
  return real_product(opcode, type, *a, *b);
}

bool cannot_wrap(Opcode opcode, const ir::Type& type, const Integers& left, const Integers& right, bool wraps_signed) {
  constexpr auto never = Integers::OverflowResult::NeverOverflows;
  if (type.is_signed && wraps_signed && opcode <= Opcode::Multiply) {
    const unsigned wide = 2 * type.bits;
    const Integers exact = integer_binary(opcode, true, true, left.signExtend(wide), right.signExtend(wide));
    return exact.getMinSignedBits() <= type.bits;
  }
  switch (opcode) {
    case Opcode::Add:
      return type.is_signed || left.unsignedAddMayOverflow(right) == never;
    case Opcode::Subtract:
      return type.is_signed || left.unsignedSubMayOverflow(right) == never;
    case Opcode::Multiply:
      return type.is_signed || left.unsignedMulMayOverflow(right) == never;
    case Opcode::ShiftLeft:
      return right.getUnsignedMax().ult(left.getUnsignedMax().countl_zero());
    default:
      return true;
  }
}

Range unary(Opcode opcode, const ir::Type& type, const Range& operand) {
  if (opcode == Opcode::Not) return truth_range(type, decided(operand) != false, decided(operand) != true);
  if (const auto* reals = std::get_if<Reals>(&operand)) return negated_reals(*reals);
  const auto* integers = std::get_if<Integers>(&operand);
  if (integers == nullptr) return whole_type(type);
  return opcode == Opcode::Negate ? Integers(APInt::getZero(type.bits)).sub(*integers) : integers->binaryNot();
}

Range converted(const ir::Type& from, const Range& operand, const ir::Type& to) {
  Range whole = whole_type(to);
  if (std::holds_alternative<Anything>(operand) || std::holds_alternative<Anything>(whole)) return whole;
  if (to.kind == ir::TypeKind::Bool) {
    const Orders orders = possible_orders(from, operand, only(from, APInt::getZero(from.bits)));
    return truth_range(to, (orders & order::equal) != 0, orders != order::equal);
  }
  if (const auto* integers = std::get_if<Integers>(&operand)) return converted_integers(from, *integers, to);
  return converted_reals(std::get<Reals>(operand), to);
}

Range math(std::string_view name, const ir::Type& type, const Range& operand) {
  const bool is_magnitude = name == "abs" || name == "fabs";
  if (const auto* integers = std::get_if<Integers>(&operand))
    return is_magnitude && type.is_signed ? integers->abs() : whole_type(type);
  const auto* x = std::get_if<Reals>(&operand);
  if (x == nullptr) return whole_type(type);
  if (is_magnitude)
    return Reals{std::max({0.0, x->low, -x->high}), std::max(-x->low, x->high), x->may_be_nan, false,
                 x->may_have_fraction};
  if (name == "sin" || name == "cos") return Reals{-1, 1, x->may_be_nan || x->may_be_infinite(), true, true};
  if (name == "floor" || name == "ceil" || name == "trunc" || name == "round") {
    const bool may_round_up_to_zero = name != "floor" && x->may_have_fraction && x->low < 0 && x->high > -1;
    return Reals{std::floor(x->low), name == "floor" ? std::floor(x->high) : std::ceil(x->high), x->may_be_nan,
                 x->may_be_negative_zero || may_round_up_to_zero, false};
  }
  return whole_type(type);
}

Orders orders_of(Opcode comparison) {
  switch (comparison) {
    case Opcode::Equal:
      return order::equal;
    case Opcode::Less:
      return order::less;
    case Opcode::LessEqual:
      return order::less | order::equal;
    case Opcode::Greater:
      return order::greater;
    case Opcode::GreaterEqual:
      return order::greater | order::equal;
    default:
      return order::any & ~order::equal;
  }
}

Orders mirrored(Orders orders) {
  return (orders & (order::equal | order::unordered)) | ((orders & order::less) != 0 ? order::greater : 0) |
         ((orders & order::greater) != 0 ? order::less : 0);
}

Orders possible_orders(const ir::Type& type, const Range& left, const Range& right) {
  const auto of_bounds = [](const auto& low, const auto& high, const auto& right_low,
                            const auto& right_high) -> Orders {
    return (low < right_high ? order::less : 0) | (high > right_low ? order::greater : 0) |
           (low <= right_high && right_low <= high ? order::equal : 0);
  };
  if (const auto* a = std::get_if<Reals>(&left)) {
    const auto& b = std::get<Reals>(right);
    return of_bounds(a->low, a->high, b.low, b.high) | (a->may_be_nan || b.may_be_nan ? order::unordered : 0);
  }
  const auto* a = std::get_if<Integers>(&left);
  if (a == nullptr) return order::any;
  const auto& b = std::get<Integers>(right);
  const Orders orders = of_bounds(lowest(type, *a), highest(type, *a), lowest(type, b), highest(type, b));
  return a->intersectWith(b).isEmptySet() ? orders & ~order::equal : orders;
}

Range restricted(const ir::Type& type, const Range& left, Orders orders, const Range& right) {
  if (const auto* reals = std::get_if<Reals>(&left))
    return restricted_reals(type, *reals, orders, std::get<Reals>(right));
  const auto* integers = std::get_if<Integers>(&left);
  if (integers == nullptr || orders == (order::any & ~order::unordered)) return left;
  return integers->intersectWith(
      Integers::makeAllowedICmpRegion(predicate_of(orders, type.is_signed), std::get<Integers>(right)),
      type.is_signed ? Integers::Signed : Integers::Unsigned);
}

}  // namespace stagecraft::ranges
