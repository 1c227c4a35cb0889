// Makes code<T> a scalar of Eigen's, and converts matrices between stages.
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

// As in `first_stage_matrix * dyn_int`, or with a reference to a dyn value.
template <class Scalar, stage::detail::second_stage Factor>
  requires(__is_arithmetic(Scalar) && __is_arithmetic(stage::detail::plain<Factor>))
struct promote_scalar_arg<Scalar, Factor, false> {
  using type = stage::code<Scalar>;
};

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

namespace stage::detail {

/// The matrix or array that holds the result of an Expression, with other scalars.
template <class Scalar, class Expression, class Plain = typename Expression::PlainObject>
using with_scalar =
    conditional<__is_base_of(Eigen::ArrayBase<Plain>, Plain),
                Eigen::Array<Scalar, Plain::RowsAtCompileTime, Plain::ColsAtCompileTime, Plain::Options,
                             Plain::MaxRowsAtCompileTime, Plain::MaxColsAtCompileTime>,
                Eigen::Matrix<Scalar, Plain::RowsAtCompileTime, Plain::ColsAtCompileTime, Plain::Options,
                              Plain::MaxRowsAtCompileTime, Plain::MaxColsAtCompileTime>>;

template <class Scalar>
struct cell_type : identity<code<plain<Scalar>>> {};
template <class T>
struct cell_type<std::complex<T>> : identity<mixed_complex<plain<T>>> {};
template <class Scalar>
using cell_of = typename cell_type<Scalar>::type;

template <class T>
concept owns_coefficients = __is_base_of(Eigen::PlainObjectBase<T>, T);

/// A list of rows, as the constructor takes it.
template <class T>
  requires eigen_dense<T> && owns_coefficients<T>
struct contents<T> {
  static Operand describe(const T& matrix) {
    using Scalar = typename T::Scalar;
    const auto width = static_cast<Size>(matrix.cols());
    const Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> by_rows = matrix;
    const Word row_type = describe_type(TypeForm::Array, type_of<Scalar>(), static_cast<Word>(width));
    Eigen::Array<unsigned char, Eigen::Dynamic, 1> bytes(sizeof(Operand) * matrix.rows());
    auto* rows = reinterpret_cast<Operand*>(bytes.data());
    for (Eigen::Index i = 0; i < matrix.rows(); ++i)
      rows[i] = describe_array(row_type, by_rows.data() + i * width, width);
    return list_operand(type_of<T>(), rows, static_cast<Size>(matrix.rows()));
  }
};

/// Calls `visit(place, row, column)` for each coefficient of a second-stage matrix, map or block of this size.
template <class Scalar, class T, class Visit>
void for_each_coefficient(const code<T>& matrix, Eigen::Index rows, Eigen::Index cols, const Visit& visit) {
  constexpr bool is_read = __is_const(Scalar);
  if constexpr (owns_coefficients<T> || (T::Flags & Eigen::DirectAccessBit) != 0) {
    const code<Scalar*> data = detail::read<Scalar*>(is_read ? "$c0.data()" : "$&0.data()", matrix);
    const auto stride = [&](Eigen::Index known, const char* form) -> code<int> {
      if (known != Eigen::Dynamic) return known;
      return detail::read<Eigen::Index>(form, matrix);
    };
    const Eigen::Index packed = T::IsRowMajor ? cols : rows;
    const code<int> inner = stride(T::InnerStrideAtCompileTime, "$c0.innerStride()");
    const code<int> outer = stride(
        owns_coefficients<T> || T::IsVectorAtCompileTime ? packed : T::OuterStrideAtCompileTime, "$c0.outerStride()");
    for (int j = 0; j < cols; ++j)
      for (int i = 0; i < rows; ++i)
        visit(stage::at(data, T::IsRowMajor ? i * outer + j * inner : j * outer + i * inner), i, j);
  } else if constexpr (is_read) {
    for_each_coefficient<Scalar>(stage::call<typename T::PlainObject>("$c0.eval()", matrix), rows, cols, visit);
  } else {
    for (int j = 0; j < cols; ++j)
      for (int i = 0; i < rows; ++i) visit(stage::call<Scalar&>("$&0.coeffRef($1, $2)", matrix, i, j), i, j);
  }
}

/// The cells of a second-stage matrix. Where its type leaves a dimension open, the first stage has to know it.
template <class T>
auto read_cells(const code<T>& matrix, Eigen::Index rows = Eigen::Dynamic, Eigen::Index cols = Eigen::Dynamic) {
  if (T::RowsAtCompileTime != Eigen::Dynamic) rows = T::RowsAtCompileTime;
  if (T::ColsAtCompileTime != Eigen::Dynamic) cols = T::ColsAtCompileTime;
  if (rows == Eigen::Dynamic || cols == Eigen::Dynamic)
    engine::fail(
        "the size of this matrix is known only in the second stage, so it cannot meet dyn cells; give it a fixed "
        "size, as head<3>() does, or copy its coefficients in a loop with a first-stage bound");
  with_scalar<cell_of<typename T::Scalar>, T> result;
  result.resize(rows, cols);
  for_each_coefficient<const typename T::Scalar>(matrix, rows, cols,
                                                 [&](const auto& place, int i, int j) { result(i, j) = place; });
  return result;
}

template <eigen_dense T>
struct crossing<T> {
  /// A row may be assigned to a column.
  template <class From>
  static constexpr bool is_transposed =
      (T::RowsAtCompileTime == 1 && From::ColsAtCompileTime == 1 && T::SizeAtCompileTime != 1) ||
      (T::ColsAtCompileTime == 1 && From::RowsAtCompileTime == 1 && T::SizeAtCompileTime != 1);

  template <class To, class From>
  static void assign(To& to, const From& from) {
    static_assert(second_stage<To> || has_cells<T> || !(second_stage<From> || has_cells<plain<From>>),
                  "stagecraft: second-stage data flows into a first-stage matrix; give it dyn scalars");
    if constexpr (second_stage<To> && second_stage<From>) {
      stage::call<void>("$&0 = $c1", to, from);
    } else if constexpr (second_stage<To>) {
      store(to, from.derived());
    } else if constexpr (second_stage<From>) {
      // An assignment resizes a matrix that owns its coefficients, so only its type tells the size.
      const Eigen::Index rows = owns_coefficients<T> ? T::RowsAtCompileTime : to.rows();
      const Eigen::Index cols = owns_coefficients<T> ? T::ColsAtCompileTime : to.cols();
      to = is_transposed<plain<From>> ? detail::read_cells(from, cols, rows) : detail::read_cells(from, rows, cols);
    } else {
      to = from;
    }
  }

  template <class From>
  static void store(const code<T>& to, const From& from) {
    using Scalar = typename T::Scalar;
    const with_scalar<typename From::Scalar, T> value = from;
    if constexpr (owns_coefficients<T> && T::SizeAtCompileTime == Eigen::Dynamic)
      stage::call<void>("$&0.resize($1, $2)", to, value.rows(), value.cols());
    for_each_coefficient<Scalar>(to, value.rows(), value.cols(),
                                 [&](code<Scalar>& place, int i, int j) { stage::assign(place, value(i, j)); });
  }
};

}  // namespace stage::detail

namespace stage {

/// An Eigen operand of any stage as one whose scalars are code<Scalar>.
template <class Scalar, class X>
decltype(auto) cells(const X& operand) {
  if constexpr (detail::second_stage<X>) {
    return detail::read_cells(operand);
  } else if constexpr (detail::cell_scalar<typename X::Scalar>) {
    return operand;
  } else {
    return operand.template cast<detail::cell_of<Scalar>>();
  }
}

}  // namespace stage
