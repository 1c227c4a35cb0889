// cxxflags: -isystem /usr/include/eigen3
#include <stagecraft/stage.h>

#include <Eigen/Core>

STAGED double resize(const Eigen::VectorXd& x) {
  Eigen::Matrix<stage::dyn<double>, Eigen::Dynamic, 1> v(3);
  v = x * 2;  // error: fixed size
  return v(0);
}
