// Eigen's own algorithms on dyn scalars: a decomposition, an inverse, reductions and the Geometry module.
// cxxflags: -isystem /usr/include/eigen3
// tolerance: 1e-10
#include <stagecraft/stage.h>

#include <Eigen/Cholesky>
#include <Eigen/Geometry>
#include <cstdio>
using Scalar = stage::dyn<double>;
using Vector = Eigen::Matrix<Scalar, 3, 1>;
using Matrix = Eigen::Matrix<Scalar, 3, 3>;

STAGED double iterate(double x, int count) {
  Matrix m{{2, x, 0}, {x, 3, 1}, {0, 1, x * x + 1}};
  Vector v = Vector::Ones();
  for (int i = 0; i < count; ++i) v = m.inverse() * v.normalized();
  Eigen::Index row = 0;
  const double largest = v.cwiseAbs().maxCoeff(&row);
  return largest + v(row) + (v.array() > 0).select(v, -v).prod();
}

STAGED double solve(double x) {
  Eigen::Matrix<Scalar, 2, 2> m;
  m << 2, x, x, 1;
  const Eigen::LLT<Eigen::Matrix<Scalar, 2, 2>> factors(m);
  if (factors.info() != Eigen::Success) return -1;
  return factors.solve(m.diagonal()).sum();
}

STAGED Eigen::Quaterniond turn(const Eigen::Quaterniond& from, const Eigen::Isometry3d& pose, double angle) {
  const Eigen::Transform<Scalar, 3, Eigen::Isometry> cells = pose;
  const Vector axis = cells * Eigen::Vector3d::UnitX();
  return from * Eigen::Quaternion<Scalar>(Eigen::AngleAxis<Scalar>(angle, axis.normalized()));
}

int main() {
  Eigen::Isometry3d pose = Eigen::Isometry3d::Identity();
  pose.translation() << 1, 2, 3;
  for (const double x : {-1.5, 0.25, 1.0}) {
    const Eigen::Quaterniond q = turn({0.6, 0, 0.8, 0}, pose, x);
    std::printf("%.17g %.17g %.17g %.17g\n", iterate(x, 3), solve(x), q.w(), q.x());
  }
}
