// A mixed matrix that a run-time value indexes becomes one matrix of the second stage.
// cxxflags: -isystem /usr/include/eigen3
#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <cstdio>

STAGED double pick(double x, int k) {
  const Eigen::Matrix<stage::dyn<double>, 3, 1> v(x, 1, 2);
  return v(k);
}

int main() { std::printf("%g %g\n", pick(0.5, 0), pick(0.5, 2)); }
