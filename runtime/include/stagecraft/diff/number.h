// A number that carries its derivatives, and the rule for each operation.
#pragma once

#include <stagecraft/stage.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace stage::diff {

/// A `Part` keeps the derivatives. By default it is that of a constant. It has:
///
///     chain(a, by_a)            The part of a function of a, given its slope.
///     chain(a, by_a, b, by_b)   The same for a function of two.
///     is_constant()
///     order                     If that is 2, then bend(a, b, k) adds k (a' b'^T + b' a'^T) to the Hessian.
template <class Real, class Part>
struct Number {
  using Cell = dyn<Real>;

  Number() = default;
  Number(Cell constant) : value(constant) {}
  Number(Cell result, const Part& derivatives) : value(result), part(derivatives) {}

  friend Number operator+(const Number& a) { return a; }
  friend Number operator-(const Number& a) { return {-a.value, Part::chain(a.part, -1)}; }
  friend Number operator+(const Number& a, const Number& b) {
    return {a.value + b.value, Part::chain(a.part, 1, b.part, 1)};
  }
  friend Number operator-(const Number& a, const Number& b) {
    return {a.value - b.value, Part::chain(a.part, 1, b.part, -1)};
  }
  friend Number operator*(const Number& a, const Number& b) {
    Number product(a.value * b.value, Part::chain(a.part, b.value, b.part, a.value));
    if constexpr (Part::order == 2) product.part.bend(a.part, b.part, 1);
    return product;
  }
  friend Number operator/(const Number& a, const Number& b) {
    const Cell result = a.value / b.value, inverse = 1 / b.value;
    Number quotient(result, Part::chain(a.part, inverse, b.part, -(result * inverse)));
    if constexpr (Part::order == 2) {
      quotient.part.bend(a.part, b.part, -(inverse * inverse));
      quotient.part.bend(b.part, b.part, result * (inverse * inverse));
    }
    return quotient;
  }
  Number& operator+=(const Number& b) { return *this = *this + b; }
  Number& operator-=(const Number& b) { return *this = *this - b; }
  Number& operator*=(const Number& b) { return *this = *this * b; }
  Number& operator/=(const Number& b) { return *this = *this / b; }

  friend bool operator==(const Number& a, const Number& b) { return a.value == b.value; }
  friend bool operator!=(const Number& a, const Number& b) { return a.value != b.value; }
  friend bool operator<(const Number& a, const Number& b) { return a.value < b.value; }
  friend bool operator<=(const Number& a, const Number& b) { return a.value <= b.value; }
  friend bool operator>(const Number& a, const Number& b) { return a.value > b.value; }
  friend bool operator>=(const Number& a, const Number& b) { return a.value >= b.value; }
  friend bool isfinite(const Number& a) { return std::isfinite(a.value); }
  friend bool isinf(const Number& a) { return std::isinf(a.value); }
  friend bool isnan(const Number& a) { return std::isnan(a.value); }

  /// A function of this number, given its value and its first and second derivative there.
  Number through(Cell result, Cell slope, [[maybe_unused]] Cell curvature) const {
    Number image(result, Part::chain(part, slope));
    if constexpr (Part::order == 2) image.part.bend(part, part, curvature / 2);
    return image;
  }

  friend Number sqrt(const Number& x) {
    const Cell root = std::sqrt(x.value), slope = Real(0.5) / root;
    return x.through(root, slope, -slope / (x.value + x.value));
  }
  friend Number cbrt(const Number& x) {
    const Cell root = std::cbrt(x.value), slope = 1 / (3 * root * root);
    return x.through(root, slope, -2 * slope / (3 * x.value));
  }
  friend Number exp(const Number& x) {
    const Cell power = std::exp(x.value);
    return x.through(power, power, power);
  }
  friend Number expm1(const Number& x) {
    const Cell excess = std::expm1(x.value);
    return x.through(excess, excess + 1, excess + 1);
  }
  friend Number log(const Number& x) {
    const Cell slope = 1 / x.value;
    return x.through(std::log(x.value), slope, -(slope * slope));
  }
  friend Number log1p(const Number& x) {
    const Cell slope = 1 / (1 + x.value);
    return x.through(std::log1p(x.value), slope, -(slope * slope));
  }
  friend Number sin(const Number& x) {
    const Cell sine = std::sin(x.value);
    return x.through(sine, std::cos(x.value), -sine);
  }
  friend Number cos(const Number& x) {
    const Cell cosine = std::cos(x.value);
    return x.through(cosine, -std::sin(x.value), -cosine);
  }
  friend Number tan(const Number& x) {
    const Cell tangent = std::tan(x.value), slope = 1 + tangent * tangent;
    return x.through(tangent, slope, 2 * tangent * slope);
  }
  friend Number asin(const Number& x) {
    const Cell slope = 1 / std::sqrt(1 - x.value * x.value);
    return x.through(std::asin(x.value), slope, x.value * slope * slope * slope);
  }
  friend Number acos(const Number& x) {
    const Cell slope = -1 / std::sqrt(1 - x.value * x.value);
    return x.through(std::acos(x.value), slope, x.value * slope * slope * slope);
  }
  friend Number atan(const Number& x) {
    const Cell slope = 1 / (1 + x.value * x.value);
    return x.through(std::atan(x.value), slope, -2 * x.value * slope * slope);
  }
  friend Number sinh(const Number& x) {
    const Cell sine = std::sinh(x.value);
    return x.through(sine, std::cosh(x.value), sine);
  }
  friend Number cosh(const Number& x) {
    const Cell cosine = std::cosh(x.value);
    return x.through(cosine, std::sinh(x.value), cosine);
  }
  friend Number tanh(const Number& x) {
    const Cell tangent = std::tanh(x.value), slope = 1 - tangent * tangent;
    return x.through(tangent, slope, -2 * tangent * slope);
  }

  friend Number atan2(const Number& y, const Number& x) {
    // The sum of the squares would overflow, or vanish, long before the slopes do.
    const Cell width = std::abs(x.value), height = std::abs(y.value), scale = std::max(width, height);
    const Cell across = x.value / scale, up = y.value / scale, inverse = 1 / (across * across + up * up);
    const Cell by_y = across * inverse / scale, by_x = -(up * inverse / scale);
    Number angle(std::atan2(y.value, x.value), Part::chain(y.part, by_y, x.part, by_x));
    if constexpr (Part::order == 2) {
      angle.part.bend(y.part, y.part, by_x * by_y);
      angle.part.bend(x.part, x.part, -(by_x * by_y));
      angle.part.bend(x.part, y.part, by_x * by_x - by_y * by_y);
    }
    return angle;
  }
  friend Number hypot(const Number& x, const Number& y) {
    const Cell result = std::hypot(x.value, y.value), by_x = x.value / result, by_y = y.value / result;
    Number length(result, Part::chain(x.part, by_x, y.part, by_y));
    if constexpr (Part::order == 2) {
      length.part.bend(x.part, x.part, by_y * by_y / (result + result));
      length.part.bend(y.part, y.part, by_x * by_x / (result + result));
      length.part.bend(x.part, y.part, -(by_x * by_y) / result);
    }
    return length;
  }
  friend Number pow(const Number& x, const Number& y) {
    const Cell result = std::pow(x.value, y.value), by_x = scaled_power(y.value, x.value, y.value - 1);
    Cell curvature = 0;
    if constexpr (Part::order == 2) curvature = scaled_power(y.value * (y.value - 1), x.value, y.value - 2);
    // A negative base has no logarithm, and with a constant exponent it needs none.
    if (y.part.is_constant()) return x.through(result, by_x, curvature);
    // A positive power of zero stays zero as the exponent changes.
    const Cell base = x.value == 0 && y.value > 0 ? Real(1) : x.value;
    const Cell logarithm = std::log(base);
    Number power(result, Part::chain(x.part, by_x, y.part, result * logarithm));
    if constexpr (Part::order == 2) {
      power.part.bend(x.part, x.part, curvature / 2);
      power.part.bend(y.part, y.part, result * logarithm * logarithm / 2);
      power.part.bend(x.part, y.part, std::pow(x.value, y.value - 1) + by_x * logarithm);
    }
    return power;
  }

  // At a kink, each has the slope of the side that the same test in C++ would take.
  friend Number abs(const Number& x) {
    const Cell sign = x.value < 0 ? Real(-1) : Real(1);
    return {std::abs(x.value), Part::chain(x.part, sign)};
  }
  friend Number fabs(const Number& x) { return abs(x); }
  friend Number min(const Number& a, const Number& b) { return select(b < a, b, a); }
  friend Number max(const Number& a, const Number& b) { return select(a < b, b, a); }
  friend Number floor(const Number& x) { return Number(std::floor(x.value)); }
  friend Number ceil(const Number& x) { return Number(std::ceil(x.value)); }

  /// Unlike `?:`, this leaves one tape for both cases.
  friend Number select(dyn<bool> condition, const Number& a, const Number& b) {
    const Cell share = condition ? Real(1) : Real(0);
    return {condition ? a.value : b.value, Part::chain(a.part, share, b.part, 1 - share)};
  }

  /// With a factor of zero it is zero, even where the power has a pole.
  static Cell scaled_power(Cell factor, Cell base, Cell exponent) {
    return factor == 0 ? Real(0) : factor * std::pow(base, exponent);
  }

  Cell value = 0;
  Part part;
};

}  // namespace stage::diff

template <class Real, class Part>
struct std::numeric_limits<stage::diff::Number<Real, Part>> : std::numeric_limits<Real> {};
