// std::complex with dyn parts. Sums, and products with a real, are unfolded. The rest is left to the library, which
// takes care of infinities and huge parts; under --fp=algebraic products, quotients and `exp` are unfolded too.
#pragma once

#include <stagecraft/first_stage.h>

#include <complex>

namespace stage::detail {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<std::complex<T>> = true;

template <class T>
using mixed_complex = std::complex<code<T>>;

#ifdef STAGECRAFT_FP_ALGEBRAIC
inline constexpr bool unfolds_complex = true;
#else
inline constexpr bool unfolds_complex = false;
#endif

/// One second-stage object.
template <class T>
code<std::complex<T>> join_parts(const code<T>& real, const code<T>& imag) {
  const char* form = __is_same(T, float)    ? "std::complex<float>($0, $1)"
                     : __is_same(T, double) ? "std::complex<double>($0, $1)"
                                            : "std::complex<long double>($0, $1)";
  return detail::read<std::complex<T>>(form, real, detail::operand_of(imag));
}

}  // namespace stage::detail

template <class T>
class std::complex<stage::code<T>> {
 public:
  using value_type = stage::code<T>;

  complex() = default;
  template <class R, class I = T>
    requires(__is_arithmetic(stage::detail::plain<R>) && __is_arithmetic(stage::detail::plain<I>))
  complex(const R& real, const I& imag = I()) : real_(real), imag_(imag) {}
  template <class U>
  complex(const complex<U>& other) : real_(other.real()), imag_(other.imag()) {}
  template <class U>
  complex(const stage::code<complex<U>>& other)
      : real_(stage::detail::read<U>("$0.real()", other)), imag_(stage::detail::read<U>("$0.imag()", other)) {}

  value_type real() const { return real_; }
  value_type imag() const { return imag_; }
  void real(const value_type& part) { real_ = part; }
  void imag(const value_type& part) { imag_ = part; }

  complex& operator+=(const value_type& x) { return *this = {real_ + x, imag_}; }
  complex& operator-=(const value_type& x) { return *this = {real_ - x, imag_}; }
  complex& operator*=(const value_type& x) { return *this = {real_ * x, imag_ * x}; }
  complex& operator/=(const value_type& x) { return *this = {real_ / x, imag_ / x}; }

  template <class U>
  complex& operator+=(const complex<U>& z) {
    return *this = {real_ + z.real(), imag_ + z.imag()};
  }
  template <class U>
  complex& operator-=(const complex<U>& z) {
    return *this = {real_ - z.real(), imag_ - z.imag()};
  }
  template <class U>
  complex& operator*=(const complex<U>& z) {
    if constexpr (stage::detail::unfolds_complex) {
      return *this = {real_ * z.real() - imag_ * z.imag(), real_ * z.imag() + imag_ * z.real()};
    } else {
      return *this = combined("$0 * $1", z);
    }
  }
  template <class U>
  complex& operator/=(const complex<U>& z) {
    if constexpr (stage::detail::unfolds_complex) {
      const value_type c = z.real(), d = z.imag(), norm = c * c + d * d;
      return *this = {(real_ * c + imag_ * d) / norm, (imag_ * c - real_ * d) / norm};
    } else {
      return *this = combined("$0 / $1", z);
    }
  }

 private:
  stage::code<complex<T>> combined(const char* form, const complex& z) const {
    const auto left = stage::detail::join_parts(real_, imag_);
    const auto right = stage::detail::join_parts(z.real_, z.imag_);
    return stage::detail::read<complex<T>>(form, left, stage::detail::operand_of(right));
  }

  value_type real_;
  value_type imag_;
};

namespace stage::detail {

template <class T>
struct contents<std::complex<T>> {
  static Operand describe(const std::complex<T>& z) {
    return detail::describe_parts(type_of<std::complex<T>>(), z.real(), z.imag());
  }
};

template <class T>
struct crossing<std::complex<T>> {
  template <class To, class From>
  static To make(const From& from) {
    if constexpr (second_stage<To>) {
      const mixed_complex<T> z = from;
      return detail::join_parts(z.real(), z.imag());
    } else {
      static_assert(second_stage<T>, "stagecraft: second-stage data flows into a first-stage complex number");
      return To(from);
    }
  }

  template <class To, class From>
  static void assign(To& to, const From& from) {
    to = make<bare<To>>(from);
  }
};

template <class X>
struct part_type : identity<plain<X>> {};
template <class T>
struct part_type<std::complex<T>> : identity<plain<T>> {};
/// The floating type under a real or complex number of any stage.
template <class X>
using part = typename part_type<plain<X>>::type;

template <class X>
inline constexpr bool is_mixed_complex = false;
template <class T>
inline constexpr bool is_mixed_complex<mixed_complex<T>> = true;

/// Operands whose result is mixed, but which the library's own operators do not take: their types differ only here.
template <class A, class B>
concept meets = (is_mixed_complex<A> && !__is_same(A, B) && !__is_same(B, code<part<A>>)) ||
                (is_complex<A> && !is_mixed_complex<A> && second_stage<B> && __is_arithmetic(plain<B>));
template <class A, class B>
concept complex_operands = __is_floating_point(part<A>) && __is_same(part<A>, part<B>) && (meets<A, B> || meets<B, A>);

template <class X>
auto as_mixed(const X& x) -> conditional<is_complex<plain<X>>, mixed_complex<part<X>>, code<part<X>>> {
  return x;
}

/// A function of the library may set `errno`, which only --fp=algebraic gives up.
template <class T, class... X>
mixed_complex<T> call_library(const char* form, const X&... arguments) {
  Operand operands[] = {{}, detail::operand_of(arguments)...};
  return code<std::complex<T>>(unfolds_complex ? Action::Accessor : Action::Form, intern_text(form), operands,
                               1 + sizeof...(X));
}

template <class T>
mixed_complex<T> call_on_complex(const char* form, const mixed_complex<T>& z) {
  return detail::call_library<T>(form, detail::join_parts(z.real(), z.imag()));
}

}  // namespace stage::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names.
namespace stage {

#define STAGECRAFT_COMPLEX_OPERATOR(op)                \
  template <class A, class B>                          \
    requires detail::complex_operands<A, B>            \
  auto operator op(const A& a, const B& b) {           \
    return detail::as_mixed(a) op detail::as_mixed(b); \
  }
STAGECRAFT_COMPLEX_OPERATOR(+)
STAGECRAFT_COMPLEX_OPERATOR(-)
STAGECRAFT_COMPLEX_OPERATOR(*)
STAGECRAFT_COMPLEX_OPERATOR(/)
#undef STAGECRAFT_COMPLEX_OPERATOR

template <class A, class B>
  requires detail::complex_operands<A, B>
bool operator==(const A& a, const B& b) {
  return detail::as_mixed(a) == detail::as_mixed(b);
}

}  // namespace stage

// These are more specialized than the library's templates, whose algorithms are not those of the plain build.
namespace std {

#define STAGECRAFT_COMPLEX_FUNCTION(name)                           \
  template <class T>                                                \
  complex<stage::code<T>> name(const complex<stage::code<T>>& z) {  \
    return stage::detail::call_on_complex("std::" #name "($0)", z); \
  }
// clang-format off
STAGECRAFT_COMPLEX_FUNCTION(sqrt) STAGECRAFT_COMPLEX_FUNCTION(log) STAGECRAFT_COMPLEX_FUNCTION(log10)
STAGECRAFT_COMPLEX_FUNCTION(sin) STAGECRAFT_COMPLEX_FUNCTION(cos) STAGECRAFT_COMPLEX_FUNCTION(tan)
STAGECRAFT_COMPLEX_FUNCTION(sinh) STAGECRAFT_COMPLEX_FUNCTION(cosh) STAGECRAFT_COMPLEX_FUNCTION(tanh)
STAGECRAFT_COMPLEX_FUNCTION(asin) STAGECRAFT_COMPLEX_FUNCTION(acos) STAGECRAFT_COMPLEX_FUNCTION(atan)
STAGECRAFT_COMPLEX_FUNCTION(asinh) STAGECRAFT_COMPLEX_FUNCTION(acosh) STAGECRAFT_COMPLEX_FUNCTION(atanh)
STAGECRAFT_COMPLEX_FUNCTION(proj)
// clang-format on
#undef STAGECRAFT_COMPLEX_FUNCTION
    // NOLINTEND(bugprone-macro-parentheses)

    template <class T>
    stage::code<T> abs(const complex<stage::code<T>>& z) {
  return stage::hypot(z.real(), z.imag());
}
template <class T>
stage::code<T> arg(const complex<stage::code<T>>& z) {
  return stage::atan2(z.imag(), z.real());
}
template <class T>
stage::code<T> norm(const complex<stage::code<T>>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

template <class T>
complex<stage::code<T>> polar(const stage::code<T>& radius, const stage::code<T>& angle) {
  return {radius * stage::cos(angle), radius * stage::sin(angle)};
}
template <class A, class B>
  requires(stage::detail::second_stage<A> != stage::detail::second_stage<B>)
auto polar(const A& radius, const B& angle) {
  using T = stage::detail::plain<A>;
  return std::polar(stage::code<T>(radius), stage::code<T>(angle));
}

template <class T>
complex<stage::code<T>> exp(const complex<stage::code<T>>& z) {
  if constexpr (stage::detail::unfolds_complex) {
    return std::polar(stage::exp(z.real()), z.imag());
  } else {
    return stage::detail::call_on_complex("std::exp($0)", z);
  }
}

}  // namespace std

namespace stage::detail {

template <class X>
auto as_one_object(const X& x) {
  if constexpr (is_complex<plain<X>>) {
    return stage::convert<code<std::complex<part<X>>>>(x);
  } else {
    return code<plain<X>>(x);
  }
}

template <class T, class A, class B>
mixed_complex<T> complex_power(const A& base, const B& exponent) {
  return detail::call_library<T>("std::pow($0, $1)", as_one_object(base), as_one_object(exponent));
}

}  // namespace stage::detail

namespace std {

template <class T>
complex<stage::code<T>> pow(const complex<stage::code<T>>& base, const complex<stage::code<T>>& exponent) {
  return stage::detail::complex_power<T>(base, exponent);
}
template <class T, class U>
complex<stage::code<T>> pow(const complex<stage::code<T>>& base, const stage::code<U>& exponent) {
  return stage::detail::complex_power<T>(base, exponent);
}
template <class T>
complex<stage::code<T>> pow(const complex<stage::code<T>>& base, const stage::code<T>& exponent) {
  return stage::detail::complex_power<T>(base, exponent);
}
template <class T, class U>
  requires(__is_floating_point(U))
complex<stage::code<T>> pow(const complex<stage::code<T>>& base, const U& exponent) {
  return stage::detail::complex_power<T>(base, exponent);
}

}  // namespace std
