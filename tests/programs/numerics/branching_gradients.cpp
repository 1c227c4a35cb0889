// Reverse mode through many run-time branches, and through run-time loops, gives code of linear size.
// standalone: yes
// bytes: 120000
// lacks few_branches: "record_step"
// lacks sum_of_magnitudes: "record_step"
#include <stagecraft/diff.h>

#include <cstdio>
#include <cstdlib>
namespace diff = stage::diff;

template <class T>
T huber(const T& residual, double width) {
  if (abs(residual) < width) return residual * residual / 2;
  return width * (abs(residual) - width / 2);
}

extern "C" STAGED double robust_fit(const double* line, const double* data, double* by) {
  const auto loss = [&](const auto& p) {
    auto sum = huber(p[1] - data[0], 1);
    for (stage::static_<int> i = 1; i < 30; ++i) sum += huber(p[0] * i + p[1] - data[i], 1);
    return sum;
  };
  const auto found = diff::gradient<2>(loss, line);
  by[0] = found.gradient[0], by[1] = found.gradient[1];
  return found.value;
}

// On some paths a number is a constant, or a sum lacks a term.
struct Clamps {
  template <class T>
  std::array<T, 2> operator()(const std::array<T, 20>& x) const {
    T product = 1, hinge = 0;
    for (int i = 0; i < 20; ++i) {
      T clamped = x[i];
      if (clamped > 1) clamped = 1;
      product *= clamped;
      if (x[i] > 2) hinge += x[i] * x[i];
    }
    return {product, hinge};
  }
};

extern "C" STAGED void clamps(const double* x, double* by) {
  const auto found = diff::reverse_jacobian<20>(Clamps(), x);
  for (int i = 0; i < 40; ++i) by[i] = found.jacobian[i];
}

struct Root {
  template <class T>
  T operator()(const std::array<T, 1>& x) const {
    T root = x[0];
    while (abs(root * root - x[0]) > 1e-13) root = (root + x[0] / root) / 2;
    return root;
  }
};

extern "C" STAGED double slope_of_root(double x) { return diff::gradient<1>(Root(), &x).gradient[0]; }

// No comparison of a number tells of this loop.
extern "C" STAGED double slope_of_power(double x, int n) {
  const auto power = [n](const auto& p) {
    auto result = p[0];
    for (int i = 1; i < n; ++i) result *= p[0];
    return result;
  };
  return diff::gradient<1>(power, &x).gradient[0];
}

extern "C" STAGED double few_branches(const double* x) {
  return diff::gradient<2>([](const auto& p) { return huber(p[0], 1) * huber(p[1], 2); }, x).gradient[0];
}

extern "C" STAGED double sum_of_magnitudes(const double* x) {
  const auto norm = [](const auto& p) {
    auto sum = abs(p[0]);
    for (int i = 1; i < 20; ++i) sum += max(abs(p[i]), p[0]);
    return sum;
  };
  return diff::gradient<20>(norm, x).gradient[0];
}

extern "C" STAGED void slopes_of_angle(double y, double x, double* by) {
  const double at[] = {y, x};
  const auto found = diff::gradient<2>([](const auto& p) { return atan2(p[0], p[1]); }, at);
  by[0] = found.gradient[0], by[1] = found.gradient[1];
}

void expect(double found, double wanted) {
  std::printf("%.17g\n", found);
  if (!(std::abs(found - wanted) <= 1e-11 * std::abs(wanted))) std::abort();
}

int main() {
  const double line[] = {0.1, -1};
  double data[30], by[40], wanted[2] = {};
  for (int i = 0; i < 30; ++i) {
    data[i] = 0.4 * (i * 7 % 11) - 1.1;
    const double slope = std::clamp(line[0] * i + line[1] - data[i], -1.0, 1.0);
    wanted[0] += slope * i, wanted[1] += slope;
  }
  std::printf("%.17g\n", robust_fit(line, data, by));
  expect(by[0], wanted[0]), expect(by[1], wanted[1]);

  double product = 1;
  for (int i = 0; i < 20; ++i) product *= std::min(data[i], 1.0);
  clamps(data, by);
  for (int i = 0; i < 20; ++i)
    expect(by[2 * i], data[i] > 1 ? 0 : product / data[i]), expect(by[2 * i + 1], data[i] > 2 ? 2 * data[i] : 0);

  expect(slope_of_root(4), 0.25), expect(slope_of_root(100), 0.05);
  expect(slope_of_power(2, 1), 1), expect(slope_of_power(1.001, 2000), 2000 * std::pow(1.001, 1999));
  expect(few_branches(line), 0.05), expect(sum_of_magnitudes(data), -1);
  for (const double size : {1e-300, 1.0, 1e300}) {
    slopes_of_angle(3 * size, 4 * size, by);
    expect(by[0], 0.16 / size), expect(by[1], -0.12 / size);
  }
}
