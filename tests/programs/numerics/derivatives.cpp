// <stagecraft/diff.h> on arrays: every rule against differences, the values at kinks, branches, and sparsity.
// standalone: yes
// expect gradient: loops=0 branches=0 calls<=2 fmul<=8
// expect chain_jacobian: loops=0 branches=0 calls=0 fmul<=12
// expect nonzeros: ops=0
// lacks huber: "Sum" "vector" "Number"
#include <stagecraft/diff.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
namespace diff = stage::diff;

struct Energy {
  template <class T>
  T operator()(const std::array<T, 3>& x) const {
    return x[0] * x[1] + sin(x[2]) * x[0];
  }
};

extern "C" STAGED double gradient(const double* x, double* by) {
  const auto found = diff::gradient<3>(Energy(), x);
  for (int i = 0; i < 3; ++i) by[i] = found.gradient[i];
  return found.value;
}

// Each result depends on two neighbours, so the other derivatives cost nothing, even under --fp=strict.
struct Chain {
  template <class T>
  std::array<T, 4> operator()(const std::array<T, 5>& x) const {
    std::array<T, 4> y;
    for (int i = 0; i < 4; ++i) y[i] = x[i] * x[i + 1];
    return y;
  }
};

extern "C" STAGED void chain_jacobian(const double* x, double* forward, double* reverse) {
  const auto a = diff::jacobian<5>(Chain(), x);
  const auto b = diff::reverse_jacobian<5>(Chain(), x);
  for (int i = 0; i < 20; ++i) forward[i] = a.jacobian[i], reverse[i] = b.jacobian[i];
}

struct Switched {
  template <class T>
  std::array<T, 2> operator()(const std::array<T, 4>& x) const {
    if (x[3] > 0) return {x[0], x[1] * x[1]};
    return {x[2], T(1)};
  }
};

extern "C" STAGED int nonzeros() {
  const stage::static_<diff::Sparsity<2, 4>> pattern = diff::sparsity<4>(Switched());
  return 100 * pattern.count() + 10 * pattern(0, 2) + pattern(1, 0);
}

// std::sort leaves its range unless the answers agree, also for a key that it computes anew, and past giving up.
template <int N>
struct Median {
  template <class T>
  std::array<T, 2> operator()(std::array<T, N> x) const {
    std::sort(x.begin(), x.end() - 1, [](const T& a, const T& b) { return abs(a) < abs(b); });
    return {x[N / 2 - 1], x[N - 1]};
  }
};

// No order leads to the first result. The others need a tie, and a number between two constants.
struct Ordered {
  template <class T>
  std::array<T, 3> operator()(const std::array<T, 3>& x) const {
    const T a = x[0], b = x[1], c = x[2], copy = a;
    const bool is_absurd = a < copy || (a < b && b < c && c <= a) || (a != b && a <= b && b <= a) ||
                           (a == b && b == c && a != c) || (c < 1 && c > 2) || isnan(a) != isnan(copy);
    return {is_absurd ? a : T(0), a <= b && b <= c && c <= a ? b : T(0), c > 1 && c < 2 ? c : T(0)};
  }
};

extern "C" STAGED int ordered_nonzeros() {
  const stage::static_<int> few = diff::sparsity<4>(Median<4>()).count();
  const stage::static_<int> many = diff::sparsity<40>(Median<40>()).count();
  const stage::static_<diff::Sparsity<3, 3>> pattern = diff::sparsity<3>(Ordered());
  return 10000 * many + 1000 * few + 100 * pattern.count() + 10 * pattern(1, 1) + pattern(2, 2);
}

// A branch on the inputs, a run-time parameter, and a lambda.
extern "C" STAGED double huber(const double* x, double width, double* by) {
  const auto loss = [&](const auto& p) {
    const auto distance = hypot(p[0], p[1]);
    if (distance < width) return distance * distance / 2;
    return width * (distance - width / 2);
  };
  const auto found = diff::gradient<2>(loss, x);
  by[0] = found.gradient[0], by[1] = found.gradient[1];
  return found.value;
}

// Newton's iteration runs as long as the data asks.
struct Root {
  template <class T>
  std::array<T, 1> operator()(const std::array<T, 1>& x) const {
    T root = x[0];
    while (abs(root * root - x[0]) > 1e-13) root = (root + x[0] / root) / 2;
    return {root};
  }
};

extern "C" STAGED double slope_of_root(double x) { return diff::jacobian<1>(Root(), &x).jacobian[0]; }

struct Everything {
  template <class T>
  T operator()(const std::array<T, 2>& p) const {
    using std::abs, std::acos, std::asin, std::atan, std::atan2, std::cbrt, std::cos, std::cosh, std::exp, std::expm1,
        std::hypot, std::log, std::log1p, std::pow, std::sin, std::sinh, std::sqrt, std::tan, std::tanh;
    const T x = p[0], y = p[1], z = x * y;
    return sqrt(z) + cbrt(z) + exp(-z) + expm1(z) + log(z) + log1p(z) + sin(z) * cos(x) + tan(z) + asin(z) * acos(y) +
           atan(z) + sinh(z) / cosh(y) + tanh(z) + atan2(y, x) * hypot(x, y) + pow(x, y) + pow(-z, 3) - abs(x - y);
  }
};

extern "C" STAGED void second_order(const double* x, double* all) {
  const auto found = diff::hessian<2>(Everything(), x);
  const auto reverse = diff::gradient<2>(Everything(), x);
  for (int i = 0; i < 2; ++i) all[i] = found.gradient[i], all[2 + i] = reverse.gradient[i];
  for (int i = 0; i < 4; ++i) all[4 + i] = found.hessian[i];
}

struct Kinks {
  template <class T>
  std::array<T, 6> operator()(const std::array<T, 2>& x) const {
    return {abs(x[0]), max(x[0], x[1]), min(x[0], x[1]), floor(x[0]), pow(x[0], 0), sqrt(x[0])};
  }
};

extern "C" STAGED void at_kinks(const double* x, double* by) {
  const auto found = diff::jacobian<2>(Kinks(), x);
  for (int i = 0; i < 12; ++i) by[i] = found.jacobian[i];
}

void expect(double found, double wanted, double tolerance = 0) {
  std::printf("%.17g\n", found);
  if (found != wanted && !(std::abs(found - wanted) <= tolerance)) std::abort();
}

int main() {
  const double x[] = {0.3, 0.7, 2, -1, 5};
  double a[20], b[20];
  expect(gradient(x, a), 0.3 * 0.7 + std::sin(2) * 0.3);
  expect(a[2], 0.3 * std::cos(2));
  chain_jacobian(x, a, b);
  for (int i = 0; i < 20; ++i) expect(a[i], b[i]);
  expect(a[4], 0.3), expect(a[2], 0), expect(nonzeros(), 310), expect(ordered_nonzeros(), 804211);
  expect(huber(x, 1, a), 0.29, 1e-15), expect(a[1], 0.7, 1e-15);
  expect(huber(x + 2, 1, a), std::sqrt(5) - 0.5, 1e-15), expect(a[0], 2 / std::sqrt(5), 1e-15);
  expect(slope_of_root(4), 0.25, 1e-12), expect(slope_of_root(100), 0.05, 1e-12);

  second_order(x, a);
  for (int i = 0; i < 2; ++i) {
    std::array<double, 2> above = {x[0], x[1]}, below = above;
    above[i] += 1e-6, below[i] -= 1e-6;
    expect(a[i], (Everything()(above) - Everything()(below)) / 2e-6, 1e-7), expect(a[2 + i], a[i], 1e-13);
    second_order(above.data(), b), second_order(below.data(), b + 8);
    for (int j = 0; j < 2; ++j) expect(a[4 + 2 * i + j], (b[j] - b[8 + j]) / 2e-6, 1e-6);
  }
  const double origin[] = {0, 0}, wanted[] = {1, 1, 1, 0, 0, HUGE_VAL, 0, 0, 0, 0, 0, 0};
  at_kinks(origin, a);
  for (int i = 0; i < 12; ++i) expect(a[i], wanted[i]);
}
