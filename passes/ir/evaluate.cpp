#include "passes/ir/evaluate.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/StringMap.h>

#include <cerrno>
#include <climits>
#include <cmath>
#include <compare>
#include <cstring>

#include "passes/ir/math_state.h"
#include "passes/ir/queries.h"

namespace stagecraft::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Bits = std::optional<APInt>;

APInt truth_bits(bool truth) { return {1, truth ? 1U : 0U}; }

Bits integer_arithmetic(Opcode opcode, bool is_signed, bool wraps, const APInt& a, const APInt& b) {
  bool overflows = false;
  const auto unless_overflow = [&](const APInt& result) { return is_signed && overflows && !wraps ? Bits() : result; };
  const bool divides = !b.isZero() && !(is_signed && a.isMinSignedValue() && b.isAllOnes());
  switch (opcode) {
    case Opcode::Add:
      return unless_overflow(a.sadd_ov(b, overflows));
    case Opcode::Subtract:
      return unless_overflow(a.ssub_ov(b, overflows));
    case Opcode::Multiply:
      return unless_overflow(a.smul_ov(b, overflows));
    case Opcode::Negate:
      return unless_overflow(APInt::getZero(a.getBitWidth()).ssub_ov(a, overflows));
    case Opcode::Divide:
      return !divides ? Bits() : is_signed ? a.sdiv(b) : a.udiv(b);
    case Opcode::Remainder:
      return !divides ? Bits() : is_signed ? a.srem(b) : a.urem(b);
    case Opcode::And:
      return a & b;
    case Opcode::Or:
      return a | b;
    case Opcode::Xor:
      return a ^ b;
    case Opcode::ShiftLeft:
      return b.uge(a.getBitWidth()) ? Bits() : a.shl(b);
    case Opcode::ShiftRight:
      return b.uge(a.getBitWidth()) ? Bits() : is_signed ? a.ashr(b) : a.lshr(b);
    default:
      return ~a;
  }
}

APFloat floating_arithmetic(Opcode opcode, APFloat a, const APFloat& b, llvm::RoundingMode mode) {
  if (opcode == Opcode::Add) a.add(b, mode);
  if (opcode == Opcode::Subtract) a.subtract(b, mode);
  if (opcode == Opcode::Multiply) a.multiply(b, mode);
  if (opcode == Opcode::Divide) a.divide(b, mode);
  return opcode == Opcode::Negate ? -a : a;
}

std::partial_ordering order_of(const TypeTable& types, const Number& a, const Number& b) {
  if (!is_floating(types, a.type)) {
    const bool is_unsigned = !types[a.type].is_signed;
    return llvm::APSInt::compareValues(llvm::APSInt(a.bits, is_unsigned), llvm::APSInt(b.bits, is_unsigned)) <=> 0;
  }
  const APFloat::cmpResult order = to_floating(a.type, a.bits).compare(to_floating(b.type, b.bits));
  return order == APFloat::cmpUnordered ? std::partial_ordering::unordered : order <=> APFloat::cmpEqual;
}

bool satisfies(Opcode comparison, std::partial_ordering order) {
  switch (comparison) {
    case Opcode::Equal:
      return std::is_eq(order);
    case Opcode::NotEqual:
      return std::is_neq(order);
    case Opcode::Less:
      return std::is_lt(order);
    case Opcode::LessEqual:
      return std::is_lteq(order);
    case Opcode::Greater:
      return std::is_gt(order);
    default:
      return std::is_gteq(order);
  }
}

// The overload for T of a function of <cmath>.
#define STAGECRAFT_UNARY(f)                           \
  {                                                   \
    #f, {                                             \
      1, [](const T* x) -> T { return std::f(x[0]); } \
    }                                                 \
  }
#define STAGECRAFT_BINARY(f)                                \
  {                                                         \
    #f, {                                                   \
      2, [](const T* x) -> T { return std::f(x[0], x[1]); } \
    }                                                       \
  }

template <class T>
Bits call_libm(const TypeTable& types, TypeId type, llvm::StringRef name, llvm::ArrayRef<Number> operands) {
  static const llvm::StringMap<std::pair<std::size_t, T (*)(const T*)>> functions = {
      STAGECRAFT_UNARY(abs),
      STAGECRAFT_UNARY(fabs),
      STAGECRAFT_UNARY(sqrt),
      STAGECRAFT_UNARY(cbrt),
      STAGECRAFT_UNARY(floor),
      STAGECRAFT_UNARY(ceil),
      STAGECRAFT_UNARY(trunc),
      STAGECRAFT_UNARY(round),
      STAGECRAFT_UNARY(rint),
      STAGECRAFT_UNARY(nearbyint),
      STAGECRAFT_UNARY(sin),
      STAGECRAFT_UNARY(cos),
      STAGECRAFT_UNARY(tan),
      STAGECRAFT_UNARY(asin),
      STAGECRAFT_UNARY(acos),
      STAGECRAFT_UNARY(atan),
      STAGECRAFT_UNARY(sinh),
      STAGECRAFT_UNARY(cosh),
      STAGECRAFT_UNARY(tanh),
      STAGECRAFT_UNARY(exp),
      STAGECRAFT_UNARY(exp2),
      STAGECRAFT_UNARY(expm1),
      STAGECRAFT_UNARY(log),
      STAGECRAFT_UNARY(log2),
      STAGECRAFT_UNARY(log10),
      STAGECRAFT_UNARY(log1p),
      STAGECRAFT_UNARY(erf),
      STAGECRAFT_UNARY(erfc),
      STAGECRAFT_BINARY(pow),
      STAGECRAFT_BINARY(atan2),
      STAGECRAFT_BINARY(hypot),
      STAGECRAFT_BINARY(fmod),
      STAGECRAFT_BINARY(remainder),
      STAGECRAFT_BINARY(copysign),
      {"fma", {3, [](const T* x) -> T { return std::fma(x[0], x[1], x[2]); }}}};
  const auto found = functions.find(name);
  if (found == functions.end() || found->second.first != operands.size()) return {};
  T arguments[3] = {};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Bits bits = convert(types, operands[i], type);
    if (!bits) return {};
    std::memcpy(&arguments[i], bits->getRawData(), sizeof(T));
  }
  const T result = found->second.second(arguments);
  std::uint64_t words[2] = {};
  std::memcpy(words, &result, sizeof(T));
  return to_floating(type, APInt(sizeof(T) * CHAR_BIT, words)).bitcastToAPInt().zext(types[type].bits);
}

#undef STAGECRAFT_UNARY
#undef STAGECRAFT_BINARY

Bits math_function(const TypeTable& types, TypeId type, llvm::StringRef name, llvm::ArrayRef<Number> operands) {
  if (type == builtin::Float) return call_libm<float>(types, type, name, operands);
  if (type == builtin::Double) return call_libm<double>(types, type, name, operands);
  if (type == builtin::LongDouble) return call_libm<long double>(types, type, name, operands);
  const Number& x = operands[0];
  if (x.type == type && types[type].is_signed && name.ends_with("abs"))
    return x.bits.isMinSignedValue() ? Bits() : x.bits.abs();
  if (is_floating(types, x.type) && llvm::is_contained({"lround", "llround", "lrint", "llrint"}, name)) {
    const Bits whole = math_function(types, x.type, name.ltrim('l'), operands);
    return whole ? convert(types, {x.type, *whole}, type) : Bits();
  }
  if (type != builtin::Bool || !is_floating(types, x.type)) return {};
  const APFloat number = to_floating(x.type, x.bits);
  if (name == "isnan") return truth_bits(number.isNaN());
  if (name == "isinf") return truth_bits(number.isInfinity());
  if (name == "isfinite") return truth_bits(number.isFinite());
  if (name == "signbit") return truth_bits(number.isNegative());
  return {};
}

Bits converted_in(llvm::RoundingMode mode, const TypeTable& types, const Number& number, TypeId to) {
  if (!is_scalar(types, number.type) || !is_scalar(types, to)) return {};
  const Type& target = types[to];
  const bool is_signed = types[number.type].is_signed;
  if (!is_floating(types, number.type)) {
    if (target.bits == 1) return truth_bits(!number.bits.isZero());
    if (!is_floating(types, to))
      return is_signed ? number.bits.sextOrTrunc(target.bits) : number.bits.zextOrTrunc(target.bits);
    APFloat result(semantics_of(to));
    result.convertFromAPInt(number.bits, is_signed, mode);
    return result.bitcastToAPInt().zext(target.bits);
  }
  APFloat source = to_floating(number.type, number.bits);
  bool is_exact = false;
  if (target.bits == 1) return truth_bits(!source.isZero());
  if (is_floating(types, to)) {
    source.convert(semantics_of(to), mode, &is_exact);
    return source.bitcastToAPInt().zext(target.bits);
  }
  llvm::APSInt result(target.bits, !target.is_signed);
  if (source.convertToInteger(result, APFloat::rmTowardZero, &is_exact) == APFloat::opInvalidOp) return {};
  return result;
}

Bits evaluated_in(llvm::RoundingMode mode, const Module& module, const Value& operation,
                  llvm::ArrayRef<Number> operands) {
  const TypeTable& types = module.types;
  const Opcode opcode = operation.opcode;
  const Number& a = operands.front();
  const Number& b = operands.back();
  if (opcode == Opcode::Convert) return converted_in(mode, types, a, operation.type);
  if (opcode == Opcode::Select) return operands[a.bits.isZero() ? 2 : 1].bits;
  if (!is_scalar(types, a.type)) return {};
  if (is_comparison(opcode)) return truth_bits(satisfies(opcode, order_of(types, a, b)));
  if (!is_floating(types, a.type))
    return integer_arithmetic(opcode, types[a.type].is_signed, module.semantics.wraps_signed, a.bits, b.bits);
  const APFloat result = floating_arithmetic(opcode, to_floating(a.type, a.bits), to_floating(b.type, b.bits), mode);
  return result.bitcastToAPInt().zext(types[a.type].bits);
}

}  // namespace

Bits convert(const TypeTable& types, const Number& number, TypeId to) {
  return converted_in(APFloat::rmNearestTiesToEven, types, number, to);
}

Bits evaluate(const Module& module, const Value& operation, llvm::ArrayRef<Number> operands) {
  if (operation.opcode == Opcode::Math) {
    if (reads_rounding_mode(module, operation)) return {};
    errno = 0;
    Bits result = math_function(module.types, operation.type, module.texts[operation.index], operands);
    return errno != 0 && module.semantics.math_sets_errno ? Bits() : std::move(result);
  }
  if (!reads_rounding_mode(module, operation))
    return evaluated_in(APFloat::rmNearestTiesToEven, module, operation, operands);
  Bits lower = evaluated_in(APFloat::rmTowardNegative, module, operation, operands);
  return lower == evaluated_in(APFloat::rmTowardPositive, module, operation, operands) ? std::move(lower) : Bits();
}

}  // namespace stagecraft::ir
