// Loops are rolled from the inside out: first the runs inside each trip, and then the trips, which by then are alike
// even if their inner loops differed in length.
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <string>

#include "passes/ir/queries.h"
#include "passes/roll/loop_writer.h"
#include "passes/roll/roll.h"
#include "passes/roll/rows.h"
#include "passes/roll/supplies.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

struct Mark {
  ValueId loop = none;      ///< Its RollBegin.
  std::uint32_t depth = 0;  ///< How many marked loops are around that one.
  std::uint32_t trip = 0;   ///< For a RollTrip, its number from 1. For a RollBegin, the number of trips.
};

std::map<ValueId, Mark> find_marks(const Function& function, const Line& line) {
  std::map<ValueId, Mark> marks;
  std::map<ValueId, ValueId> loop_around;
  std::vector<ValueId> open_in(function.blocks.size(), none);
  ValueId open = none;
  for (const Step step : line.steps) {
    if (step.is_turn) {
      const Turn& turn = line.turns[step.id];
      for (const Edge& edge : turn.exit.edges) open_in[edge.target] = open;
      if (turn.next != none) open = open_in[turn.next];
      continue;
    }
    const Opcode opcode = function.values[step.id].opcode;
    if (opcode == Opcode::RollBegin) {
      marks[step.id] = {step.id, open == none ? 0 : marks[open].depth + 1};
      loop_around[step.id] = std::exchange(open, step.id);
    } else if (is_roll_mark(opcode) && open != none) {
      marks[step.id] = {open, marks[open].depth, opcode == Opcode::RollTrip ? ++marks[open].trip : 0};
      if (opcode == Opcode::RollEnd) open = loop_around[open];
    }
  }
  return marks;
}

class MarkedLoopRoller {
 public:
  MarkedLoopRoller(Module& module, Function& function, Control control, Diagnostics& diagnostics)
      : module_(module), function_(function), control_(control), diagnostics_(diagnostics) {}

  void run() {
    for (const auto& [id, mark] : marks_) depth_ = std::max(depth_, mark.depth + 1);
    while (depth_-- > 0) {
      remove_empty_trips();
      share_objects();
      while (roll_inside_trips()) {
      }
      roll_trips();
      std::erase_if(line_.steps, [&](Step step) { return mark_of(step) != nullptr; });
    }
    std::erase_if(line_.steps,
                  [&](Step step) { return !step.is_turn && is_roll_mark(function_.values[step.id].opcode); });
    line_.write_to(function_);
  }

 private:
  /// Each trip starts at its mark. The last one reaches to the last end of its loop.
  using Trips = std::vector<Stretch>;

  /// Null unless the step is a mark of the depth at hand.
  const Mark* mark_of(Step step) const {
    if (step.is_turn || !is_roll_mark(function_.values[step.id].opcode)) return nullptr;
    const auto found = marks_.find(step.id);
    return found != marks_.end() && found->second.depth == depth_ ? &found->second : nullptr;
  }

  bool is_mark(Step step, Opcode opcode) const { return mark_of(step) && function_.values[step.id].opcode == opcode; }

  void remove_empty_trips() {
    std::vector<Step> kept;
    for (const Step step : line_.steps) {
      if (mark_of(step) && !kept.empty() && is_mark(kept.back(), Opcode::RollTrip)) kept.pop_back();
      kept.push_back(step);
    }
    line_.steps = std::move(kept);
  }

  /// In order, and without overlap. Where paths have not met again, one loop may come in several parts.
  std::vector<Trips> find_loops() const {
    std::vector<Trips> loops;
    ValueId current = none;
    for (Position at = 0; at < line_.steps.size(); ++at) {
      const Mark* mark = mark_of(line_.steps[at]);
      if (mark && mark->loop == current) loops.back().back().end = at;
      if (!is_mark(line_.steps[at], Opcode::RollTrip)) continue;
      if (std::exchange(current, mark->loop) != mark->loop) loops.emplace_back();
      loops.back().push_back({at, at + 1});
    }
    return loops;
  }

  /// Gives the objects that live and die within one trip the slots of their counterparts in the other trips.
  void share_objects() {
    const LineIndex index(module_, function_, line_);
    std::map<ValueId, Position> births;
    for (Position at = 0; at < line_.steps.size(); ++at)
      if (const Value* operation = index.operation_at(at); operation && operation->opcode == Opcode::Construct)
        births.try_emplace(operation->operands[0], at);
    Replacements replacements;
    for (const Trips& trips : find_loops()) {
      using Layout = std::pair<TypeId, std::uint32_t>;
      std::map<std::pair<Layout, std::size_t>, ValueId> shared;
      for (const Stretch& trip : trips) {
        std::map<Layout, std::size_t> counts;
        for (Position at = trip.start; at < trip.end; ++at) {
          const Value* operation = index.operation_at(at);
          if (!operation || operation->opcode != Opcode::Construct) continue;
          const ValueId slot = operation->operands[0];
          if (function_.values[slot].opcode != Opcode::SlotAddress || births[slot] != at ||
              index.last_use[slot] >= trip.end)
            continue;
          const Layout layout{function_.values[slot].type, function_.slots[function_.values[slot].index].alignment};
          replacements.replace(slot, shared.try_emplace({layout, counts[layout]++}, slot).first->second);
        }
      }
    }
    line_.resolve(function_, replacements);
  }

  static std::uint32_t length_of(const Stretch& trip) { return trip.end - trip.start; }

  /// The lengths of the trips differ by multiples of this. Zero if they are all one length.
  static std::uint32_t length_step(const Trips& trips) {
    std::int64_t step = 0;
    for (const Stretch& trip : llvm::drop_end(trips))
      step = std::gcd(step, std::int64_t{length_of(trip)} - length_of(trips[0]));
    return static_cast<std::uint32_t>(step);
  }

  bool roll_inside_trips() {
    constexpr std::uint32_t min_count = 4;
    const LineIndex index(module_, function_, line_);
    std::vector<Stretch> even, ragged;
    std::vector<std::uint32_t> steps;
    for (const Trips& trips : find_loops()) {
      const std::uint32_t step = length_step(trips);
      llvm::append_range(step == 0 ? even : ragged, trips);
      steps.resize(ragged.size(), step);
    }
    // Even the shortest run is worth a loop if it is what makes the trips differ.
    std::vector<Run> runs = discover_runs(index, ragged, 2, Budget::Tables);
    std::erase_if(runs, [&](const Run& run) {
      const auto trip = std::ranges::upper_bound(ragged, run.start, {}, &Stretch::end);
      return run.count < min_count && steps[trip - ragged.begin()] % run.period != 0;
    });
    llvm::append_range(runs, discover_runs(index, even, min_count, Budget::Tables));
    add_lone_trips(index, ragged, runs);
    add_skipped_trips(function_, line_, index, ragged, runs);
    const LineIndex filled(module_, function_, line_);
    for (const Group& group : group_runs(filled, runs)) find_common_nests(filled, runs, group);
    write_loops(module_, function_, line_, filled, runs, Budget::Tables);
    return !runs.empty();
  }

  /// The longest run from a trip on. Where trips take turns, a few of them make one trip of the run.
  static std::optional<Run> run_from(const LineIndex& index, llvm::ArrayRef<Stretch> trips, std::uint32_t min_count) {
    constexpr std::size_t max_turns = 4;
    for (std::size_t turns = 1; turns <= max_turns && turns * min_count <= trips.size(); ++turns) {
      const std::uint32_t period = trips[turns].start - trips[0].start;
      Run run =
          longest_run(index, {trips[0].start, period, (trips.back().end - trips[0].start) / period}, Budget::Arrays);
      if (run.count >= min_count) return run;
    }
    return {};
  }

  void roll_trips() {
    const LineIndex index(module_, function_, line_);
    std::vector<Run> runs;
    for (const Trips& trips : find_loops()) {
      const std::uint32_t min_count = trips.size() <= 3 ? 2 : 3;
      std::vector<std::size_t> left_out;
      for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        if (!runs.empty() && trips[trip].start < runs.back().end()) continue;
        if (std::optional<Run> run = run_from(index, llvm::ArrayRef(trips).drop_front(trip), min_count))
          runs.push_back(std::move(*run));
        else
          left_out.push_back(trip);
      }
      if (!left_out.empty() && trips.size() > 1) warn(index, trips, left_out);
    }
    if (control_ == Control::Sese) leave_out_last_trips(index, runs, Budget::Arrays);
    write_loops(module_, function_, line_, index, runs, Budget::Arrays);
  }

  PlaceId place_at(Position at) const {
    const Step step = line_.steps[at];
    return step.is_turn ? line_.turns[step.id].exit.place : function_.values[step.id].place;
  }

  void warn(const LineIndex& index, const Trips& trips, llvm::ArrayRef<std::size_t> left_out) {
    const Stretch& odd = trips[left_out[0]];
    const Stretch& other = trips[left_out[0] == 0 ? 1 : left_out[0] - 1];
    const Mark& mark = marks_.at(line_.steps[odd.start].id);
    const Place& place = module_.places[function_.values[mark.loop].place];
    if (!warned_.insert(function_.values[mark.loop].place).second) return;
    const std::string number = "trip " + std::to_string(mark.trip);
    const std::string other_number = "trip " + std::to_string(marks_.at(line_.steps[other.start].id).trip);
    const std::uint32_t common = std::min(length_of(odd), length_of(other));
    const std::uint32_t offset = first_difference(index, other.start, odd.start, common);
    const bool has_other_shape = offset < common || length_of(odd) != length_of(other);
    const Position differing = offset < length_of(odd) ? odd.start + offset
                               : has_other_shape       ? other.start + offset
                                                       : odd.start + 1;
    Diagnostic warning = {.severity = Severity::Warning, .place = place, .message = "", .name = warning::roll};
    warning.message =
        (left_out.size() == trips.size()
             ? std::string("this loop cannot be rolled: ")
             : "this loop is rolled but for " + std::to_string(left_out.size()) + " of its trips: ") +
        number + (has_other_shape ? " differs from " : " is like ") + other_number +
        (has_other_shape ? "" : ", but too few like trips follow, or they use values that a loop cannot hand on");
    warning.notes.push_back({module_.places[place_at(differing)],
                             has_other_shape ? "they differ at this statement" : "the trip begins here"});
    diagnostics_.push_back(std::move(warning));
  }

  Module& module_;
  Function& function_;
  Control control_;
  Diagnostics& diagnostics_;
  Line line_{function_};
  const std::map<ValueId, Mark> marks_ = find_marks(function_, line_);
  std::uint32_t depth_ = 0;
  std::set<PlaceId> warned_;
};

}  // namespace

void roll_marked_loops(Module& module, Function& function, const PassOptions& options, Diagnostics& diagnostics) {
  if (llvm::none_of(function.values, [](const Value& value) { return is_roll_mark(value.opcode); })) return;
  simplify::repeat(
      {{"remove_trivial_arguments", simplify::remove_trivial_arguments}, {"merge_blocks", simplify::merge_blocks}},
      module, function, options);
  MarkedLoopRoller(module, function, options.control, diagnostics).run();
}

}  // namespace stagecraft::roll
