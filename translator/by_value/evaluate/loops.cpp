// Loops. One without run-time branches is simply run, trip after trip. Any other gets a *variant* of its body for each
// distinction among the states at its header, and is evaluated again until each variant covers all that comes to it.
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// What an evaluation of a loop adds, and going back takes away.
class Checkpoint {
 public:
  Checkpoint(Machine& machine, const std::vector<State>& states)
      : machine_(machine),
        progress_(machine.progress),
        written_(machine.writer.written),
        returned_(machine.activation->returned.size()),
        long_jumps_(machine.activation->long_jumps.size()) {
    for (const State& state : states) lengths_.emplace_back(state.block, blocks()[state.block].operations.size());
  }

  /// The blocks that were added are no longer reached.
  void restore() const {
    machine_.progress = progress_;
    machine_.writer.written = written_;
    machine_.activation->returned.resize(returned_);
    machine_.activation->long_jumps.resize(long_jumps_);
    for (const auto& [block, length] : lengths_) blocks()[block].operations.resize(length);
  }

  std::size_t operations_since() const { return machine_.writer.written.operations - written_.operations; }

 private:
  std::vector<ir::Block>& blocks() const { return machine_.writer.builder.function().blocks; }

  Machine& machine_;
  Progress progress_;
  Written written_;
  std::size_t returned_;
  std::size_t long_jumps_;
  llvm::SmallVector<std::pair<ir::BlockId, std::size_t>, 2> lengths_;
};

struct Variant {
  Key key;
  unsigned start;               ///< The header, or a shared block.
  std::vector<State> arrivals;  ///< Once it has been evaluated: only the base of its generalization.
  ir::BlockId block = ir::none;
  TestedRanges tested = {};  ///< Of the entry's parameters.
};

class LoopRunner {
 public:
  LoopRunner(Machine& machine, const llvm::Loop& loop, const std::vector<State>& entering)
      : machine_(machine),
        loop_(loop),
        header_(machine.activation->routine.block_numbers.lookup(loop.getHeader())),
        instance_(key_of(machine.context, &loop)),
        site_(key_of(machine.activation->path, &loop)),
        entering_(entering),
        checkpoint_(machine, entering) {}

  std::vector<Transfer> run() {
    const Time first_start = machine_.tick();
    const llvm::SaveAndRestore context(machine_.context);
    for (;; checkpoint_.restore()) {
      const bool is_simple = !machine_.decisions.branching_loops.contains(instance_);
      machine_.loops.push_back({instance_, site_, machine_.tick(), is_simple});
      active().operations_before = machine_.writer.written.operations;
      const auto leave = llvm::make_scope_exit([&] { machine_.loops.pop_back(); });
      leaving_.clear();
      variants_.clear();
      try {
        if (is_simple ? run_trips() : run_variants()) return std::move(leaving_);
      } catch (const Retry& retry) {
        if (retry.time < first_start) throw;
      } catch (const Obstacle& obstacle) {
        // Trips that the first stage has counted out may be ones that never run.
        const std::optional<Time> time = obstacle.is_out_of_bounds ? merge_variants() : std::nullopt;
        if (!time) throw;
        if (*time < first_start) throw Retry{*time};
      }
    }
  }

 private:
  ActiveLoop& active() const { return machine_.loops.back(); }

  /// A loop gains by unrolling if its trips go on finding new known data, or if they are few and have found any.
  bool is_over_budget() const {
    constexpr std::size_t few_trips = 5;
    const bool gains =
        active().trips <= few_trips ? active().fresh_reads != 0 : 2 * active().fresh_reads >= active().trips;
    return checkpoint_.operations_since() > (gains ? limits::gaining_loop : limits::idle_loop);
  }

  bool is_pinned(const State& state) const {
    const std::vector<unsigned>& live = machine_.activation->routine.blocks[header_].live;
    return llvm::any_of(live, [&](unsigned index) {
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(machine_.activation->routine.registers[index].value);
      return phi != nullptr && phi->getParent() == loop_.getHeader() && state.registers[index].is_pinned;
    });
  }

  std::vector<Transfer> run_trip(unsigned start, State state, Key trip) {
    machine_.context = key_of(instance_, trip);
    std::vector<State> states;
    states.push_back(std::move(state));
    RegionEnd end = run_region(machine_, &loop_, start, std::move(states));
    std::ranges::move(end.leaving, std::back_inserter(leaving_));
    return std::move(end.repeating);
  }

  bool run_trips() {
    for (std::vector<State> states = meet(machine_, header_, entering_); !states.empty();) {
      State state = std::move(states.back());
      states.pop_back();
      if (active().trips > 1 && is_over_budget() && !is_pinned(state)) {
        machine_.decisions.branching_loops.insert(instance_);
        machine_.decisions.long_loops.insert(site_);
        return false;
      }
      for (Transfer& repeating : run_trip(header_, std::move(state), active().trips++))
        states.push_back(std::move(repeating.state));
    }
    return true;
  }

  /// False if a variant has turned out too narrow.
  bool run_variants() {
    by_key_.clear();
    waiting_.clear();
    bool is_right = true;
    std::size_t early_reads = 0;
    std::size_t last_trips = 0;
    for (const State& state : entering_) arrive(header_, state);
    while (!waiting_.empty()) {
      Variant& variant = variants_[waiting_.extract(waiting_.begin()).value().second];
      if (variants_.size() > limits::loop_variants || (active().trips > 1 && is_over_budget())) {
        if (const std::optional<Time> time = merge_variants()) throw Retry{*time};
      }
      State state = begin_variant(variant);
      ++active().trips;
      const std::size_t left = leaving_.size();
      for (Transfer& repeating : run_trip(variant.start, std::move(state), variant.key))
        is_right &= arrive(repeating.block, std::move(repeating.state));
      last_trips += leaving_.size() != left ? 1 : 0;
      if (active().trips <= 2) early_reads = active().fresh_reads;
    }
    // Run-time data ends it, as with the digits of a number, and its counter has found no known data.
    constexpr std::size_t few_last_trips = 6;
    constexpr std::size_t short_trip = 40;
    if (last_trips > few_last_trips && active().fresh_reads == early_reads &&
        checkpoint_.operations_since() <= short_trip * active().trips)
      if (const std::optional<Time> time = merge_counters(machine_, bases(), header_, active().start))
        throw Retry{*time};
    return is_right;
  }

  State begin_variant(Variant& variant) {
    Generalization& general = machine_.decisions.headers[key_of(instance_, variant.key)];
    settle(machine_, general, variant.start, variant.arrivals);
    State state = general_state(machine_, general, variant.arrivals.front(), instance_);
    if (!general.drops_tested_ranges) variant.tested = common_ranges(variant.arrivals);
    std::erase_if(variant.tested, [&](const auto& each) {
      return machine_.writer[each.first].opcode != Opcode::Parameter ||
             !machine_.writer.is(each.first, ir::TypeKind::Pointer);
    });
    state.tested_ranges = variant.tested;
    variant.block = state.block;
    for (State& arrival : variant.arrivals) jump_to(machine_, general, arrival, variant.block);
    variant.arrivals.resize(1);
    return state;
  }

  bool arrive(unsigned start, State state) {
    const Key key = key_of(start, distinction_of(machine_, state, start));
    const auto [known, is_new] = by_key_.try_emplace(key, variants_.size());
    if (is_new) {
      waiting_.emplace(rank_of(machine_, state, start), known->second);
      variants_.push_back({key, start, {}});
    }
    Variant& variant = variants_[known->second];
    if (variant.block == ir::none) {
      variant.arrivals.push_back(std::move(state));
      return true;
    }
    Generalization& general = machine_.decisions.headers[key_of(instance_, key)];
    const bool is_untested = !has_shown(state, variant.tested);
    general.drops_tested_ranges |= is_untested;
    if (!settle_late(machine_, general, start, variant.arrivals.front(), state) || is_untested) return false;
    jump_to(machine_, general, state, variant.block);
    return true;
  }

  std::optional<Time> merge_variants() { return merge_most_varied(machine_, bases(), header_, active().start); }

  std::vector<const State*> bases() const {
    std::vector<const State*> states;
    for (const Variant& variant : variants_)
      if (!variant.arrivals.empty() && variant.start == header_) states.push_back(&variant.arrivals.front());
    return states;
  }

  Machine& machine_;
  const llvm::Loop& loop_;
  unsigned header_;
  Key instance_;
  Key site_;
  const std::vector<State>& entering_;
  Checkpoint checkpoint_;
  std::vector<Transfer> leaving_;
  std::deque<Variant> variants_;
  std::map<Key, std::size_t> by_key_;
  std::set<std::pair<std::int64_t, std::size_t>> waiting_;  ///< The rank and number of each that is not evaluated yet.
};

}  // namespace

void note_meeting(Machine& machine, const RoutineBlock& block, Key distinction) {
  constexpr unsigned few_meetings = 2;
  if (block.loop == nullptr || block.loop->getHeader() == block.code || machine.loops.empty()) return;
  ActiveLoop& loop = machine.loops.back();
  if (!loop.is_unrolling && ++loop.meetings[{&block, distinction}] > few_meetings &&
      machine.writer.written.operations > loop.operations_before + limits::unshared_loop &&
      machine.decisions.shared_blocks.insert(&block).second)
    throw Retry{loop.start};
}

void run_loop(Machine& machine, const llvm::Loop& loop, std::vector<State> states, std::vector<Transfer>& next) {
  std::ranges::move(LoopRunner(machine, loop, states).run(), std::back_inserter(next));
}

}  // namespace stagecraft::by_value
