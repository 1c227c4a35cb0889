#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "passes/ir/queries.h"
#include "passes/roll/loop_writer.h"
#include "passes/roll/roll.h"
#include "passes/roll/supplies.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

constexpr std::uint64_t min_statements = 256;
/// In a shorter loop, entering and leaving it takes time that shows.
constexpr std::uint32_t min_inner_trips = 32;
constexpr std::uint32_t min_outer_trips = 3;

std::uint64_t statements_in(const LineIndex& index, const Run& run) {
  std::uint64_t effects = 0;
  for (Position at = run.start; at < run.start + run.period; ++at)
    if (const Value* operation = index.operation_at(at))
      effects += has_effect(index.module, index.function, *operation) ? 1 : 0;
  return std::max<std::uint64_t>(effects, 1) * run.count;
}

/// What stands between many rows can start a run whose trips are whole rows. It gives way to the runs inside them.
std::vector<Run> innermost(const LineIndex& index, std::vector<Run> runs) {
  std::vector<Run> result;
  for (Run& run : runs) {
    if (run.period < min_inner_trips ||
        discover_runs(index, Stretch{run.start, run.start + run.period}, min_inner_trips, Budget::Free).empty()) {
      result.push_back(std::move(run));
      continue;
    }
    std::vector<Stretch> trips;
    for (Position at = run.start; at < run.end(); at += run.period) trips.push_back({at, at + run.period});
    llvm::append_range(result, discover_runs(index, trips, min_inner_trips, Budget::Free));
  }
  return result;
}

/// The rows of a nest count together.
std::vector<Run> long_enough(const LineIndex& index, std::vector<Run> runs) {
  for (const Group& group : group_runs(index, runs)) {
    std::uint64_t statements = 0;
    for (const std::size_t run : group) statements += statements_in(index, runs[run]);
    if (statements < min_statements)
      for (const std::size_t run : group) runs[run].count = 0;
  }
  std::erase_if(runs, [](const Run& run) { return run.count == 0; });
  return runs;
}

}  // namespace

bool roll_long_runs(Module& module, Function& function, Control control) {
  if (llvm::none_of(function.blocks, [](const Block& block) { return block.operations.size() >= min_statements; }))
    return false;
  Line line(function);
  bool has_rolled = false;
  while (true) {
    const LineIndex index(module, function, line);
    const Stretch whole = {0, static_cast<Position>(line.steps.size())};
    std::vector<Run> runs = discover_runs(index, whole, has_rolled ? min_outer_trips : min_inner_trips, Budget::Free);
    if (has_rolled)
      std::erase_if(runs, [&](const Run& run) { return !index.has_turn(run.start, run.end()); });
    else
      runs = long_enough(index, innermost(index, std::move(runs)));
    if (runs.empty()) break;
    if (control == Control::Sese) leave_out_last_trips(index, runs, Budget::Free);
    write_loops(module, function, line, index, runs, Budget::Free);
    has_rolled = true;
  }
  if (has_rolled) line.write_to(function);
  return has_rolled;
}

}  // namespace stagecraft::roll
