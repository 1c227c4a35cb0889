// Odds and ends of numerical code: a Jet of cells, a temporary Map, a rounded constant, a decomposition that pivots.
// cxxflags: -isystem /usr/include/eigen3
// flags: --fp=algebraic
// tolerance: 1e-9
// expect jet_slope: calls=0 fmul<=3
// expect rounded: calls=0
// expect turned: calls=0 fmul=0
// keeps dense: "Eigen::"
#include <ceres/jet.h>
#include <stagecraft/stage.h>

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <cstdio>
using stage::dyn;

STAGED double jet_slope(double x) {
  const ceres::Jet<dyn<double>, 2> jet(x, 0);
  return ((1.0 + jet) * (jet * 3.0)).v[0];
}

STAGED void through_maps(double x, double* p, double* q) {
  const Eigen::Matrix<dyn<double>, 2, 1> cells(x, 2.0);
  Eigen::Map<Eigen::Matrix<dyn<double>, 2, 1>>{p} = cells;
  Eigen::Map<Eigen::Vector2d>{q} = Eigen::Map<const Eigen::Vector2d>(p);
}

STAGED long rounded(long x) {
  const dyn<double> half = -2.5;
  return x + std::lround(half) + std::lrint(half);
}

STAGED void turned(const double* from, double* to) {
  const Eigen::Matrix3d quarter = Eigen::AngleAxisd(M_PI / 2, Eigen::Vector3d::UnitZ()).toRotationMatrix();
  Eigen::Map<Eigen::Vector3d>{to} = quarter * Eigen::Map<const Eigen::Vector3d>(from);
}

// Nothing folds here, so Eigen's kernel stays.
STAGED void dense(const Eigen::Matrix4d& b, Eigen::Matrix4d& product) {
  const Eigen::Matrix4d a = Eigen::Matrix4d::Constant(0.3) + Eigen::Matrix4d::Identity();
  product = a * b;
}

STAGED double pivoted(const double* values) {
  Eigen::Matrix<dyn<double>, 5, 5> m;
  for (int i = 0; i < 25; ++i) m(i) = values[i];
  const Eigen::PartialPivLU<Eigen::Matrix<dyn<double>, 5, 5>> factors(m);
  return factors.determinant() + m.determinant();
}

int main() {
  double values[25], p[2], q[3];
  for (int i = 0; i < 25; ++i) values[i] = i * i % 11 - 4.5;
  through_maps(0.5, p, q);
  std::printf("%g %g %g %ld %.17g\n", jet_slope(2), q[0], q[1], rounded(10), pivoted(values));
  Eigen::Matrix4d product;
  dense(Eigen::Matrix4d(values), product);
  turned(values, q);
  std::printf("%.17g %.17g %.17g\n", product.sum(), q[0], q[1]);
}
