// Takes Eigen's matrices from one stage to another.
#pragma once

#include <stagecraft/first_stage/eigen_scalar.h>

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

template <class T, int options>
struct contents<Eigen::Quaternion<T, options>> {
  static Operand describe(const Eigen::Quaternion<T, options>& q) {
    return detail::describe_parts(type_of<Eigen::Quaternion<T, options>>(), q.w(), q.x(), q.y(), q.z());
  }
};

/// The class that a MatrixBase, or the like, is the base of.
template <class T>
using derived = bare<decltype(declval<T&>().derived())>;

template <class T>
concept in_memory = (derived<T>::Flags & Eigen::DirectAccessBit) != 0;

/// Where the coefficients of a second-stage matrix, map or block of this size lie.
template <class Scalar, class T>
strided<Scalar> memory_of(const code<T>& matrix, Eigen::Index rows, Eigen::Index cols) {
  using D = derived<T>;
  const auto stride = [&](Eigen::Index known, const char* form) -> code<Eigen::Index> {
    if (known != Eigen::Dynamic) return known;
    return detail::read<Eigen::Index>(form, matrix);
  };
  const Eigen::Index packed = D::IsRowMajor ? cols : rows;
  const auto inner = stride(D::InnerStrideAtCompileTime, "$c0.innerStride()");
  const auto outer = stride(owns_coefficients<D> || D::IsVectorAtCompileTime ? packed : D::OuterStrideAtCompileTime,
                            "$c0.outerStride()");
  const char* data = __is_same(T, D) ? (__is_const(Scalar) ? "$c0.data()" : "$&0.data()")
                                     : (__is_const(Scalar) ? "$c0.derived().data()" : "$&0.derived().data()");
  return {detail::read<Scalar*>(data, matrix), D::IsRowMajor ? outer : inner, D::IsRowMajor ? inner : outer};
}

/// Calls `visit(place, row, column)` for each coefficient of a second-stage matrix or expression of this size.
template <class Scalar, class T, class Visit>
void for_each_coefficient(const code<T>& matrix, Eigen::Index rows, Eigen::Index cols, const Visit& visit) {
  if constexpr (in_memory<T>) {
    const strided<Scalar> memory = detail::memory_of<Scalar>(matrix, rows, cols);
    for (int j = 0; j < cols; ++j)
      for (int i = 0; i < rows; ++i) visit(stage::at(memory.data, memory.offset(i, j)), i, j);
  } else if constexpr (__is_const(Scalar)) {
    for_each_coefficient<Scalar>(stage::call<typename T::PlainObject>("$c0.eval()", matrix), rows, cols, visit);
  } else {
    for (int j = 0; j < cols; ++j)
      for (int i = 0; i < rows; ++i) visit(stage::call<Scalar&>("$&0($1, $2)", matrix, i, j), i, j);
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

/// The cells of a second-stage matrix that has the size of `model`. A row may stand for a column.
template <class T, class Model>
auto read_cells_like(const code<T>& matrix, const Model& model) {
  constexpr bool is_turned = (T::RowsAtCompileTime == 1 && Model::ColsAtCompileTime == 1) ||
                             (T::ColsAtCompileTime == 1 && Model::RowsAtCompileTime == 1);
  return detail::read_cells(matrix, is_turned ? model.cols() : model.rows(), is_turned ? model.rows() : model.cols());
}

template <class T, class From>
void write_cells(const code<T>& to, const From& from, bool may_resize) {
  using Scalar = typename T::Scalar;
  const with_scalar<typename From::Scalar, T> value = from;
  if (may_resize && owns_coefficients<derived<T>> && T::SizeAtCompileTime == Eigen::Dynamic)
    stage::call<void>(__is_same(T, derived<T>) ? "$&0.resize($1, $2)" : "$&0.derived().resize($1, $2)", to,
                      value.rows(), value.cols());
  for_each_coefficient<Scalar>(to, value.rows(), value.cols(),
                               [&](code<Scalar>& place, int i, int j) { stage::assign(place, value(i, j)); });
}

template <eigen_dense T>
struct crossing<T> {
  template <class To, class From>
  static void assign(To& to, const From& from) {
    static_assert(second_stage<To> || has_cells<T> || !(second_stage<From> || has_cells<plain<From>>),
                  "stagecraft: second-stage data flows into a first-stage matrix; give it dyn scalars");
    if constexpr (second_stage<To>) {
      detail::write_cells(to, from.derived(), true);
    } else if constexpr (!second_stage<From>) {
      to = from;
    } else if constexpr (owns_coefficients<T> && T::SizeAtCompileTime == Eigen::Dynamic) {
      // The assignment resizes it, so its size says nothing.
      to = detail::read_cells(from);
    } else {
      to = detail::read_cells_like(from, to);
    }
  }
};

/// A class of the Geometry module that is nothing but a matrix of coefficients.
template <class T>
struct geometry;
template <class S, int options>
struct geometry<Eigen::Quaternion<S, options>> {
  using mixed = Eigen::Quaternion<code<plain<S>>, options>;
  static auto& matrix(auto& quaternion) { return quaternion.coeffs(); }
  static constexpr const char *read = "$c0.coeffs().data()", *write = "$&0.coeffs().data()";
};
template <class S, int dimension, int mode, int options>
struct geometry<Eigen::Transform<S, dimension, mode, options>> {
  using mixed = Eigen::Transform<code<plain<S>>, dimension, mode, options>;
  static auto& matrix(auto& transform) { return transform.matrix(); }
  static constexpr const char *read = "$c0.data()", *write = "$&0.data()";
};

template <class T>
  requires requires { geometry<T>::read; }
struct crossing<T> {
  using Scalar = plain<typename T::Scalar>;

  template <class To, class From>
  static void assign(To& to, const From& from) {
    if constexpr (second_stage<To>) {
      const code<Scalar*> data = detail::read<Scalar*>(geometry<T>::write, to);
      const auto& matrix = geometry<T>::matrix(from);
      for (int i = 0; i < matrix.size(); ++i) stage::at(data, i) = matrix.data()[i];
    } else if constexpr (second_stage<From>) {
      const code<const Scalar*> data = detail::read<const Scalar*>(geometry<T>::read, from);
      auto& matrix = geometry<T>::matrix(to);
      for (int i = 0; i < matrix.size(); ++i) matrix.data()[i] = stage::at(data, i);
    } else {
      geometry<T>::matrix(to) = geometry<T>::matrix(from);
    }
  }
};

template <class Scalar, class T>
auto map_places(const code<T>& matrix) {
  constexpr Eigen::Index rows = T::RowsAtCompileTime, cols = T::ColsAtCompileTime;
  return Eigen::Map<with_scalar<cell_of<typename T::Scalar>, T>>(detail::memory_of<Scalar>(matrix, rows, cols));
}

/// The target of an assignment, without `noalias()`. Cells are computed before any is stored, so aliasing is harmless.
template <class To>
To& assigned(To& to) {
  return to;
}
template <class T, template <class> class Base>
T& assigned(Eigen::NoAlias<T, Base>& to) {
  return to.expression();
}
template <class T, template <class> class Base>
code<T>& assigned(code<Eigen::NoAlias<T, Base>>& to, holder<T>&& place = {}) {
  return detail::access<T>("$c0.expression()", to, {}, static_cast<holder<T>&&>(place));
}

template <bool subtracts, class To, class From>
void accumulate(To& to, const From& from) {
  if constexpr (second_stage<To>) {
    auto sum = detail::read_cells_like(to, from);
    subtracts ? sum -= from : sum += from;
    detail::write_cells(to, sum, false);
  } else {
    const auto term = detail::read_cells_like(from, to);
    subtracts ? to -= term : to += term;
  }
}

}  // namespace stage::detail

namespace stage {

/// A copy of an operand of either stage, with second-stage scalars. A decomposition works with those as it is.
template <class X>
decltype(auto) cells(const X& operand) {
  using T = detail::plain<X>;
  if constexpr (detail::second_stage<X> && detail::eigen_dense<T>) {
    return detail::read_cells(operand);
  } else if constexpr (detail::second_stage<X>) {
    return stage::convert<typename detail::geometry<T>::mixed>(operand);
  } else if constexpr (detail::eigen_dense<T>) {
    const auto& values = operand.eval();
    detail::with_scalar<detail::cell_of<typename T::Scalar>, T> result;
    result.resize(values.rows(), values.cols());
    for (Eigen::Index j = 0; j < values.cols(); ++j)
      for (Eigen::Index i = 0; i < values.rows(); ++i) result(i, j) = values(i, j);
    return result;
  } else if constexpr (requires { operand.template cast<detail::cell_of<typename T::Scalar>>(); }) {
    return operand.template cast<detail::cell_of<typename T::Scalar>>();
  } else {
    return operand;
  }
}

/// The same for an expression that is kept: the operand is read when the expression is.
template <class X>
decltype(auto) view(const X& operand) {
  using T = detail::plain<X>;
  if constexpr (detail::second_stage<X>) {
    return detail::map_places<const typename T::Scalar>(operand);
  } else if constexpr (detail::eigen_dense<T>) {
    return operand.template cast<detail::cell_of<typename T::Scalar>>();
  } else {
    return stage::cells(operand);
  }
}

/// A map through which a second-stage matrix of fixed size is written.
template <class T>
auto places(const code<T>& matrix) {
  return detail::map_places<typename T::Scalar>(matrix);
}

// Assignments between cells and a second-stage matrix, which takes its size from them.
template <class To, class From>
To& copy_to(To&& to, const From& from) {
  stage::assign(detail::assigned(to), from);
  return to;
}
template <class To, class From>
To& add_to(To&& to, const From& from) {
  detail::accumulate<false>(detail::assigned(to), from);
  return to;
}
template <class To, class From>
To& subtract_from(To&& to, const From& from) {
  detail::accumulate<true>(detail::assigned(to), from);
  return to;
}

}  // namespace stage
