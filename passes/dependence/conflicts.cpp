#include "passes/dependence/conflicts.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <cstdlib>
#include <numeric>

namespace stagecraft::dependence {
namespace {

using ir::ValueId;

/// What one of the two accesses covers, in one dimension.
struct Extent {
  Polynomial first;
  std::int64_t size = 1;
};
using Extents = std::array<Extent, 2>;

/// Linear constraints on two executions. They share what is invariant, and a product of such atoms is one variable.
class ConflictSystem {
 public:
  ConflictSystem(Nest& nest, const Access& earlier, const Access& later)
      : nest_(nest), blocks_{earlier.block, later.block} {
    for (const unsigned side : {0U, 1U}) {
      for (const Polynomial& fact : nest.domain(blocks_[side]))
        if (!stride_of(fact)) constraints_.push_back(text(fact, side) + " >= 0");
      for (const Counter* counter : nest.counters_around(blocks_[side]))
        if (std::abs(counter->step) > 1 && !stride_of(counter->first))
          constraints_.push_back("(" + text(Polynomial::atom(counter->value) - counter->first, side) + ") mod " +
                                 std::to_string(std::abs(counter->step)) + " = 0");
    }
    const Polynomial trip = Polynomial::atom(nest.counter().value) * (nest.counter().step > 0 ? 1 : -1);
    const std::string earlier_trip = text(trip, 0);
    constraints_.push_back(earlier_trip + " < " + text(trip, 1));
  }

  /// What cannot be made linear is left out, which only allows more conflicts.
  void add_overlap(const Extents& extents, Conditions& needs) {
    std::optional<Polynomial> stride = stride_of(extents[0].first);
    if (const auto other = stride_of(extents[1].first); other && (!stride || other->degree() < stride->degree()))
      stride = other;
    if (stride) return add_rows_and_columns(extents, *stride, needs);
    for (const unsigned side : {0U, 1U}) {
      const std::string first = text(extents[side].first, side);
      constraints_.push_back(first + " < " + text(extents[1 - side].first + extents[1 - side].size, 1 - side));
    }
  }

  std::string isl_set() const {
    std::vector<std::string> names;
    names.reserve(variables_.size());
    for (std::size_t number = 0; number < variables_.size(); ++number) names.push_back("x" + std::to_string(number));
    return "{ [" + llvm::join(names, ", ") + "] : " + llvm::join(constraints_, " and ") + " }";
  }

 private:
  /// The simplest factor of a varying atom that is not a constant. A linear polynomial has none.
  std::optional<Polynomial> stride_of(const Polynomial& polynomial) {
    std::optional<Polynomial> stride;
    for (const ValueId atom : polynomial.atoms()) {
      if (nest_.is_invariant(atom)) continue;
      const Polynomial factor = polynomial.factor_of(atom);
      if (factor.degree() > 0 && (!stride || factor.degree() < stride->degree())) stride = factor.primitive();
    }
    return stride;
  }

  /// If no two columns are a whole row apart, the accesses meet only in the same row and the same column.
  void add_rows_and_columns(const Extents& extents, const Polynomial& stride, Conditions& needs) {
    Extents rows;
    Extents columns = extents;
    for (const unsigned side : {0U, 1U})
      std::tie(rows[side].first, columns[side].first) = extents[side].first.divide(stride);
    const Polynomial row_length = stride * std::gcd(rows[0].first.content(), rows[1].first.content());
    if (row_length == 0 || ++splits_ > most_splits) return;
    Conditions own_needs;
    for (const unsigned side : {0U, 1U}) {
      const auto end = nest_.greatest(columns[side].first + columns[side].size, blocks_[side], own_needs);
      const auto start = nest_.least(columns[1 - side].first, blocks_[1 - side], own_needs);
      if (!end || !start || !nest_.require(row_length - (*end - *start), own_needs)) return;
    }
    needs.merge(own_needs);
    add_overlap(rows, needs);
    add_overlap(columns, needs);
  }

  std::string variable(const Monomial& monomial, unsigned side) {
    const bool is_shared = nest_.is_invariant(monomial[0]);
    const auto [entry, is_new] = variables_.try_emplace({monomial, is_shared ? 0 : side}, variables_.size());
    std::string name = "x" + std::to_string(entry->second);
    if (is_new && monomial.size() == 1) {
      // The limits of a whole type prove little, and slow isl down.
      constexpr std::int64_t telling = 1 << 30;
      const Bounds bounds = nest_.bounds_of(monomial[0]);
      if (bounds.low && *bounds.low > -telling) constraints_.push_back(name + " >= " + std::to_string(*bounds.low));
      if (bounds.high && *bounds.high < telling) constraints_.push_back(name + " <= " + std::to_string(*bounds.high));
    }
    return name;
  }

  std::string text(const Polynomial& linear, unsigned side) {
    std::string sum = "0";
    for (const auto& [monomial, coefficient] : linear.terms()) {
      sum += (coefficient < 0 ? " - " : " + ") + std::to_string(std::abs(coefficient));
      if (!monomial.empty()) sum += variable(monomial, side);
    }
    return sum;
  }

  static constexpr unsigned most_splits = 8;

  Nest& nest_;
  std::array<ir::BlockId, 2> blocks_;
  std::map<std::pair<Monomial, unsigned>, std::size_t> variables_;
  std::vector<std::string> constraints_;
  unsigned splits_ = 0;
};

}  // namespace

Conflict find_conflict(Nest& nest, IntegerSolver& solver, const Access& earlier, const Access& later,
                       Conditions& needs) {
  for (const Access* access : {&earlier, &later})
    needs.insert(access->offset.needs.begin(), access->offset.needs.end());
  ConflictSystem system(nest, earlier, later);
  system.add_overlap({{{earlier.offset.value, earlier.size}, {later.offset.value, later.size}}}, needs);
  const std::optional<bool> has_solution = solver.has_solution(system.isl_set());
  if (!has_solution) return Conflict::OverBudget;
  return *has_solution ? Conflict::Possible : Conflict::None;
}

}  // namespace stagecraft::dependence
