// Finds the stretches of a line that can become loops.
#pragma once

#include <optional>
#include <vector>

#include "passes/roll/columns.h"
#include "passes/roll/line.h"

namespace stagecraft::roll {

/// What rolling may cost.
enum class Budget : std::uint8_t {
  Free,    ///< No branches, no tables but of floating constants, no constant divisor made variable.
  Tables,  ///< Any constants may move into tables.
  Arrays,  ///< And values that each trip takes from before the loop, or leaves for after it, into local arrays.
};

/// Where an operand of a trip comes from.
struct Source {
  /// Counts the trip's definitions. `none` for a value from before the run.
  std::uint32_t definition = ir::none;
  /// How many trips earlier it was defined. The first trips take what they lack from before the run.
  std::uint32_t distance = 0;

  auto operator<=>(const Source&) const = default;
};

/// `count` trips of `period` steps each. Control enters a trip only at its start, and all side exits agree.
struct Run {
  Position start = 0;
  std::uint32_t period = 0;
  std::uint32_t count = 0;
  std::vector<Source> sources = {};  ///< For each use in a trip.
  Extents extents = {};
  bool is_skipped = false;  ///< Its one trip only gives the shape of a loop that makes none.

  Position end() const { return start + period * count; }
};

ir::ValueId use_in(const LineIndex& index, const Run& run, std::uint32_t trip, std::uint32_t use);
ir::ValueId definition_in(const LineIndex& index, const Run& run, std::uint32_t trip, std::uint32_t definition);
std::uint32_t definitions_per_trip(const LineIndex& index, const Run& run);
Column column_of(const LineIndex& index, const Run& run, std::uint32_t use);

/// The first step of the trip at `b` that does not have the shape of its counterpart in the trip at `a`, or `period`.
std::uint32_t first_difference(const LineIndex& index, Position a, Position b, std::uint32_t period);

/// The longest beginning of a candidate that can be rolled, which may have no trips. Sources that the candidate has are
/// kept. With Budget::Tables it is one flat loop, so that like stretches give like loops.
Run longest_run(const LineIndex& index, const Run& candidate, Budget budget);

/// Makes nests of a group of flat runs, if all of them then need no table of integers and are still alike.
void find_common_nests(const LineIndex& index, llvm::MutableArrayRef<Run> runs, llvm::ArrayRef<std::size_t> group);

/// Leaves out the last trip of each run that would have to make up a first value for a result.
void leave_out_last_trips(const LineIndex& index, llvm::MutableArrayRef<Run> runs, Budget budget);

struct Stretch {
  Position start = 0;
  Position end = 0;
};

/// Runs of at least `min_count` trips, in order, each inside one of the stretches.
std::vector<Run> discover_runs(const LineIndex& index, llvm::ArrayRef<Stretch> stretches, std::uint32_t min_count,
                               Budget budget);

}  // namespace stagecraft::roll
