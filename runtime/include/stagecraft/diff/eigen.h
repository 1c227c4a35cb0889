// The same derivatives of a function that takes an Eigen matrix of fixed size, and returns a number or such a matrix.
#pragma once

#include <stagecraft/diff/sparsity.h>

#include <Eigen/Core>

namespace stage::diff {

template <class Real, int N>
struct EigenGradient {
  dyn<Real> value;
  Eigen::Matrix<dyn<Real>, N, 1> gradient;
};

template <class Real, int M, int N>
struct EigenJacobian {
  Eigen::Matrix<dyn<Real>, M, 1> value;
  Eigen::Matrix<dyn<Real>, M, N> jacobian;
};

template <class Real, int N>
struct EigenHessian {
  dyn<Real> value;
  Eigen::Matrix<dyn<Real>, N, 1> gradient;
  Eigen::Matrix<dyn<Real>, N, N> hessian;
};

namespace detail {

template <class Real, int M, int N>
EigenJacobian<Real, M, N> in_eigen(const Jacobian<Real, M, N>& found) {
  EigenJacobian<Real, M, N> result;
  for (int row = 0; row < M; ++row) {
    result.value(row) = found.value[row];
    for (int i = 0; i < N; ++i) result.jacobian(row, i) = found.jacobian[i * M + row];
  }
  return result;
}

// Here `Real` is without the mark that the caller's matrix may have, so all numbers on a tape have one type.

template <int Rows, int Columns, class Function, class Values, class Real = real_of<Values>>
auto gradient_of_matrix(const Function& function, const Values& x) {
  return gradient<Real, Eigen::Matrix<Reverse<Real>, Rows, Columns>, Eigen::Matrix<LateReverse<Real>, Rows, Columns>>(
      function, x);
}

template <int Rows, int Columns, class Function, class Values, class Real = real_of<Values>>
auto reverse_jacobian_of_matrix(const Function& function, const Values& x) {
  return reverse_jacobian<Real, Eigen::Matrix<Reverse<Real>, Rows, Columns>,
                          Eigen::Matrix<LateReverse<Real>, Rows, Columns>>(function, x);
}

template <class Scalar, class Real>
struct TraitsForEigen : Eigen::NumTraits<Real> {
  using NonInteger = Scalar;
  using Nested = Scalar;
  using Literal = Scalar;
  // A high cost keeps Eigen from unrolling in templates, which is slow to compile, and from computing a number twice.
  enum { RequireInitialization = 1, ReadCost = 1, AddCost = 100, MulCost = 100 };  // NOLINT(performance-enum-size)
};

}  // namespace detail

template <class Function, class Real, int Rows, int Columns>
EigenGradient<Real, Rows * Columns> gradient(const Function& function, const Eigen::Matrix<Real, Rows, Columns>& x) {
  constexpr int n = Rows * Columns;
  const Eigen::Matrix<dyn<Real>, Rows, Columns> cells = x;
  const auto found = detail::gradient_of_matrix<Rows, Columns>(function, cells.data());
  EigenGradient<Real, n> result;
  result.value = found.value;
  for (int i = 0; i < n; ++i) result.gradient(i) = found.gradient[i];
  return result;
}

template <class Function, class Real, int Rows, int Columns>
auto jacobian(const Function& function, const Eigen::Matrix<Real, Rows, Columns>& x) {
  using Inputs = Eigen::Matrix<Forward<Real, Rows * Columns>, Rows, Columns>;
  const Eigen::Matrix<dyn<Real>, Rows, Columns> cells = x;
  return detail::in_eigen(detail::jacobian<Real, Inputs>(function, cells.data()));
}

template <class Function, class Real, int Rows, int Columns>
auto reverse_jacobian(const Function& function, const Eigen::Matrix<Real, Rows, Columns>& x) {
  const Eigen::Matrix<dyn<Real>, Rows, Columns> cells = x;
  return detail::in_eigen(detail::reverse_jacobian_of_matrix<Rows, Columns>(function, cells.data()));
}

template <class Function, class Real, int Rows, int Columns>
EigenHessian<Real, Rows * Columns> hessian(const Function& function, const Eigen::Matrix<Real, Rows, Columns>& x) {
  constexpr int n = Rows * Columns;
  const Eigen::Matrix<dyn<Real>, Rows, Columns> cells = x;
  const auto found = detail::hessian<Real, Eigen::Matrix<SecondOrder<Real, n>, Rows, Columns>>(function, cells.data());
  EigenHessian<Real, n> result;
  result.value = found.value;
  for (int i = 0; i < n; ++i) {
    result.gradient(i) = found.gradient[i];
    for (int j = 0; j < n; ++j) result.hessian(j, i) = found.hessian[i * n + j];
  }
  return result;
}

/// `Matrix` is the type of the argument, such as Eigen::Vector3d.
template <class Matrix, class Function>
auto sparsity(const Function& function) {
  using Scalar = Dependence<Matrix::SizeAtCompileTime>;
  return detail::sparsity<Eigen::Matrix<Scalar, Matrix::RowsAtCompileTime, Matrix::ColsAtCompileTime>>(function);
}

}  // namespace stage::diff

namespace Eigen {

template <class T, class Part>
struct NumTraits<stage::diff::Number<T, Part>> : stage::diff::detail::TraitsForEigen<stage::diff::Number<T, Part>, T> {
  using Real = stage::diff::Number<T, Part>;
};
template <int N>
struct NumTraits<stage::diff::Dependence<N>> : stage::diff::detail::TraitsForEigen<stage::diff::Dependence<N>, double> {
  using Real = stage::diff::Dependence<N>;
};

}  // namespace Eigen
