// The pure functions of <cmath> and <cstdlib>, for when an argument is of the second stage. Libraries find them by
// argument-dependent lookup.
#pragma once

#include <stagecraft/first_stage/operators.h>

namespace stage {
namespace detail {

template <class... X>
concept math_arguments = (second_stage<X> || ...) && (__is_arithmetic(plain<X>) && ...);

template <class X>
using floating_one = conditional<__is_floating_point(plain<X>), plain<X>, double>;
/// The type that <cmath> computes in for these arguments.
template <class... X>
using floating = decltype((floating_one<X>() + ...));

template <class R, class... T>
code<R> math(const char* name, const code<T>&... arguments) noexcept {
  Operand operands[] = {{}, detail::operand_of(arguments)...};
  return {Action::Math, intern_text(name), operands, 1 + sizeof...(T)};
}

template <class T>
code<T> select(const code<bool>& condition, const code<T>& if_true, const code<T>& if_false) noexcept {
  Operand operands[] = {{}, operand_of(condition), detail::operand_of(if_true), detail::operand_of(if_false)};
  return {Action::Select, type_of<T>(), operands, 4};
}

}  // namespace detail

/// A known number that the compiler of the second stage is not to know.
template <class T>
code<T> hidden(const T& number) {
  const code<T> variable = number;
  stage::keep_volatile(variable);
  return code<T>(variable);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define STAGECRAFT_MATH(name, Result)                           \
  template <class... X>                                         \
    requires detail::math_arguments<X...>                       \
  auto name(const X&... x) {                                    \
    using F = detail::floating<X...>;                           \
    return detail::math<Result>(#name, stage::second<F>(x)...); \
  }
#define STAGECRAFT_SCALING(name, Exponent)                                          \
  template <class X, class N>                                                       \
    requires detail::math_arguments<X, N>                                           \
  auto name(const X& x, const N& n) {                                               \
    using F = detail::floating<X>;                                                  \
    return detail::math<F>(#name, stage::second<F>(x), stage::second<Exponent>(n)); \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
STAGECRAFT_MATH(sin, F) STAGECRAFT_MATH(cos, F) STAGECRAFT_MATH(tan, F)
STAGECRAFT_MATH(asin, F) STAGECRAFT_MATH(acos, F) STAGECRAFT_MATH(atan, F) STAGECRAFT_MATH(atan2, F)
STAGECRAFT_MATH(sinh, F) STAGECRAFT_MATH(cosh, F) STAGECRAFT_MATH(tanh, F)
STAGECRAFT_MATH(asinh, F) STAGECRAFT_MATH(acosh, F) STAGECRAFT_MATH(atanh, F)
STAGECRAFT_MATH(exp, F) STAGECRAFT_MATH(exp2, F) STAGECRAFT_MATH(expm1, F)
STAGECRAFT_MATH(log, F) STAGECRAFT_MATH(log2, F) STAGECRAFT_MATH(log10, F) STAGECRAFT_MATH(log1p, F)
STAGECRAFT_MATH(logb, F) STAGECRAFT_MATH(ilogb, int)
STAGECRAFT_MATH(pow, F) STAGECRAFT_MATH(sqrt, F) STAGECRAFT_MATH(cbrt, F) STAGECRAFT_MATH(hypot, F)
STAGECRAFT_MATH(erf, F) STAGECRAFT_MATH(erfc, F) STAGECRAFT_MATH(tgamma, F) STAGECRAFT_MATH(lgamma, F)
STAGECRAFT_MATH(floor, F) STAGECRAFT_MATH(ceil, F) STAGECRAFT_MATH(trunc, F) STAGECRAFT_MATH(round, F)
STAGECRAFT_MATH(rint, F) STAGECRAFT_MATH(nearbyint, F)
STAGECRAFT_MATH(lround, long) STAGECRAFT_MATH(lrint, long)
STAGECRAFT_MATH(llround, long long) STAGECRAFT_MATH(llrint, long long)
STAGECRAFT_MATH(fmod, F) STAGECRAFT_MATH(remainder, F) STAGECRAFT_MATH(fdim, F) STAGECRAFT_MATH(fma, F)
STAGECRAFT_MATH(fabs, F) STAGECRAFT_MATH(fmin, F) STAGECRAFT_MATH(fmax, F)
STAGECRAFT_MATH(copysign, F) STAGECRAFT_MATH(nextafter, F)
STAGECRAFT_MATH(isnan, bool) STAGECRAFT_MATH(isinf, bool) STAGECRAFT_MATH(isfinite, bool)
STAGECRAFT_MATH(isnormal, bool) STAGECRAFT_MATH(signbit, bool) STAGECRAFT_MATH(fpclassify, int)
STAGECRAFT_MATH(isless, bool) STAGECRAFT_MATH(islessequal, bool) STAGECRAFT_MATH(islessgreater, bool)
STAGECRAFT_MATH(isgreater, bool) STAGECRAFT_MATH(isgreaterequal, bool) STAGECRAFT_MATH(isunordered, bool)
STAGECRAFT_SCALING(ldexp, int) STAGECRAFT_SCALING(scalbn, int) STAGECRAFT_SCALING(scalbln, long)
// clang-format on

#undef STAGECRAFT_SCALING
#undef STAGECRAFT_MATH

                                                                                            template <class T>
  requires(__is_arithmetic(T))
code<detail::promoted<T>> abs(const code<T>& x) {
  using P = detail::promoted<T>;
  if constexpr (__is_floating_point(T)) {
    return stage::fabs(x);
  } else if constexpr (__is_unsigned(P)) {
    return x;
  } else {
    return detail::math<P>("abs", stage::second<P>(x));
  }
}
inline code<long> labs(const code<long>& x) { return stage::abs(x); }
inline code<long long> llabs(const code<long long>& x) { return stage::abs(x); }

// These do not branch. They compare as the standard ones do, which matters for NaN and for the signs of zeros.
template <detail::scalar T>
code<T> min(const code<T>& a, const code<T>& b) {
  return detail::select(b < a, b, a);
}
template <detail::scalar T>
code<T> max(const code<T>& a, const code<T>& b) {
  return detail::select(a < b, b, a);
}
template <detail::scalar T>
code<T> clamp(const code<T>& value, const code<T>& low, const code<T>& high) {
  return stage::min(stage::max(value, low), high);
}

template <class A, class B>
  requires(detail::second_stage<A> != detail::second_stage<B>)
auto min(const A& a, const B& b) {
  using T = detail::plain<detail::conditional<detail::second_stage<A>, A, B>>;
  return stage::min<T>(stage::second<T>(a), stage::second<T>(b));
}
template <class A, class B>
  requires(detail::second_stage<A> != detail::second_stage<B>)
auto max(const A& a, const B& b) {
  using T = detail::plain<detail::conditional<detail::second_stage<A>, A, B>>;
  return stage::max<T>(stage::second<T>(a), stage::second<T>(b));
}
template <class V, class L, class H,
          int staged = detail::second_stage<V> + detail::second_stage<L> + detail::second_stage<H>>
  requires(staged == 1 || staged == 2)
auto clamp(const V& value, const L& low, const H& high) {
  using T = detail::plain<V>;
  return stage::clamp<T>(stage::second<T>(value), stage::second<T>(low), stage::second<T>(high));
}

}  // namespace stage
