// cxxflags: -isystem /usr/include/eigen3
#include "reprojection.h"

struct OnArrays {
  template <class T>
  std::array<T, 2> operator()(const std::array<T, inputs>& x) const {
    std::array<T, 2> residual;
    Reprojection{{0, 0}}(x.data(), x.data() + camera_size, residual.data());
    return residual;
  }
};

constexpr int place_of(int row, int input) {
  return input < camera_size ? row * camera_size + input : 2 * camera_size + row * point_size + input - camera_size;
}

void write(const stage::diff::Jacobian<double, 2, inputs>& found, const double* observed, double* residual,
           double* jacobian) {
  for (int row = 0; row < 2; ++row) residual[row] = found.value[row] - observed[row];
  for (int row = 0; row < 2; ++row)
    for (int i = 0; i < inputs; ++i) jacobian[place_of(row, i)] = found.jacobian[2 * i + row];
}

STAGED void staged_forward(const double* observed, const double* x, double* residual, double* jacobian) {
  write(stage::diff::jacobian<inputs>(OnArrays(), x), observed, residual, jacobian);
}

STAGED void staged_reverse(const double* observed, const double* x, double* residual, double* jacobian) {
  write(stage::diff::reverse_jacobian<inputs>(OnArrays(), x), observed, residual, jacobian);
}

STAGED void staged_jets(const double* observed, const double* x, double* residual, double* jacobian) {
  ceres::Jet<double, inputs> jets[inputs], result[2];
  for (int i = 0; i < inputs; ++i) jets[i] = ceres::Jet<double, inputs>(x[i], i);
  Reprojection{{observed[0], observed[1]}}(jets, jets + camera_size, result);
  for (int row = 0; row < 2; ++row) {
    residual[row] = result[row].a;
    for (int i = 0; i < inputs; ++i) jacobian[place_of(row, i)] = result[row].v[i];
  }
}
