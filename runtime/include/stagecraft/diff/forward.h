// Forward mode: each number carries its derivatives by all N inputs.
#pragma once

#include <stagecraft/diff/number.h>

namespace stage::diff {

/// A sum. The first stage knows whether it has any term, so an empty one costs nothing, and never meets an infinity.
template <class Real>
struct Sum {
  void add(dyn<Real> term) {
    if (has_terms) {
      value += term;
    } else {
      value = term;
    }
    has_terms = true;
  }
  void add(const Sum& other, dyn<Real> factor) {
    if (other.has_terms) add(other.value * factor);
  }

  dyn<Real> value = 0;
  static_<bool> has_terms = false;
};

template <class Real, int N>
struct Slopes {
  static constexpr int order = 1;

  static Slopes chain(const Slopes& a, dyn<Real> by_a) {
    Slopes result;
    for (int i = 0; i < N; ++i) result.by[i].add(a.by[i], by_a);
    return result;
  }
  static Slopes chain(const Slopes& a, dyn<Real> by_a, const Slopes& b, dyn<Real> by_b) {
    Slopes result = chain(a, by_a);
    for (int i = 0; i < N; ++i) result.by[i].add(b.by[i], by_b);
    return result;
  }
  bool is_constant() const {
    for (int i = 0; i < N; ++i)
      if (by[i].has_terms) return false;
    return true;
  }

  Sum<Real> by[N];
};

template <class Real, int N>
struct Curvatures {
  static constexpr int order = 2;
  /// Row after row of the Hessian, each as far as the diagonal.
  using Triangle = Slopes<Real, N*(N + 1) / 2>;

  static Curvatures chain(const Curvatures& a, dyn<Real> by_a) {
    return {Slopes<Real, N>::chain(a.first, by_a), Triangle::chain(a.second, by_a)};
  }
  static Curvatures chain(const Curvatures& a, dyn<Real> by_a, const Curvatures& b, dyn<Real> by_b) {
    return {Slopes<Real, N>::chain(a.first, by_a, b.first, by_b), Triangle::chain(a.second, by_a, b.second, by_b)};
  }
  void bend(const Curvatures& a, const Curvatures& b, dyn<Real> factor) {
    for (int i = 0; i < N; ++i) {
      for (int j = 0; j <= i; ++j) {
        Sum<Real> both;
        if (b.first.by[j].has_terms) both.add(a.first.by[i], b.first.by[j].value);
        if (b.first.by[i].has_terms) both.add(a.first.by[j], b.first.by[i].value);
        second.by[i * (i + 1) / 2 + j].add(both, factor);
      }
    }
  }
  bool is_constant() const { return first.is_constant(); }

  Slopes<Real, N> first;
  Triangle second;
};

template <class Real, int N>
using Forward = Number<Real, Slopes<Real, N>>;

template <class Real, int N>
using SecondOrder = Number<Real, Curvatures<Real, N>>;

}  // namespace stage::diff
