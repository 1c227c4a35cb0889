#include "passes/dependence/polynomial.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace stagecraft::dependence {

void Polynomial::add(const Monomial& monomial, std::int64_t coefficient) {
  if (coefficient == 0) return;
  std::int64_t& sum = terms_[monomial];
  if (llvm::AddOverflow(sum, coefficient, sum) != 0 || sum == std::numeric_limits<std::int64_t>::min())
    throw std::overflow_error("a coefficient is too large");
  if (sum == 0) terms_.erase(monomial);
}

std::int64_t Polynomial::coefficient(const Monomial& monomial) const {
  const auto term = terms_.find(monomial);
  return term == terms_.end() ? 0 : term->second;
}

std::optional<std::int64_t> Polynomial::constant() const {
  if (degree() != 0) return std::nullopt;
  return leading_coefficient();
}

llvm::SmallVector<ir::ValueId, 4> Polynomial::atoms() const {
  llvm::SmallVector<ir::ValueId, 4> result;
  for (const auto& [monomial, coefficient] : terms_) result.append(monomial);
  llvm::sort(result);
  result.erase(llvm::unique(result), result.end());
  return result;
}

std::int64_t Polynomial::content() const {
  std::int64_t divisor = 0;
  for (const auto& [monomial, coefficient] : terms_) divisor = std::gcd(divisor, coefficient);
  return divisor;
}

Polynomial Polynomial::primitive() const {
  Polynomial result = *this;
  const std::int64_t divisor = leading_coefficient() < 0 ? -content() : content();
  for (auto& [monomial, coefficient] : result.terms_) coefficient /= divisor;
  return result;
}

std::pair<Polynomial, Polynomial> Polynomial::divide(const Polynomial& divisor) const {
  const auto& [leading, leading_coefficient] = *divisor.terms_.begin();
  Polynomial quotient;
  Polynomial remainder;
  for (Polynomial rest = *this; !rest.terms_.empty();) {
    const auto [monomial, coefficient] = *rest.terms_.begin();
    if (coefficient % leading_coefficient != 0 || !std::ranges::includes(monomial, leading)) {
      remainder.add(monomial, coefficient);
      rest.terms_.erase(rest.terms_.begin());
      continue;
    }
    Monomial others;
    std::ranges::set_difference(monomial, leading, std::back_inserter(others));
    quotient.add(others, coefficient / leading_coefficient);
    rest = rest - Polynomial(others, coefficient / leading_coefficient) * divisor;
  }
  return {quotient, remainder};
}

Polynomial Polynomial::substitute(ir::ValueId value, const Polynomial& by) const {
  const auto [factor, rest] = divide(atom(value));
  return factor * by + rest;
}

Polynomial operator+(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b.terms_) a.add(monomial, coefficient);
  return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial product;
  for (const auto& [left, left_coefficient] : a.terms_)
    for (const auto& [right, right_coefficient] : b.terms_) {
      Monomial monomial;
      std::ranges::merge(left, right, std::back_inserter(monomial));
      std::int64_t coefficient = 0;
      if (llvm::MulOverflow(left_coefficient, right_coefficient, coefficient) != 0)
        throw std::overflow_error("a coefficient is too large");
      product.add(monomial, coefficient);
    }
  return product;
}

bool operator<(const Polynomial& a, const Polynomial& b) {
  return std::ranges::lexicographical_compare(a.terms_, b.terms_, [](const auto& x, const auto& y) {
    return x.first != y.first ? x.first < y.first : x.second < y.second;
  });
}

}  // namespace stagecraft::dependence
