#include "passes/dependence/guard.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cmath>

namespace stagecraft::dependence {
namespace {

using ir::ValueId;

constexpr double trips_of_an_unknown_loop = 8;

/// Narrows the limits of an atom if the condition is `a * atom + b >= 0`.
bool add_limit(const Polynomial& condition, std::map<ValueId, Bounds>& limits) {
  if (condition.degree() != 1 || condition.atoms().size() != 1) return false;
  Bounds& bounds = limits[condition.atoms()[0]];
  const std::int64_t slope = condition.leading_coefficient();
  const std::int64_t reach = llvm::divideFloorSigned(condition.coefficient({}), std::abs(slope));
  if (slope > 0)
    bounds.low = std::max(bounds.low.value_or(-reach), -reach);
  else
    bounds.high = std::min(bounds.high.value_or(reach), reach);
  return true;
}

/// Counts the operations of the deepest loop, the largest of those, times the trips of each loop around it.
void estimate_work(Nest& nest, double work_worth_threads, Guard& guard) {
  const Survey& survey = nest.survey();
  std::map<graph::LoopId, double> sizes;
  for (const ir::BlockId block : survey.loops.nodes(nest.loop()))
    sizes[survey.loops.loop_of(block)] += static_cast<double>(survey.function.blocks[block].operations.size());
  const auto [deepest, size] = *std::ranges::max_element(
      sizes, {}, [&](const auto& entry) { return std::pair(survey.loops[entry.first].depth, entry.second); });
  guard.least_work = work_worth_threads / size;
  for (graph::LoopId loop = deepest; loop != survey.loops[nest.loop()].parent; loop = survey.loops[loop].parent) {
    const Counter* counter = nest.counter_of(loop);
    Conditions ignored;
    const auto span =
        counter == nullptr ? std::nullopt : nest.greatest(counter->high() - counter->low() + 1, counter->body, ignored);
    if (!span) {
      guard.least_work /= trips_of_an_unknown_loop;
      continue;
    }
    guard.least_work *= static_cast<double>(std::abs(counter->step));
    if (const auto constant = span->constant())
      guard.least_work /= static_cast<double>(std::max<std::int64_t>(*constant, 1));
    else
      guard.work_factors.push_back(*span);
  }
  guard.is_worth_threads = !guard.work_factors.empty() || guard.least_work <= 1;
  // `n * n * n >= 8000` reads better, and is quicker, as `n >= 20`.
  if (!guard.work_factors.empty() && llvm::all_equal(guard.work_factors)) {
    const double root = std::pow(guard.least_work, 1.0 / static_cast<double>(guard.work_factors.size()));
    if (add_limit(guard.work_factors[0] - std::llround(root), guard.limits)) guard.work_factors.clear();
  }
}

double magnitude_of(const Polynomial& polynomial, llvm::function_ref<double(ValueId)> largest) {
  double sum = 0;
  for (const auto& [monomial, coefficient] : polynomial.terms()) {
    double term = std::abs(static_cast<double>(coefficient));
    for (const ValueId atom : monomial) term *= largest(atom);
    sum += term;
  }
  return sum;
}

Bounds known_bounds(Nest& nest, const Guard& guard, ValueId atom) {
  Bounds bounds = nest.bounds_of(atom);
  if (const auto limit = guard.limits.find(atom); limit != guard.limits.end()) {
    if (const auto low = limit->second.low) bounds.low = std::max(bounds.low.value_or(*low), *low);
    if (const auto high = limit->second.high) bounds.high = std::min(bounds.high.value_or(*high), *high);
  }
  return bounds;
}

/// Limits the atoms as little as keeps each polynomial well inside a `long`.
void prevent_overflow(Nest& nest, const std::vector<Polynomial>& polynomials, Guard& guard) {
  for (const int bits : {40, 31, 27, 24, 18, 13}) {
    const std::int64_t cap = std::int64_t{1} << bits;
    const auto largest = [&](ValueId atom) {
      const Bounds bounds = known_bounds(nest, guard, atom);
      return static_cast<double>(
          std::clamp<std::int64_t>(std::max(-bounds.low.value_or(-cap), bounds.high.value_or(cap)), 1, cap));
    };
    if (llvm::any_of(polynomials,
                     [&](const Polynomial& polynomial) { return magnitude_of(polynomial, largest) > 0x1p62; }))
      continue;
    for (const Polynomial& polynomial : polynomials)
      for (const ValueId atom : polynomial.atoms())
        for (const int sign : {1, -1}) add_limit(Polynomial::atom(atom) * sign + cap, guard.limits);
    return;
  }
  throw Obstacle("its subscripts are too large to test");
}

/// Whether the limits settle a condition, which they do for most that only keep 64 bits from wrapping around.
bool is_implied(Nest& nest, const Guard& guard, const Polynomial& condition) {
  double worst = 0;
  for (const auto& [monomial, coefficient] : condition.terms()) {
    auto term = static_cast<double>(coefficient);
    for (const ValueId atom : monomial) {
      const Bounds bounds = known_bounds(nest, guard, atom);
      if (!bounds.low || !bounds.high || *bounds.low < 0) return false;
      term *= static_cast<double>(coefficient > 0 ? *bounds.low : *bounds.high);
    }
    worst +=
        std::abs(term) < 0x1p45 ? term : term - std::abs(term) * 0x1p-40;  // Rounding must not count in its favour.
  }
  return worst >= 0;
}

}  // namespace

Guard plan_guard(Nest& nest, const Independence& proof, double work_worth_threads) {
  Guard guard;
  const Counter& counter = nest.counter();
  guard.spare_trips = counter.spare_trips();
  if (guard.spare_trips.constant() < 0 && guard.spare_trips.constant()) throw Obstacle("it makes fewer than two trips");
  estimate_work(nest, work_worth_threads, guard);
  if (add_limit(guard.spare_trips, guard.limits)) guard.spare_trips = 0;
  for (const Polynomial& condition : proof.conditions)
    if (!add_limit(condition, guard.limits)) guard.conditions.push_back(condition);

  std::vector<Polynomial> computed = {guard.spare_trips, counter.last};
  llvm::append_range(computed, llvm::concat<Polynomial>(guard.conditions, guard.work_factors));
  for (const auto& [root, footprint] : proof.footprints)
    computed.insert(computed.end(), {footprint.first, footprint.end});
  prevent_overflow(nest, computed, guard);
  std::erase_if(guard.conditions, [&](const Polynomial& condition) { return is_implied(nest, guard, condition); });

  for (auto& [atom, limit] : guard.limits) {
    const Bounds both = known_bounds(nest, guard, atom);
    if (both.low && both.high && *both.low > *both.high)
      throw Obstacle("its trips are independent only when they are too few to gain from");
    const Bounds given = nest.bounds_of(atom);
    if (both.low == given.low) limit.low.reset();
    if (both.high == given.high) limit.high.reset();
  }
  return guard;
}

}  // namespace stagecraft::dependence
