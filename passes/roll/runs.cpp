#include "passes/roll/runs.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <algorithm>

#include "passes/ir/queries.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// A value can be handed on through this many trips.
constexpr std::uint32_t max_distance = 4;
constexpr std::uint32_t min_inner_with_tables = 3;

bool is_alike_turn(const LineIndex& index, Position a, Position b, Position offset, std::uint32_t period) {
  const Turn& first = index.turn_at(a + offset);
  const Turn& second = index.turn_at(b + offset);
  if (first.next == none || second.next == none || first.exit.kind != second.exit.kind ||
      first.exit.edges.size() != second.exit.edges.size())
    return false;
  const auto same_type = [&](ValueId x, ValueId y) {
    return index.function.values[x].type == index.function.values[y].type;
  };
  const LineIndex::Entrance& entrance = index.entrances[second.next];
  if (entrance.first_edge < b || entrance.last_edge >= b + period ||
      !std::ranges::equal(index.function.blocks[first.next].arguments, index.function.blocks[second.next].arguments,
                          same_type))
    return false;
  return std::ranges::equal(first.exit.edges, second.exit.edges, [&](const Edge& x, const Edge& y) {
    const Position inside = index.entrances[x.target].at - a;
    return inside < period ? index.entrances[y.target].at - b == inside : x.target == y.target;
  });
}

/// Checks the trips of a candidate one by one, and learns where their operands come from.
class TripMatcher {
 public:
  TripMatcher(const LineIndex& index, Run candidate, Budget budget)
      : index_(index), run_(std::move(candidate)), budget_(budget), has_given_sources_(!run_.sources.empty()) {}

  Run match() {
    run_.sources.resize(index_.first_use[run_.start + run_.period] - index_.first_use[run_.start]);
    study_first_trip();
    std::vector<std::uint32_t> uniform_until(run_.sources.size(), none);
    for (std::uint32_t trip = 0; trip < run_.count; ++trip) {
      if (first_difference(index_, run_.start, start_of(trip), run_.period) != run_.period || !matches_sources(trip)) {
        run_.count = trip;
        break;
      }
      limit_by_results(trip);
      for (std::uint32_t use = 0; use < uniform_until.size(); ++use) {
        if (run_.sources[use].definition != none) continue;
        if (uniform_until[use] == none && !fits_column(use, trip)) uniform_until[use] = trip;
        // Until then it may still turn out to be carried.
        if (trip >= max_distance) run_.count = std::min(run_.count, uniform_until[use]);
      }
    }
    for (const auto [source, limit] : llvm::zip(run_.sources, uniform_until)) {
      if (!has_given_sources_ && source.distance >= run_.count) source = {};
      if (source.definition == none) run_.count = std::min(run_.count, limit);
    }
    return std::move(run_);
  }

 private:
  Position start_of(std::uint32_t trip) const { return run_.start + trip * run_.period; }
  const Value& value_of(ValueId id) const { return index_.function.values[id]; }

  void study_first_trip() {
    for (Position at = run_.start; at < start_of(1); ++at) {
      const std::size_t first = is_fixed_.size();
      is_fixed_.resize(index_.first_use[at + 1] - index_.first_use[run_.start]);
      if (const Value* operation = index_.operation_at(at)) {
        const Opcode opcode = operation->opcode;
        if (opcode == Opcode::Construct || opcode == Opcode::Destroy) is_fixed_[first] = true;
        if (budget_ == Budget::Free &&
            (opcode == Opcode::Divide || opcode == Opcode::Remainder || opcode == Opcode::Math))
          is_fixed_.back() = true;
        continue;
      }
      const Turn& turn = index_.turn_at(at);
      if (budget_ == Budget::Free && !turn.is_ours) run_.count = 0;
      for (std::size_t label = 0; label < turn.exit.cases.size(); ++label) is_fixed_[first + 1 + label] = true;
      for (const Edge& edge : turn.exit.edges)
        has_side_exits_ |= index_.entrances[edge.target].at - run_.start >= run_.period;
    }
  }

  bool matches_sources(std::uint32_t trip) {
    const std::uint32_t first = index_.first_definition[run_.start];
    const std::uint32_t per_trip = definitions_per_trip(index_, run_);
    for (std::uint32_t use = 0; use < run_.sources.size(); ++use) {
      const ValueId id = use_in(index_, run_, trip, use);
      if (value_of(id).type != value_of(use_in(index_, run_, 0, use)).type) return false;
      Source& expected = run_.sources[use];
      const std::uint32_t number = index_.definition_number[id];
      if (number == none || number < first) {
        if (expected.definition != none && trip >= expected.distance) return false;
        continue;
      }
      const Source found = {(number - first) % per_trip, trip - (number - first) / per_trip};
      const bool is_first_sight = !has_given_sources_ && expected.definition == none && found.distance == trip;
      if (is_first_sight && trip <= max_distance &&
          (trip == 0 || !is_fixed_[use] || !is_pointer(index_.module.types, value_of(id).type)))
        expected = found;
      if (found != expected) return false;
    }
    return true;
  }

  /// Whether the value from before the run that a trip uses can be chosen by the trip's number.
  bool fits_column(std::uint32_t use, std::uint32_t trip) const {
    const ValueId first = use_in(index_, run_, 0, use);
    const ValueId id = use_in(index_, run_, trip, use);
    if (id == first || is_fixed_[use] || fits_no_pointer(index_.module, index_.function, value_of(id)))
      return id == first;
    if (budget_ == Budget::Free && value_of(id).opcode == Opcode::String) return false;
    return budget_ == Budget::Arrays ||
           (fits_table(index_.module, value_of(first)) && fits_table(index_.module, value_of(id)));
  }

  /// What is used after the loop must come from its last trips, unless an array can keep it.
  void limit_by_results(std::uint32_t trip) {
    const std::uint32_t reach = has_side_exits_ ? 1 : max_distance;
    for (std::uint32_t definition = 0; definition < definitions_per_trip(index_, run_); ++definition) {
      const ValueId id = definition_in(index_, run_, trip, definition);
      if (index_.last_use[id] < start_of(trip + 1)) continue;
      if (!is_scalar(index_.module.types, value_of(id).type) ||
          fits_no_pointer(index_.module, index_.function, value_of(id)))
        run_.count = std::min(run_.count, trip);
      else if ((budget_ != Budget::Arrays || has_side_exits_) && index_.last_use[id] >= start_of(trip + 1 + reach))
        run_.count = std::min(run_.count, trip + reach);
    }
  }

  const LineIndex& index_;
  Run run_;
  Budget budget_;
  bool has_given_sources_;
  bool has_side_exits_ = false;
  std::vector<bool> is_fixed_;  ///< By use: it may not come from a table or array.
};

std::uint32_t trips_in(const Extents& extents) {
  std::uint32_t trips = 1;
  for (const std::uint32_t extent : extents) trips *= extent;
  return trips;
}

/// The nest in which the run's integers need no table.
Extents affine_extents(const LineIndex& index, const Run& run, std::uint32_t min_inner) {
  std::vector<Integers> columns;
  for (std::uint32_t use = 0; use < run.sources.size(); ++use) {
    const TypeId type = index.function.values[use_in(index, run, 0, use)].type;
    if (run.sources[use].definition != none || is_floating(index.module.types, type)) continue;
    if (auto integers = as_integers(index.module, index.function, column_of(index, run, use)))
      columns.push_back(std::move(*integers));
  }
  return find_extents(columns, run.count, min_inner);
}

/// For each position, the next one with the same shape.
std::vector<Position> next_alike_steps(const LineIndex& index) {
  std::vector<Position> next(index.line.steps.size());
  llvm::DenseMap<std::uint64_t, Position> nearest;
  for (auto at = static_cast<Position>(next.size()); at-- > 0;)
    next[at] = std::exchange(nearest.try_emplace(index.shape_hash(at, 1) >> 1, none).first->second, at);
  return next;
}

}  // namespace

ValueId use_in(const LineIndex& index, const Run& run, std::uint32_t trip, std::uint32_t use) {
  return index.uses[index.first_use[run.start + trip * run.period] + use];
}

ValueId definition_in(const LineIndex& index, const Run& run, std::uint32_t trip, std::uint32_t definition) {
  return index.definitions[index.first_definition[run.start + trip * run.period] + definition];
}

std::uint32_t definitions_per_trip(const LineIndex& index, const Run& run) {
  return index.first_definition[run.start + run.period] - index.first_definition[run.start];
}

Column column_of(const LineIndex& index, const Run& run, std::uint32_t use) {
  Column column(run.count);
  for (std::uint32_t trip = 0; trip < run.count; ++trip) column[trip] = use_in(index, run, trip, use);
  return column;
}

std::uint32_t first_difference(const LineIndex& index, Position a, Position b, std::uint32_t period) {
  for (std::uint32_t offset = 0; offset < period; ++offset) {
    const Value* first = index.operation_at(a + offset);
    const Value* second = index.operation_at(b + offset);
    const bool is_alike = first && second
                              ? first->opcode == second->opcode && first->type == second->type &&
                                    first->index == second->index && first->operands.size() == second->operands.size()
                              : first == second && is_alike_turn(index, a, b, offset, period);
    if (!is_alike ||
        index.first_use[a + offset + 1] - index.first_use[a] != index.first_use[b + offset + 1] - index.first_use[b])
      return offset;
  }
  return period;
}

Run longest_run(const LineIndex& index, const Run& candidate, Budget budget) {
  constexpr std::uint32_t min_split = 16;
  const bool is_free = budget == Budget::Free;
  // Without tables, a short nest must not cost a look at a long candidate. So the look grows with the nest.
  for (std::uint32_t limit = is_free ? 16 : none;; limit *= 8) {
    Run run = candidate;
    run.count = std::min(run.count, limit);
    run = TripMatcher(index, std::move(run), budget).match();
    run.extents = {run.count};
    if (run.count == 0 || budget == Budget::Tables) return run;
    run.extents = affine_extents(index, run, is_free ? 16 : min_inner_with_tables);
    const std::uint32_t affine = trips_in(run.extents);
    if (run.count == limit && affine * 2 > limit) continue;
    if (is_free || (affine >= min_split && affine * 3 >= run.count)) run.count = affine;
    if (affine != run.count) run.extents = {run.count};
    return run;
  }
}

void leave_out_last_trips(const LineIndex& index, llvm::MutableArrayRef<Run> runs, Budget budget) {
  for (Run& run : runs) {
    const auto is_new_result = [&](std::uint32_t definition) {
      const auto is_kept = [&](std::uint32_t trip) {
        return index.last_use[definition_in(index, run, trip, definition)] >= run.end();
      };
      const auto carries = [&](const Source& source) { return source.definition == definition && source.distance > 0; };
      return is_kept(run.count - 1) && !is_kept(0) && llvm::none_of(run.sources, carries);
    };
    if (run.count < 3 || llvm::none_of(llvm::seq(definitions_per_trip(index, run)), is_new_result)) continue;
    if (Run shorter = longest_run(index, {run.start, run.period, run.count - 1}, budget); shorter.count > 1)
      run = std::move(shorter);
  }
}

void find_common_nests(const LineIndex& index, llvm::MutableArrayRef<Run> runs, llvm::ArrayRef<std::size_t> group) {
  std::vector<Extents> nests;
  for (const std::size_t number : group) {
    const Extents& nest = nests.emplace_back(affine_extents(index, runs[number], min_inner_with_tables));
    if (trips_in(nest) != runs[number].count || nest.size() != nests[0].size()) return;
  }
  for (const auto [number, nest] : llvm::zip(group, nests)) runs[number].extents = nest;
}

std::vector<Run> discover_runs(const LineIndex& index, llvm::ArrayRef<Stretch> stretches, std::uint32_t min_count,
                               Budget budget) {
  constexpr int max_periods = 40;
  constexpr int max_attempts = 8;
  constexpr std::uint32_t max_skip = 128;
  const std::vector<Position> next_alike = next_alike_steps(index);
  std::uint32_t failures = 0;
  const auto run_at = [&](Position start, Position end) -> std::optional<Run> {
    int attempts = 0;
    Position next = next_alike[start];
    for (int tried = 0; tried < max_periods && attempts < max_attempts && next != none;
         ++tried, next = next_alike[next]) {
      const std::uint32_t period = next - start;
      const std::uint32_t count = (end - start) / period;
      if (count < min_count) break;
      const std::uint32_t length = period * (min_count - 1);
      if (index.shape_hash(start, length) != index.shape_hash(next, length) || !index.begins_statement(next)) continue;
      ++attempts;
      if (Run run = longest_run(index, {start, period, count}, budget); run.count >= min_count) return run;
    }
    if (attempts > 0) ++failures;
    return {};
  };
  std::vector<Run> runs;
  for (const Stretch& stretch : stretches) {
    failures = 0;
    for (Position at = stretch.start; at < stretch.end;) {
      const std::uint32_t failures_before = failures;
      if (std::optional<Run> run = index.begins_statement(at) ? run_at(at, stretch.end) : std::nullopt) {
        at = runs.emplace_back(std::move(*run)).end();
        failures = 0;
      } else {
        // Code that looks regular and is not gets a look ever more seldom.
        at += 1 + (failures == failures_before ? 0 : std::min(failures / 8, max_skip));
      }
    }
  }
  return runs;
}

}  // namespace stagecraft::roll
