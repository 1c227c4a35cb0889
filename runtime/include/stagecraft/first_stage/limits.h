// Without this, a library template would read zeros from the primary std::numeric_limits.
#pragma once

#include <stagecraft/first_stage/code.h>

#include <limits>

template <class T>
struct std::numeric_limits<stage::code<T>> : std::numeric_limits<T> {
  static stage::code<T> min() noexcept { return numeric_limits<T>::min(); }
  static stage::code<T> max() noexcept { return numeric_limits<T>::max(); }
  static stage::code<T> lowest() noexcept { return numeric_limits<T>::lowest(); }
  static stage::code<T> epsilon() noexcept { return numeric_limits<T>::epsilon(); }
  static stage::code<T> round_error() noexcept { return numeric_limits<T>::round_error(); }
  static stage::code<T> infinity() noexcept { return numeric_limits<T>::infinity(); }
  static stage::code<T> quiet_NaN() noexcept { return numeric_limits<T>::quiet_NaN(); }
  static stage::code<T> signaling_NaN() noexcept { return numeric_limits<T>::signaling_NaN(); }
  static stage::code<T> denorm_min() noexcept { return numeric_limits<T>::denorm_min(); }
};
