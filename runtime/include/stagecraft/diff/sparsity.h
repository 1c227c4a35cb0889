// Which results of a function can depend on which inputs. That needs no values, so the first stage can know it.
#pragma once

#include <stagecraft/diff/arrays.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace stage::diff {

/// Answers the comparisons of one run after another, until the function has taken every path.
class Paths {
 public:
  bool decide() {
    const int depth = depth_++;
    if (depth < most_decisions) return (answers_ >> depth & 1) != 0;
    // Only chance is left to end a loop whose condition is not known.
    has_given_up_ = true;
    noise_ = noise_ * 6364136223846793005U + 1442695040888963407U;
    return noise_ >> 63 != 0;
  }

  /// Turns the last "no" of the run into a "yes". False if there is none.
  bool advance() {
    has_given_up_ |= ++runs_ == most_runs;
    while (!has_given_up_ && depth_-- > 0) {
      answers_ ^= std::uint64_t{1} << depth_;
      if ((answers_ >> depth_ & 1) == 0) continue;
      depth_ = 0;
      return true;
    }
    return false;
  }

  bool has_given_up() const { return has_given_up_; }

 private:
  static constexpr int most_decisions = 64, most_runs = 4096;
  std::uint64_t answers_ = 0, noise_ = 0;
  int depth_ = 0, runs_ = 0;
  bool has_given_up_ = false;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names.
#define STAGECRAFT_ARITHMETIC(op)                                                                                  \
  friend Dependence operator op(const Dependence& a, const Dependence& b) { return of(a, b, a.value op b.value); } \
  Dependence& operator op##=(const Dependence & b) { return *this = *this op b; }
#define STAGECRAFT_COMPARISON(op) \
  friend bool operator op(const Dependence& a, const Dependence& b) { return (a + b).decide(a.value op b.value); }
#define STAGECRAFT_UNARY(name) \
  friend Dependence name(const Dependence& a) { return of(a, a, std::name(a.value)); }
#define STAGECRAFT_BINARY(name) \
  friend Dependence name(const Dependence& a, const Dependence& b) { return of(a, b, std::name(a.value, b.value)); }
#define STAGECRAFT_TEST(name) \
  friend bool name(const Dependence& a) { return a.decide(std::name(a.value)); }
// NOLINTEND(bugprone-macro-parentheses)

/// Stands for a number that depends on some of N inputs. Only a constant has a value, and no paths.
template <int N>
struct Dependence {
  Dependence() = default;
  Dependence(double constant) : value(constant) {}

  static Dependence of(const Dependence& a, const Dependence& b, double value) {
    Dependence result = a.paths != nullptr ? a : b;
    for (int i = 0; i < N; ++i) result.on[i] = a.on[i] || b.on[i];
    if (result.paths == nullptr) result.value = value;
    return result;
  }
  bool decide(bool if_constant) const { return paths != nullptr ? paths->decide() : if_constant; }

  friend Dependence operator+(const Dependence& a) { return a; }
  friend Dependence operator-(const Dependence& a) { return of(a, a, -a.value); }
  // clang-format off
  STAGECRAFT_ARITHMETIC(+) STAGECRAFT_ARITHMETIC(-) STAGECRAFT_ARITHMETIC(*) STAGECRAFT_ARITHMETIC(/)
  STAGECRAFT_COMPARISON(==) STAGECRAFT_COMPARISON(!=) STAGECRAFT_COMPARISON(<) STAGECRAFT_COMPARISON(<=)
  STAGECRAFT_COMPARISON(>) STAGECRAFT_COMPARISON(>=)
  STAGECRAFT_TEST(isfinite) STAGECRAFT_TEST(isinf) STAGECRAFT_TEST(isnan)
  STAGECRAFT_UNARY(sqrt) STAGECRAFT_UNARY(cbrt) STAGECRAFT_UNARY(exp) STAGECRAFT_UNARY(expm1) STAGECRAFT_UNARY(log)
  STAGECRAFT_UNARY(log1p) STAGECRAFT_UNARY(sin) STAGECRAFT_UNARY(cos) STAGECRAFT_UNARY(tan) STAGECRAFT_UNARY(asin)
  STAGECRAFT_UNARY(acos) STAGECRAFT_UNARY(atan) STAGECRAFT_UNARY(sinh) STAGECRAFT_UNARY(cosh) STAGECRAFT_UNARY(tanh)
  STAGECRAFT_UNARY(abs) STAGECRAFT_UNARY(fabs) STAGECRAFT_UNARY(floor) STAGECRAFT_UNARY(ceil)
  STAGECRAFT_BINARY(atan2) STAGECRAFT_BINARY(hypot) STAGECRAFT_BINARY(pow) STAGECRAFT_BINARY(min) STAGECRAFT_BINARY(max)
  friend Dependence select(bool condition, const Dependence& a, const Dependence& b) { return condition ? a : b; }
  // clang-format on

  double value = 0;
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
