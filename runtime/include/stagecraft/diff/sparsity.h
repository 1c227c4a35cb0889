// Which results of a function can depend on which inputs. That needs no values, so the first stage can know it.
#pragma once

#include <stagecraft/diff/arrays.h>
#include <stagecraft/diff/paths.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace stage::diff {

namespace detail {

/// One step of a hash, with the mixer of SplitMix64.
inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) + 0x9e3779b97f4a7c15U;
  hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9U;
  hash = (hash ^ hash >> 27) * 0x94d049bb133111ebU;
  return hash ^ hash >> 31;
}

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names.
#define STAGECRAFT_ARITHMETIC(op)                                           \
  friend Dependence operator op(const Dependence& a, const Dependence& b) { \
    return of(#op, a, b, a.value op b.value);                               \
  }                                                                         \
  Dependence& operator op##=(const Dependence & b) { return *this = *this op b; }
#define STAGECRAFT_COMPARISON(op, answer)                                                                  \
  friend bool operator op(const Dependence& a, const Dependence& b) {                                      \
    Paths* const paths = a.paths != nullptr ? a.paths : b.paths;                                           \
    return paths == nullptr || a.is_constant_nan() || b.is_constant_nan() ? a.value op b.value : (answer); \
  }
#define STAGECRAFT_UNARY(name) \
  friend Dependence name(const Dependence& a) { return of(#name, a, a, std::name(a.value)); }
#define STAGECRAFT_BINARY(name)                                      \
  friend Dependence name(const Dependence& a, const Dependence& b) { \
    return of(#name, a, b, std::name(a.value, b.value));             \
  }
#define STAGECRAFT_TEST(name) \
  friend bool name(const Dependence& a) { return a.paths != nullptr ? of(#name, a, a, 0) < 0 : std::name(a.value); }
// NOLINTEND(bugprone-macro-parentheses)

/// Stands for a number that depends on some of N inputs. Only a constant has a value, and no paths.
template <int N>
struct Dependence {
  Dependence() = default;
  Dependence(double constant) : value(constant) {}

  static Dependence of(const char* operation, const Dependence& a, const Dependence& b, double value) {
    Dependence result = a.paths != nullptr ? a : b;
    for (int i = 0; i < N; ++i) result.on[i] = a.on[i] || b.on[i];
    if (result.paths == nullptr) result.value = value;
    result.name = 0;
    for (; *operation != 0; ++operation)
      result.name = detail::mixed(result.name, static_cast<unsigned char>(*operation));
    result.name = detail::mixed(detail::mixed(result.name, a.term().name), b.term().name);
    return result;
  }
  Term term() const {
    Term result = {paths == nullptr, value, name};
    if (result.is_constant) std::memcpy(&result.name, &value, sizeof value);
    return result;
  }
  bool is_constant_nan() const { return paths == nullptr && std::isnan(value); }

  friend Dependence operator+(const Dependence& a) { return a; }
  friend Dependence operator-(const Dependence& a) { return of("negate", a, a, -a.value); }
  // clang-format off
  STAGECRAFT_ARITHMETIC(+) STAGECRAFT_ARITHMETIC(-) STAGECRAFT_ARITHMETIC(*) STAGECRAFT_ARITHMETIC(/)
  STAGECRAFT_COMPARISON(==, paths->is_equal(a.term(), b.term())) STAGECRAFT_COMPARISON(!=, !(a == b))
  STAGECRAFT_COMPARISON(<, paths->is_less(a.term(), b.term())) STAGECRAFT_COMPARISON(>=, !(a < b))
  STAGECRAFT_COMPARISON(>, b < a) STAGECRAFT_COMPARISON(<=, !(b < a))
  STAGECRAFT_TEST(isfinite) STAGECRAFT_TEST(isinf) STAGECRAFT_TEST(isnan)
  STAGECRAFT_UNARY(sqrt) STAGECRAFT_UNARY(cbrt) STAGECRAFT_UNARY(exp) STAGECRAFT_UNARY(expm1) STAGECRAFT_UNARY(log)
  STAGECRAFT_UNARY(log1p) STAGECRAFT_UNARY(sin) STAGECRAFT_UNARY(cos) STAGECRAFT_UNARY(tan) STAGECRAFT_UNARY(asin)
  STAGECRAFT_UNARY(acos) STAGECRAFT_UNARY(atan) STAGECRAFT_UNARY(sinh) STAGECRAFT_UNARY(cosh) STAGECRAFT_UNARY(tanh)
  STAGECRAFT_UNARY(abs) STAGECRAFT_UNARY(fabs) STAGECRAFT_UNARY(floor) STAGECRAFT_UNARY(ceil)
  STAGECRAFT_BINARY(atan2) STAGECRAFT_BINARY(hypot) STAGECRAFT_BINARY(pow) STAGECRAFT_BINARY(min) STAGECRAFT_BINARY(max)
  friend Dependence select(bool condition, const Dependence& a, const Dependence& b) { return condition ? a : b; }
  // clang-format on

  double value = 0;
  std::uint64_t name = 0;  ///< A hash of how it was computed, so that a key which is computed again compares alike.
  bool on[N] = {};
  Paths* paths = nullptr;
};

#undef STAGECRAFT_TEST
#undef STAGECRAFT_BINARY
#undef STAGECRAFT_UNARY
#undef STAGECRAFT_COMPARISON
#undef STAGECRAFT_ARITHMETIC

/// The entries of a Jacobian that are not zero on every path.
template <int M, int N>
struct Sparsity {
  bool operator()(int row, int column) const { return entries[column * M + row]; }
  int count() const { return static_cast<int>(std::count(entries, entries + M * N, true)); }

  bool entries[M * N];
};

namespace detail {

template <class Inputs, class Function>
Sparsity<outputs<Function, Inputs>, count<Inputs>> sparsity(const Function& function) {
  constexpr int m = outputs<Function, Inputs>, n = count<Inputs>;
  Paths paths;
  Inputs inputs;
  for (int i = 0; i < n; ++i) {
    // No function sets errno for a NaN.
    inputs.data()[i].value = std::numeric_limits<double>::quiet_NaN();
    inputs.data()[i].name = detail::mixed(0, static_cast<std::uint64_t>(i));
    inputs.data()[i].on[i] = true;
    inputs.data()[i].paths = &paths;
  }
  Sparsity<m, n> result = {};
  do {
    const auto y = function(static_cast<const Inputs&>(inputs));
    for (int entry = 0; entry < m * n; ++entry) result.entries[entry] |= y.data()[entry % m].on[entry / m];
  } while (paths.advance());
  for (bool& entry : result.entries) entry |= paths.has_given_up();
  return result;
}

}  // namespace detail

/// Of a function that takes a std::array of N, and returns a std::array.
template <int N, class Function>
auto sparsity(const Function& function) {
  return detail::sparsity<std::array<Dependence<N>, N>>(function);
}

}  // namespace stage::diff

template <int N>
struct std::numeric_limits<stage::diff::Dependence<N>> : std::numeric_limits<double> {};
