// Makes code<T> a scalar of Eigen's.
#pragma once

#include <stagecraft/first_stage/complex.h>
#include <stagecraft/first_stage/eigen_map.h>

#include <Eigen/Core>

namespace stage::detail {

template <class Scalar>
concept cell_scalar = second_stage<Scalar> || is_mixed_complex<Scalar>;

template <class Derived>
void accept_dense(const Eigen::DenseBase<Derived>&);
template <class T>
concept eigen_dense = requires(const T& x) { detail::accept_dense(x); };

template <class Expression>
concept has_cells = cell_scalar<typename Eigen::internal::traits<bare<Expression>>::Scalar>;

}  // namespace stage::detail

namespace Eigen {

template <class T>
struct NumTraits<stage::code<T>> {
  using Real = stage::code<T>;
  using NonInteger = stage::code<typename NumTraits<T>::NonInteger>;
  using Literal = stage::code<T>;
  using Nested = stage::code<T>;

  // The first stage unrolls every loop anyway. A high cost keeps Eigen from doing so in templates, which is slow.
  enum {  // NOLINT(performance-enum-size)
    IsComplex = 0,
    IsInteger = NumTraits<T>::IsInteger,
    IsSigned = NumTraits<T>::IsSigned,
    RequireInitialization = 1,
    ReadCost = EIGEN_UNROLLING_LIMIT + 1,
    AddCost = 1,
    MulCost = 1
  };

  static Real epsilon() { return NumTraits<T>::epsilon(); }
  static Real dummy_precision() { return NumTraits<T>::dummy_precision(); }
  static Real highest() { return NumTraits<T>::highest(); }
  static Real lowest() { return NumTraits<T>::lowest(); }
  static Real infinity() { return NumTraits<T>::infinity(); }
  static Real quiet_NaN() { return NumTraits<T>::quiet_NaN(); }
  static constexpr int digits() { return std::numeric_limits<T>::digits; }
  static constexpr int digits10() { return std::numeric_limits<T>::digits10; }
  static constexpr int min_exponent() { return std::numeric_limits<T>::min_exponent; }
  static constexpr int max_exponent() { return std::numeric_limits<T>::max_exponent; }
};

// First-stage and dyn scalars meet in one expression.
template <class T, class Operation>
struct ScalarBinaryOpTraits<stage::code<T>, T, Operation> {
  using ReturnType = stage::code<T>;
};
template <class T, class Operation>
struct ScalarBinaryOpTraits<T, stage::code<T>, Operation> {
  using ReturnType = stage::code<T>;
};
template <class A, class B, class Operation>
  requires(!stage::detail::is_complex<stage::detail::plain<A>> || !stage::detail::second_stage<A>) &&
          stage::detail::complex_operands<A, B>
struct ScalarBinaryOpTraits<A, B, Operation> {
  using ReturnType = stage::detail::mixed_complex<stage::detail::part<A>>;
};

namespace internal {

/// Products go coefficient by coefficient: the blocked kernels take long to compile, and gain nothing here.
template <class Lhs, class Rhs>
  requires stage::detail::has_cells<Lhs> || stage::detail::has_cells<Rhs>
struct product_type<Lhs, Rhs> {
  using Left = traits<stage::detail::bare<Lhs>>;
  using Right = traits<stage::detail::bare<Rhs>>;
  static constexpr int size(int count) { return count == 1 ? 1 : Small; }
  static constexpr int depth =
      Left::ColsAtCompileTime == Dynamic ? +Right::RowsAtCompileTime : +Left::ColsAtCompileTime;
  enum {  // NOLINT(performance-enum-size)
    value = product_type_selector<size(Left::RowsAtCompileTime), size(Right::ColsAtCompileTime), size(depth)>::ret,
    ret = value
  };
};

/// Plain substitution, for the same reason.
template <class Lhs, class Rhs, int side, int mode>
struct substitution {
  static void run(const Lhs& triangle, Rhs& x) {
    constexpr bool is_left = side == OnTheLeft;
    constexpr bool is_forward = ((mode & Lower) != 0) == is_left;
    const evaluator<Lhs> factor(triangle);
    const Index size = triangle.rows();
    for (Index system = 0; system < (is_left ? x.cols() : x.rows()); ++system) {
      const auto unknown = [&](Index i) -> auto& { return is_left ? x.coeffRef(i, system) : x.coeffRef(system, i); };
      for (Index step = 0; step < size; ++step) {
        const Index i = is_forward ? step : size - 1 - step;
        for (Index j = is_forward ? 0 : i + 1; j < (is_forward ? i : size); ++j)
          unknown(i) -= factor.coeff(is_left ? i : j, is_left ? j : i) * unknown(j);
        if ((mode & UnitDiag) == 0) unknown(i) /= factor.coeff(i, i);
      }
    }
  }
};
template <class Lhs, stage::detail::has_cells Rhs, int side, int mode>
struct triangular_solver_selector<Lhs, Rhs, side, mode, NoUnrolling, 1> : substitution<Lhs, Rhs, side, mode> {};
template <class Lhs, stage::detail::has_cells Rhs, int side, int mode>
struct triangular_solver_selector<Lhs, Rhs, side, mode, NoUnrolling, Dynamic> : substitution<Lhs, Rhs, side, mode> {};

}  // namespace internal
}  // namespace Eigen
