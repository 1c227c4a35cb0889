// A library sees the traits of a scalar class in the first stage too. Without them, Eigen takes it for unsigned.
// cxxflags: -isystem /usr/include/eigen3
#include <stagecraft/diff.h>
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>

template <class Real>
struct Measured {
  stage::dyn<Real> value = 0;
  friend Measured abs(const Measured& x) { return {std::abs(x.value)}; }
};

template <class T>
struct Eigen::NumTraits<Measured<T>> : Eigen::NumTraits<T> {
  using Real = Measured<T>;
};

STAGED double magnitude(double x) {
  const Eigen::Matrix<Measured<double>, 2, 1> both(Measured<double>{x}, Measured<double>{x});
  return both.cwiseAbs().eval()[0].value;
}

STAGED double taxicab(const Eigen::Vector2d& point, double& slope) {
  const auto found = stage::diff::gradient([](const auto& v) { return v.cwiseAbs().sum(); }, point);
  slope = found.gradient[0];
  return found.value;
}

int main() {
  double slope = 0;
  const double length = taxicab({-1, -2}, slope);
  std::printf("%g %g %g\n", magnitude(-1), length, slope);
}
