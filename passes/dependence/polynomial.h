// Polynomials over values of the IR, in unbounded integers. A subscript such as `i * n + j` is one.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "passes/ir/ir.h"

namespace stagecraft::dependence {

/// A product of values, called atoms, in ascending order.
using Monomial = llvm::SmallVector<ir::ValueId, 3>;

/// Arithmetic throws std::overflow_error if a coefficient outgrows 64 bits.
class Polynomial {
 public:
  struct HigherDegreeFirst {
    bool operator()(const Monomial& a, const Monomial& b) const {
      return a.size() != b.size() ? a.size() > b.size() : a < b;
    }
  };
  using Terms = std::map<Monomial, std::int64_t, HigherDegreeFirst>;

  Polynomial(std::int64_t constant = 0) { add({}, constant); }  // NOLINT(google-explicit-constructor)
  Polynomial(const Monomial& monomial, std::int64_t coefficient) { add(monomial, coefficient); }
  static Polynomial atom(ir::ValueId value) { return {{value}, 1}; }

  /// None has the coefficient zero.
  const Terms& terms() const { return terms_; }
  std::size_t degree() const { return terms_.empty() ? 0 : terms_.begin()->first.size(); }
  std::int64_t leading_coefficient() const { return terms_.empty() ? 0 : terms_.begin()->second; }
  std::int64_t coefficient(const Monomial& monomial) const;
  std::optional<std::int64_t> constant() const;
  /// In ascending order, each once.
  llvm::SmallVector<ir::ValueId, 4> atoms() const;
  /// The greatest common divisor of the coefficients.
  std::int64_t content() const;
  /// Divided by its content, and with a positive leading coefficient.
  Polynomial primitive() const;

  /// A quotient and a remainder: `*this == quotient * divisor + remainder`.
  std::pair<Polynomial, Polynomial> divide(const Polynomial& divisor) const;
  /// What multiplies an atom.
  Polynomial factor_of(ir::ValueId value) const { return divide(atom(value)).first; }
  /// For an atom that is raised to no power.
  Polynomial substitute(ir::ValueId value, const Polynomial& by) const;

  friend Polynomial operator+(Polynomial a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + b * -1; }
  friend bool operator==(const Polynomial& a, const Polynomial& b) { return a.terms_ == b.terms_; }
  friend bool operator<(const Polynomial& a, const Polynomial& b);

 private:
  void add(const Monomial& monomial, std::int64_t coefficient);

  Terms terms_;
};

}  // namespace stagecraft::dependence
