// A cost functor that is evaluated on an ordinary ceres::Jet leaves only the arithmetic of the residual and of its nonzero derivatives.
// cxxflags: -isystem /usr/include/eigen3
// flags: --fp=algebraic --roll=never
// tolerance: 1e-9
// expect odometry_residual: loops=0 branches=0 calls<=4 fmul<=20
#include <ceres/jet.h>
#include <cstdio>
#include <stagecraft/stage.h>
using Jet = ceres::Jet<double, 6>;

// The motion between two planar poses (x, y, yaw), against what the wheels measured.
struct Odometry {
  double forward, sideways, turn;
  template <class T> void operator()(const T* a, const T* b, T* residual) const {
    const T c = cos(a[2]), s = sin(a[2]), dx = b[0] - a[0], dy = b[1] - a[1];
    residual[0] = T(20.0) * (c * dx + s * dy - T(forward));
    residual[1] = T(50.0) * (c * dy - s * dx - T(sideways));
    residual[2] = T(80.0) * (b[2] - a[2] - T(turn));
  }
};

STAGED void odometry_residual(const double* poses, double* residual, double* jacobian) {
  Jet x[6], r[3];
  for (int i = 0; i < 6; ++i) x[i] = Jet(poses[i], i);
  Odometry{0.5, 0.02, 0.1}(x, x + 3, r);
  for (int row = 0; row < 3; ++row) {
    residual[row] = r[row].a;
    for (int i = 0; i < 6; ++i) jacobian[6 * row + i] = r[row].v[i];
  }
}

int main() {
  const double path[] = {0, 0, 0.2, 0.47, 0.13, 0.31, 0.95, 0.29, 0.38, 1.4, 0.5, 0.52};
  for (int step = 0; step < 3; ++step) {
    double r[3], j[18];
    odometry_residual(path + 3 * step, r, j);
    std::printf("%.17g %.17g %.17g\n", r[0], r[1], r[2]);
    for (double v : j) std::printf("%.17g ", v);
  }
}
