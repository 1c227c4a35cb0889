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

void write(const stage::diff::Jacobian<double, 2, inputs>& found, const double* observed, double* residual,
           double* jacobian, int stride = 1) {
  for (int row = 0; row < 2; ++row) residual[row * stride] = found.value[row] - observed[row * stride];
  for (int row = 0; row < 2; ++row)
    for (int i = 0; i < inputs; ++i) jacobian[place_of(row, i) * stride] = found.jacobian[2 * i + row];
}

STAGED void staged_forward(const double* observed, const double* x, double* residual, double* jacobian) {
  write(stage::diff::jacobian<inputs>(OnArrays(), x), observed, residual, jacobian);
}

STAGED void staged_reverse(const double* observed, const double* x, double* residual, double* jacobian) {
  write(stage::diff::reverse_jacobian<inputs>(OnArrays(), x), observed, residual, jacobian);
}

STAGED void staged_jets(const double* observed, const double* x, double* residual, double* jacobian) {
  on_jets(observed, x, residual, jacobian, 1);
}

STAGED void staged_reverse_batch(const double* observed, const double* x, double* residual, double* jacobian) {
  stage::pragma("omp simd");
  for (int i = 0; i < batch_size; ++i) {
    std::array<stage::dyn<double>, inputs> own;
    for (int k = 0; k < inputs; ++k) own[k] = x[k * batch_size + i];
    write(stage::diff::reverse_jacobian<inputs>(OnArrays(), own), observed + i, residual + i, jacobian + i, batch_size);
  }
}
