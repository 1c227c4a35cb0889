// An algorithm whose plain form uses vector instructions still runs on cells.
// cxxflags: -isystem /usr/include/eigen3
// tolerance: 1e-12
// expect direction: calls.normalized=0 calls.sqrt=1
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>

STAGED double direction(double x) {
  const Eigen::Matrix<stage::dyn<double>, 3, 1> v(x, 1, x);
  return v.normalized().maxCoeff();
}

int main() { std::printf("%.17g %.17g\n", direction(3), direction(0)); }
