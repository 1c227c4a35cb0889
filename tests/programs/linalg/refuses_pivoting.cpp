// Each pivot is a first-stage index that second-stage data chooses, so the paths multiply.
// cxxflags: -isystem /usr/include/eigen3
#include <stagecraft/stage.h>

#include <Eigen/LU>

STAGED double corner_of_inverse(const double* values) {
  Eigen::Matrix<stage::dyn<double>, 12, 12> m;
  for (int i = 0; i < 144; ++i) m(i) = values[i];
  return m.partialPivLu().inverse()(0, 0);  // error: unqualified matrix
}
