// Decides how the loops get the operands that differ from trip to trip.
#pragma once

#include "passes/ir/builder.h"
#include "passes/roll/runs.h"

namespace stagecraft::roll {

/// How a loop gets an operand that comes from before it.
struct Supply {
  enum class Kind : std::uint8_t { Same, Affine, Table, Array } kind = Kind::Same;
  Affine affine = {};         ///< The value, or its index in the table.
  bool is_falling = false;    ///< The strides are subtracted.
  bool is_base_last = false;  ///< As in `i + 1`. Where an outer loop may make the base vary, it comes first.
  ir::ValueId table = ir::none;
};

/// A huge negative stride is a large unsigned one, such as the constant of a hash.
inline bool is_subtracted(std::int64_t stride) { return stride < 0 && stride > -(1 << 30); }

/// The number of a nest's trip, counted from `first`.
Affine trip_number(const Extents& extents, std::int64_t first);

/// Indices of runs whose trips have one shape.
using Group = std::vector<std::size_t>;
std::vector<Group> group_runs(const LineIndex& index, llvm::ArrayRef<Run> runs);

/// For each run and each use in its trips. Adds the tables, which the runs of a group share.
std::vector<std::vector<Supply>> plan_supplies(ir::Builder& builder, const LineIndex& index, llvm::ArrayRef<Run> runs,
                                               llvm::ArrayRef<Group> groups, Budget budget);

}  // namespace stagecraft::roll
