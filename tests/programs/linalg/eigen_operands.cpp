// Mixed, first-stage and run-time matrices and maps meet in expressions and assignments, and known zeros fold away.
// cxxflags: -isystem /usr/include/eigen3
// flags: --fp=algebraic
// tolerance: 1e-12
// expect in_place: loops=0 calls=0 fmul<=7
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>
using stage::dyn;
using Vector = Eigen::Matrix<dyn<double>, 3, 1>;
using Matrix = Eigen::Matrix<dyn<double>, 3, 3>;

template <class Derived>
double total(const Eigen::MatrixBase<Derived>& m) {
  double sum = 0;
  for (int i = 0; i < m.size(); ++i) sum += m(i);
  return sum;
}

STAGED void in_place(double* x, const double* diagonal) {
  Eigen::Matrix3d turn;
  turn << 0, -1, 0, 1, 0, 0, 0, 0.5, 1;
  Eigen::Map<Vector> v(x);
  v = turn * v + Eigen::Map<const Eigen::Vector3d>(diagonal).asDiagonal() * v;
  v.head<2>() *= v(2);
}

// A kept expression reads its operands when it is evaluated.
STAGED double kept(double x, const Eigen::Vector3d& point) {
  const Vector v(x, 1, 2);
  Eigen::Vector3d known(1, 2, 3), unknown = point;
  const auto sum = known + v + unknown;
  known(0) = 5;
  unknown(1) = x;
  return total(sum) + total(v.unaryExpr([&](double cell) { return cell * x; }));
}

STAGED void fixed_targets(const Eigen::Matrix3d& m, const Eigen::VectorXd& x, Eigen::Matrix3d& out) {
  const Vector v = x.segment<3>(1);
  const Matrix outer = v * m.row(0);
  out << outer.col(2), v, Eigen::Vector3d::UnitX();
  out.col(1) = outer.col(0);
  out.row(0) += v.transpose();
}

STAGED Eigen::VectorXd open_sizes(const Eigen::VectorXd& x, const double* memory) {
  const Eigen::Map<const Eigen::VectorXd> mapped(memory, 3);
  const Eigen::Matrix<dyn<double>, Eigen::Dynamic, 1> cells = mapped;
  Vector v = cells;
  v -= x.tail(3);
  Eigen::VectorXd y;
  y.noalias() = 2 * v;
  y += v;
  return y + v.cwiseProduct(x.head(3));
}

STAGED double indexed(const double* x, int k, int count) {
  stage::static_<Eigen::Matrix3d> table;
  table << 1, 2, 3, 4, 5, 6, 7, 8, 10;
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (int i = 0; i < count; ++i) sum += Eigen::Map<const Vector>(x + i) + table.col(k);
  sum(k) += table(k, 1);
  return sum(0) * sum(1) - sum(2);
}

int main() {
  double x[] = {0.5, -1, 2, 7, 3};
  const double m[] = {1, 2, 3, -4, 0.5, 6, 7, 8, -9};
  in_place(x, m);
  Eigen::Matrix3d out;
  fixed_targets(Eigen::Matrix3d(m), Eigen::Vector4d(x), out);
  for (int i = 0; i < 9; ++i) std::printf("%.17g ", out(i));
  for (const double value : open_sizes(Eigen::Vector4d(x), m)) std::printf("%.17g ", value);
  std::printf("%.17g %.17g\n", kept(0.3, Eigen::Vector3d(x)), indexed(x, 1, 3));
}
