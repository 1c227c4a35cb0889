// The derivatives of a function of N numbers, which it gets as a std::array. Matrices are stored by columns.
#pragma once

#include <stagecraft/diff/reverse.h>

#include <array>
#include <cstddef>
#include <type_traits>

namespace stage::diff {

template <class Real, int N>
struct Gradient {
  dyn<Real> value;
  dyn<Real> gradient[N];
};

template <class Real, int M, int N>
struct Jacobian {
  dyn<Real> value[M];
  dyn<Real> jacobian[M * N];
};

template <class Real, int N>
struct Hessian {
  dyn<Real> value;
  dyn<Real> gradient[N];
  dyn<Real> hessian[N * N];
};

namespace detail {

/// How many numbers a std::array or an Eigen matrix of fixed size holds.
template <class Numbers>
inline constexpr int count = Numbers::SizeAtCompileTime;
template <class T, std::size_t size>
inline constexpr int count<std::array<T, size>> = static_cast<int>(size);

template <class Function, class Inputs>
inline constexpr int outputs = count<std::decay_t<std::invoke_result_t<const Function&, const Inputs&>>>;

template <class Values>
using real_of = std::decay_t<decltype(std::declval<const Values&>()[0])>;

// These take the type that the function is to get. In reverse mode there is one for each tape.

template <class Inputs, class AnyTape, class Values>
Inputs inputs_on(AnyTape& tape, const Values& x) {
  Inputs inputs;
  for (int i = 0; i < count<Inputs>; ++i) {
    inputs.data()[i].value = x[static_cast<unsigned>(i)];
    inputs.data()[i].part = tape.add_input();
  }
  return inputs;
}

template <class Real, class Scalar, class Inputs, class AnyTape, class Function, class Values>
Gradient<Real, count<Inputs>> gradient_on(const Function& function, const Values& x) {
  AnyTape tape;
  const Inputs inputs = inputs_on<Inputs>(tape, x);
  const Scalar y = function(inputs);
  tape.end_recording();
  tape.sweep(count<Inputs>, y.part);
  Gradient<Real, count<Inputs>> result = {y.value, {}};
  for (int i = 0; i < count<Inputs>; ++i) result.gradient[i] = tape.slope_by(i);
  return result;
}

template <class Real, class Inputs, class LateInputs, class Function, class Values>
Gradient<Real, count<Inputs>> gradient(const Function& function, const Values& x) {
  if (stage::detail::try_few_paths()) return gradient_on<Real, Reverse<Real>, Inputs, Tape<Real>>(function, x);
  return gradient_on<Real, LateReverse<Real>, LateInputs, LateTape<Real>>(function, x);
}

template <class Real, class Inputs, class AnyTape, class Function, class Values>
Jacobian<Real, outputs<Function, Inputs>, count<Inputs>> jacobian_on(const Function& function, const Values& x) {
  constexpr int m = outputs<Function, Inputs>, n = count<Inputs>;
  AnyTape tape;
  const Inputs inputs = inputs_on<Inputs>(tape, x);
  const auto y = function(inputs);
  tape.end_recording();
  Jacobian<Real, m, n> result = {};
  for (int row = 0; row < m; ++row) {
    result.value[row] = y.data()[row].value;
    tape.sweep(n, y.data()[row].part);
    for (int i = 0; i < n; ++i) result.jacobian[i * m + row] = tape.slope_by(i);
  }
  return result;
}

template <class Real, class Inputs, class LateInputs, class Function, class Values>
Jacobian<Real, outputs<Function, Inputs>, count<Inputs>> reverse_jacobian(const Function& function, const Values& x) {
  if (stage::detail::try_few_paths()) return jacobian_on<Real, Inputs, Tape<Real>>(function, x);
  return jacobian_on<Real, LateInputs, LateTape<Real>>(function, x);
}

template <class Real, class Inputs, class Function, class Values>
Jacobian<Real, outputs<Function, Inputs>, count<Inputs>> jacobian(const Function& function, const Values& x) {
  constexpr int m = outputs<Function, Inputs>, n = count<Inputs>;
  Inputs inputs;
  for (int i = 0; i < n; ++i) {
    inputs.data()[i].value = x[static_cast<unsigned>(i)];
    inputs.data()[i].part.by[i].add(1);
  }
  const auto y = function(static_cast<const Inputs&>(inputs));
  Jacobian<Real, m, n> result = {};
  for (int row = 0; row < m; ++row) {
    result.value[row] = y.data()[row].value;
    for (int i = 0; i < n; ++i) result.jacobian[i * m + row] = y.data()[row].part.by[i].value;
  }
  return result;
}

template <class Real, class Inputs, class Function, class Values>
Hessian<Real, count<Inputs>> hessian(const Function& function, const Values& x) {
  constexpr int n = count<Inputs>;
  Inputs inputs;
  for (int i = 0; i < n; ++i) {
    inputs.data()[i].value = x[static_cast<unsigned>(i)];
    inputs.data()[i].part.first.by[i].add(1);
  }
  const SecondOrder<Real, n> y = function(static_cast<const Inputs&>(inputs));
  Hessian<Real, n> result = {y.value, {}, {}};
  for (int i = 0; i < n; ++i) {
    result.gradient[i] = y.part.first.by[i].value;
    for (int j = 0; j < n; ++j)
      result.hessian[i * n + j] = y.part.second.by[j <= i ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i].value;
  }
  return result;
}

}  // namespace detail

// `x` is a pointer, an array or a std::array.

/// Of a function with one result, in reverse mode.
template <int N, class Function, class Values, class Real = detail::real_of<Values>>
auto gradient(const Function& function, const Values& x) {
  return detail::gradient<Real, std::array<Reverse<Real>, N>, std::array<LateReverse<Real>, N>>(function, x);
}

/// Of a function that returns a std::array, in forward mode. The work grows with the number of inputs.
template <int N, class Function, class Values, class Real = detail::real_of<Values>>
auto jacobian(const Function& function, const Values& x) {
  return detail::jacobian<Real, std::array<Forward<Real, N>, N>>(function, x);
}

/// The same in reverse mode. The work grows with the number of results.
template <int N, class Function, class Values, class Real = detail::real_of<Values>>
auto reverse_jacobian(const Function& function, const Values& x) {
  return detail::reverse_jacobian<Real, std::array<Reverse<Real>, N>, std::array<LateReverse<Real>, N>>(function, x);
}

/// Of a function with one result.
template <int N, class Function, class Values, class Real = detail::real_of<Values>>
auto hessian(const Function& function, const Values& x) {
  return detail::hessian<Real, std::array<SecondOrder<Real, N>, N>>(function, x);
}

}  // namespace stage::diff
