#include "passes/ranges/range.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace stagecraft::ranges {
namespace {

bool has_real_ranges(const ir::Type& type) {
  return type.unqualified == ir::builtin::Float || type.unqualified == ir::builtin::Double;
}

/// The integer of the type that is nearest to `number`, toward zero.
llvm::APSInt saturated(const ir::Type& type, double number) {
  llvm::APSInt result(type.bits, !type.is_signed);
  bool is_exact = false;
  llvm::APFloat(number).convertToInteger(result, llvm::APFloat::rmTowardZero, &is_exact);
  return result;
}

Range widen_integers(const ir::Type& type, const Integers& old, const Integers& found, double lower, double upper) {
  llvm::APSInt low = lowest(type, old);
  llvm::APSInt high = highest(type, old);
  if (const llvm::APSInt needed = lowest(type, found); needed < low)
    low = saturated(type, saturated(type, lower) <= needed ? lower : -infinity);
  if (const llvm::APSInt needed = highest(type, found); needed > high)
    high = saturated(type, saturated(type, upper) >= needed ? upper : infinity);
  return Integers::getNonEmpty(low, high + 1);
}

std::string shortest_digits(double number) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number + 0.0).ptr};
}

}  // namespace

Range whole_type(const ir::Type& type) {
  if (type.kind == ir::TypeKind::Bool) return truth_range(type, true, true);
  if (type.kind == ir::TypeKind::Integer) return Integers::getFull(type.bits);
  if (has_real_ranges(type)) return Reals{};
  return Anything{};
}

Range only(const ir::Type& type, const llvm::APInt& bits) {
  if (type.kind == ir::TypeKind::Bool || type.kind == ir::TypeKind::Integer)
    return Integers(bits.zextOrTrunc(type.bits));
  if (!has_real_ranges(type)) return Anything{};
  const double number = type.unqualified == ir::builtin::Float ? bits.bitsToFloat() : bits.bitsToDouble();
  if (std::isnan(number)) return Reals{};
  return Reals{number, number, false, number == 0 && std::signbit(number), number != std::trunc(number)};
}

Range truth_range(const ir::Type& bool_type, bool may_be_false, bool may_be_true) {
  return Integers::getNonEmpty(llvm::APInt(bool_type.bits, may_be_false ? 0 : 1),
                               llvm::APInt(bool_type.bits, may_be_true ? 1 : 0) + 1);
}

std::optional<bool> decided(const Range& range) {
  const auto* integers = std::get_if<Integers>(&range);
  if (integers == nullptr || !integers->isSingleElement()) return std::nullopt;
  return !integers->getLower().isZero();
}

Range join(const ir::Type& type, const Range& a, const Range& b) {
  if (std::holds_alternative<Nothing>(a)) return b;
  if (std::holds_alternative<Nothing>(b)) return a;
  if (const auto* integers = std::get_if<Integers>(&a))
    return integers->unionWith(std::get<Integers>(b), type.is_signed ? Integers::Signed : Integers::Unsigned);
  const auto* x = std::get_if<Reals>(&a);
  if (x == nullptr) return Anything{};
  const auto& y = std::get<Reals>(b);
  return Reals{std::min(x->low, y.low), std::max(x->high, y.high), x->may_be_nan || y.may_be_nan,
               x->may_be_negative_zero || y.may_be_negative_zero, x->may_have_fraction || y.may_have_fraction};
}

bool covers(const Range& outer, const Range& inner) {
  if (std::holds_alternative<Nothing>(inner)) return true;
  if (std::holds_alternative<Nothing>(outer)) return false;
  if (const auto* integers = std::get_if<Integers>(&outer)) return integers->contains(std::get<Integers>(inner));
  const auto* x = std::get_if<Reals>(&outer);
  if (x == nullptr) return true;
  const auto& y = std::get<Reals>(inner);
  return x->low <= y.low && y.high <= x->high && (x->may_be_nan || !y.may_be_nan) &&
         (x->may_be_negative_zero || !y.may_be_negative_zero) && (x->may_have_fraction || !y.may_have_fraction);
}

llvm::APSInt lowest(const ir::Type& type, const Integers& range) {
  return llvm::APSInt(type.is_signed ? range.getSignedMin() : range.getUnsignedMin(), !type.is_signed);
}

llvm::APSInt highest(const ir::Type& type, const Integers& range) {
  return llvm::APSInt(type.is_signed ? range.getSignedMax() : range.getUnsignedMax(), !type.is_signed);
}

bool fits(const ir::Type& from, const Integers& range, const ir::Type& to) {
  const llvm::APSInt low = lowest(from, range);
  const llvm::APSInt high = highest(from, range);
  if (!to.is_signed) return !low.isNegative() && high.getActiveBits() <= to.bits;
  return from.is_signed ? std::max(low.getSignificantBits(), high.getSignificantBits()) <= to.bits
                        : high.getActiveBits() < to.bits;
}

Range widen(const ir::Type& type, const Range& old, const Range& found, double lower, double upper) {
  Range joined = join(type, old, found);
  if (const auto* integers = std::get_if<Integers>(&old); integers != nullptr && type.kind == ir::TypeKind::Integer)
    return widen_integers(type, *integers, std::get<Integers>(joined), lower, upper);
  if (const auto* reals = std::get_if<Reals>(&old)) {
    const auto stop = [&](double bound) -> double { return type.bits == 32 ? static_cast<float>(bound) : bound; };
    auto& wider = std::get<Reals>(joined);
    if (wider.low < reals->low) wider.low = stop(lower) <= wider.low ? stop(lower) : -infinity;
    if (wider.high > reals->high) wider.high = stop(upper) >= wider.high ? stop(upper) : infinity;
  }
  return joined;
}

std::string describe(const ir::Type& type, const Range& range) {
  if (const auto* reals = std::get_if<Reals>(&range)) {
    if (reals->low == -infinity && reals->high == infinity) return "";
    return "[" + shortest_digits(reals->low) + ", " + shortest_digits(reals->high) + "]" +
           (reals->may_have_fraction ? "" : ", whole numbers") + (reals->may_be_nan ? ", or NaN" : "");
  }
  const auto* integers = std::get_if<Integers>(&range);
  if (integers == nullptr) return "";
  const llvm::APSInt low = lowest(type, *integers);
  const llvm::APSInt high = highest(type, *integers);
  if (covers(Integers::getNonEmpty(low, high + 1), whole_type(type))) return "";
  return "[" + llvm::toString(low, 10) + ", " + llvm::toString(high, 10) + "]";
}

}  // namespace stagecraft::ranges
