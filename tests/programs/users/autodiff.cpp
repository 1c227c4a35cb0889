// Forward-mode differentiation with a class template, and Newton's method on top of it.
// expect gradient: loops=0 branches=0
#include <stagecraft/stage.h>

#include <array>
#include <cmath>
#include <concepts>
#include <cstdio>
#include <tuple>

using stage::dyn;

template <class T, int N>
struct Jet {
  T value{};
  std::array<T, N> slope{};

  Jet() = default;
  Jet(T constant) : value(constant) {}
  static Jet variable(T at, int index) {
    Jet result(at);
    result.slope[index] = 1;
    return result;
  }
  Jet& operator+=(const Jet& other) {
    value += other.value;
    for (int i = 0; i < N; ++i) slope[i] += other.slope[i];
    return *this;
  }
  Jet operator-() const { return chain(-value, -1); }
  Jet chain(T result, T derivative) const {
    Jet out(result);
    for (int i = 0; i < N; ++i) out.slope[i] = derivative * slope[i];
    return out;
  }
  friend Jet operator+(Jet a, const Jet& b) { return a += b; }
  friend Jet operator-(const Jet& a, const Jet& b) { return a + -b; }
  friend Jet operator*(const Jet& a, const Jet& b) {
    Jet out(a.value * b.value);
    for (int i = 0; i < N; ++i) out.slope[i] = a.slope[i] * b.value + a.value * b.slope[i];
    return out;
  }
};

template <class T, int N>
Jet<T, N> sin(const Jet<T, N>& x) {
  return x.chain(std::sin(x.value), std::cos(x.value));
}

template <class... Terms>
auto sum(const Terms&... terms) {
  return (terms + ...);
}

constexpr auto surface = [](auto x, auto y) { return sum(x * x * y, sin(x), -(y * y)); };

STAGED void gradient(double x, double y, double* out) {
  using D = Jet<dyn<double>, 2>;
  const auto [value, slope] = surface(D::variable(x, 0), D::variable(y, 1));
  out[0] = value;
  out[1] = slope[0];
  out[2] = slope[1];
}

template <std::invocable<Jet<double, 1>> F>
std::tuple<double, int> newton(F f, double x) {
  int steps = 0;
  for (; steps < 50; ++steps) {
    const auto y = f(Jet<dyn<double>, 1>::variable(x, 0));
    if (std::abs(y.value) < 1e-12) break;
    x -= y.value / y.slope[0];
  }
  return {x, steps};
}

STAGED double cube_root(double a, int& steps) {
  double root;
  std::tie(root, steps) = newton([a](auto x) { return x * x * x - a; }, a);
  return root;
}

int main() {
  double out[3];
  gradient(0.7, -1.5, out);
  std::printf("%a %a %a\n", out[0], out[1], out[2]);
  int steps = 0;
  const double root = cube_root(27, steps);
  std::printf("%a %d\n", root, steps);
}
