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
  std::vector<State> arrivals;  ///< Once it has been evaluated: only the base of its generalization.
  ir::BlockId block = ir::none;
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

  std::vector<State> run_trip(State state, Key trip) {
    machine_.context = key_of(instance_, trip);
    std::vector<State> states;
    states.push_back(std::move(state));
    RegionEnd end = run_region(machine_, &loop_, header_, std::move(states));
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
      std::ranges::move(run_trip(std::move(state), active().trips++), std::back_inserter(states));
    }
    return true;
  }

  /// False if a variant has turned out too narrow.
  bool run_variants() {
    by_key_.clear();
    waiting_.clear();
    bool is_right = true;
    for (const State& state : entering_) arrive(state);
    while (!waiting_.empty()) {
      Variant& variant = variants_[waiting_.extract(waiting_.begin()).value().second];
      if (variants_.size() > limits::loop_variants || (active().trips > 1 && is_over_budget())) {
        if (const std::optional<Time> time = merge_variants()) throw Retry{*time};
      }
      Generalization& general = machine_.decisions.headers[key_of(instance_, variant.key)];
      settle(machine_, general, header_, variant.arrivals);
      State state = general_state(machine_, general, variant.arrivals.front(), instance_);
      variant.block = state.block;
      for (State& arrival : variant.arrivals) jump_to(machine_, general, arrival, variant.block);
      variant.arrivals.resize(1);
      ++active().trips;
      for (State& repeating : run_trip(std::move(state), variant.key)) is_right &= arrive(std::move(repeating));
    }
    return is_right;
  }

  bool arrive(State state) {
    const Key key = distinction_of(machine_, state, header_);
    const auto [known, is_new] = by_key_.try_emplace(key, variants_.size());
    if (is_new) {
      waiting_.emplace(rank_of(machine_, state, header_), known->second);
      variants_.push_back({key, {}});
    }
    Variant& variant = variants_[known->second];
    if (variant.block == ir::none) {
      variant.arrivals.push_back(std::move(state));
      return true;
    }
    Generalization& general = machine_.decisions.headers[key_of(instance_, key)];
    if (!settle_late(machine_, general, header_, variant.arrivals.front(), state)) return false;
    jump_to(machine_, general, state, variant.block);
    return true;
  }

  std::optional<Time> merge_variants() {
    std::vector<const State*> states;
    for (const Variant& variant : variants_)
      if (!variant.arrivals.empty()) states.push_back(&variant.arrivals.front());
    return merge_most_varied(machine_, states, header_, active().start);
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

void run_loop(Machine& machine, const llvm::Loop& loop, std::vector<State> states, std::vector<Transfer>& next) {
  std::ranges::move(LoopRunner(machine, loop, states).run(), std::back_inserter(next));
}

}  // namespace stagecraft::by_value
