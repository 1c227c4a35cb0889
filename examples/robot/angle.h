// A sine and a cosine without a branch or a call, so that they vectorize and need no libm.
#pragma once

#include <stagecraft/stage.h>

#include <cmath>
#include <numbers>
#include <type_traits>

#include "robot.h"

namespace robot {

using Real = robot_real;
using Scalar = stage::dyn<Real>;
constexpr bool is_single = std::is_same_v<Real, float>;

struct Angle {
  Scalar sine;
  Scalar cosine;
};

/// Of the Taylor series of the cosine (`first` is 0), or that of the sine over x (1).
constexpr Real coefficient(int term, int first) {
  double value = term % 2 == 0 ? 1 : -1;
  for (int factor = 2; factor <= 2 * term + first; ++factor) value /= factor;
  return static_cast<Real>(value);
}

/// Every other term makes a chain of its own, which halves the wait.
template <int first, int term = 0>
Scalar taylor(Scalar fourth_power) {
  constexpr Real own = coefficient(term, first);
  if constexpr (2 * (term + 2) + first > (is_single ? 12 : 20)) {
    return own;
  } else {
    return own + fourth_power * taylor<first, term + 2>(fourth_power);
  }
}

/// The error is below 1e-14 for up to a million radians, and in `float` below 2e-6 for up to a thousand.
inline Angle angle_of(Scalar radians) {
  constexpr Real half = 0.5, pi_high = is_single ? 3.140625 : 3.14159265346825122833,
                 pi_low = is_single ? 9.67653589793e-4 : 1.21542010130123844986e-10;
  Scalar turns = radians * (std::numbers::inv_pi_v<Real> / 2);
  if constexpr (is_single) {
    // A small processor has no instruction for rint.
    turns = static_cast<Real>(static_cast<int>(turns + std::copysign(half, turns)));
  } else {
    turns = std::rint(turns);
  }
  const Scalar x = radians * half - turns * pi_high - turns * pi_low, square = x * x, fourth = square * square;
  const Scalar sine = x * (taylor<1>(fourth) + square * taylor<1, 1>(fourth));
  const Scalar cosine = taylor<0>(fourth) + square * taylor<0, 1>(fourth);
  return {(sine + sine) * cosine, 1 - (sine + sine) * sine};
}

}  // namespace robot
