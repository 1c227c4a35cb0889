#include "passes/dependence/conflicts.h"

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
        if (!stride_of(fact)) constraints_.insert(numbered(fact, side));
      for (const Counter* counter : nest.counters_around(blocks_[side])) {
        if (std::abs(counter->step) == 1 || stride_of(counter->first)) continue;
        const Polynomial steps = Polynomial::atom(variable_count_++) * counter->step;
        const Polynomial rest = numbered(Polynomial::atom(counter->value) - counter->first, side) - steps;
        constraints_.insert({rest, rest * -1});
      }
    }
    const Polynomial trip = Polynomial::atom(nest.counter().value) * (nest.counter().step > 0 ? 1 : -1);
    const Polynomial earlier_trip = numbered(trip, 0);
    constraints_.insert(numbered(trip, 1) - earlier_trip - 1);
  }

  /// What cannot be made linear is left out, which only allows more conflicts.
  void add_overlap(const Extents& extents, Conditions& needs) {
    std::optional<Polynomial> stride = stride_of(extents[0].first);
    if (const auto other = stride_of(extents[1].first); other && (!stride || other->degree() < stride->degree()))
      stride = other;
    if (stride) return add_rows_and_columns(extents, *stride, needs);
    for (const unsigned side : {0U, 1U}) {
      const Polynomial first = numbered(extents[side].first, side);
      constraints_.insert(numbered(extents[1 - side].first + extents[1 - side].size, 1 - side) - first - 1);
    }
  }

  /// Takes each subscript to be within its row, where a test before the loop can show that. Returns whether any is.
  bool add_row_bounds(const Access& access, unsigned side, Conditions& needs) {
    bool has_added = false;
    for (const auto& [index, length] : access.subscripts) {
      if (index.constant() || stride_of(index)) continue;
      Conditions own_needs;
      const auto first = nest_.least(index, access.block, own_needs);
      const auto last = nest_.greatest(index, access.block, own_needs);
      if (!first || !last || !nest_.require(*first, own_needs) || !nest_.require(length - 1 - *last, own_needs))
        continue;
      needs.merge(own_needs);
      constraints_.insert({numbered(index, side), numbered(length - 1 - index, side)});
      has_added = true;
    }
    return has_added;
  }

  const Inequalities& constraints() const { return constraints_; }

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

  Polynomial variable(const Monomial& monomial, unsigned side) {
    const bool is_shared = nest_.is_invariant(monomial[0]);
    const auto [entry, is_new] = variables_.try_emplace({monomial, is_shared ? 0 : side}, variable_count_);
    Polynomial result = Polynomial::atom(entry->second);
    if (is_new) ++variable_count_;
    if (is_new && monomial.size() == 1) {
      // The limits of a whole type prove little, and slow isl down.
      constexpr std::int64_t telling = 1 << 30;
      const Bounds bounds = nest_.bounds_of(monomial[0]);
      if (bounds.low && *bounds.low > -telling) constraints_.insert(result - *bounds.low);
      if (bounds.high && *bounds.high < telling) constraints_.insert(*bounds.high - result);
    }
    return result;
  }

  /// In the solver's variables, for one of the two executions.
  Polynomial numbered(const Polynomial& linear, unsigned side) {
    Polynomial sum;
    for (const auto& [monomial, coefficient] : linear.terms())
      sum = std::move(sum) + (monomial.empty() ? Polynomial(1) : variable(monomial, side)) * coefficient;
    return sum;
  }

  static constexpr unsigned most_splits = 8;

  Nest& nest_;
  std::array<ir::BlockId, 2> blocks_;
  std::map<std::pair<Monomial, unsigned>, unsigned> variables_;
  unsigned variable_count_ = 0;
  Inequalities constraints_;
  unsigned splits_ = 0;
};

}  // namespace

Conflict find_conflict(Nest& nest, IntegerSolver& solver, const Access& earlier, const Access& later,
                       Conditions& needs) {
  for (const Access* access : {&earlier, &later})
    needs.insert(access->offset.needs.begin(), access->offset.needs.end());
  ConflictSystem system(nest, earlier, later);
  system.add_overlap({{{earlier.offset.value, earlier.size}, {later.offset.value, later.size}}}, needs);
  std::optional<bool> has_solution = solver.has_solution(system.constraints());
  if (has_solution == true) {
    const bool has_earlier_bounds = system.add_row_bounds(earlier, 0, needs);
    if (system.add_row_bounds(later, 1, needs) || has_earlier_bounds)
      has_solution = solver.has_solution(system.constraints());
  }
  if (!has_solution) return Conflict::OverBudget;
  return *has_solution ? Conflict::Possible : Conflict::None;
}

}  // namespace stagecraft::dependence
