// <stagecraft/diff.h> on Eigen matrices leaves neither Eigen nor a tape.
// cxxflags: -isystem /usr/include/eigen3
// flags: --fp=algebraic
// tolerance: 1e-9
// expect project: loops=0 branches=0 calls=0 fmul<=24
// expect spring: loops=0 branches=0 calls<=1
#include <stagecraft/diff.h>

#include <cstdio>
namespace diff = stage::diff;

struct Pinhole {
  template <class T>
  Eigen::Matrix<T, 2, 1> operator()(const Eigen::Matrix<T, 3, 1>& point) const {
    Eigen::Matrix3d camera;
    camera << 500, 0, 320, 0, 500, 240, 0, 0, 1;
    const Eigen::Matrix<T, 3, 1> seen = camera.cast<T>() * point;
    return seen.template head<2>() / seen(2);
  }
};

STAGED void project(const double* point, double* jacobian) {
  const Eigen::Vector3d at(point[0], point[1], point[2]);
  const auto found = diff::jacobian(Pinhole(), at);
  for (int i = 0; i < 6; ++i) jacobian[i] = found.jacobian(i);
}

struct Spring {
  template <class T>
  T operator()(const Eigen::Matrix<T, 3, 1>& end) const {
    const T stretch = end.norm() - 1;
    return stretch * stretch;
  }
};

STAGED double spring(const double* end, double* force) {
  const Eigen::Matrix<stage::dyn<double>, 3, 1> at(end[0], end[1], end[2]);
  const auto found = diff::gradient(Spring(), at);
  for (int i = 0; i < 3; ++i) force[i] = -found.gradient(i);
  return found.value;
}

// A run-time loop needs a tape at run time.
STAGED double folded(const Eigen::Vector3d& at) {
  const auto shrunk = [](auto point) {
    while (point.squaredNorm() > 1) point /= 2;
    return point.dot(point);
  };
  const auto doubled = [](const auto& point) { return (point + point).eval(); };
  return diff::gradient(shrunk, at).gradient(1) * diff::reverse_jacobian(doubled, at).jacobian(2, 2);
}

// The first stage cannot even follow a loop that indexes the inputs.
STAGED double slope_of_head(const Eigen::Vector3d& at, int n) {
  const auto head = [n](const auto& p) {
    auto product = p[0];
    for (int i = 1; i < n; ++i) product *= p[i];
    return product;
  };
  return diff::gradient(head, at).gradient(1) + diff::gradient<3>(head, at.data()).gradient[0];
}

int main() {
  if (slope_of_head({2, 3, 5}, 1) != 1 || slope_of_head({2, 3, 5}, 3) != 25) return 1;
  if (folded({1, 2, 2}) != 0.5) return 1;
  const double point[] = {1, 2, 2};
  double jacobian[6], force[3];
  project(point, jacobian);
  const double energy = spring(point, force);
  for (const double entry : jacobian) std::printf("%.17g ", entry);
  std::printf("%.17g %.17g %d\n", energy, force[0], diff::sparsity<Eigen::Vector3d>(Pinhole()).count());
  return jacobian[0] == 250 && jacobian[4] == -125 && energy == 4 && std::abs(force[0] + 4.0 / 3) < 1e-15 ? 0 : 1;
}
