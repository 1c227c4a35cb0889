#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>
#include <set>

#include "passes/graph/graph.h"
#include "passes/structure/inliner.h"

namespace stagecraft::structure {
namespace {

/// Disjoint half-open ranges of positions, as their ends by their starts.
using LiveRanges = std::map<std::uint32_t, std::uint32_t>;

bool overlaps(const LiveRanges& ranges, std::uint32_t start, std::uint32_t end) {
  const auto after = ranges.lower_bound(end);
  return after != ranges.begin() && std::prev(after)->second > start;
}

/// Statement k of the function, in reverse post-order, reads at position 2k and writes at 2k + 1.
class Coalescer {
 public:
  Coalescer(Expressions& expressions, const std::vector<bool>& is_inlined)
      : expressions_(expressions), function_(expressions.function()), is_inlined_(is_inlined) {
    std::iota(leader_.begin(), leader_.end(), 0);
  }

  /// The values in `own_counters` share no variable with an earlier one, so that their loops declare them.
  std::vector<ValueId> run(const std::set<ValueId>& own_counters) {
    number_statements();
    find_unwind_edges();
    for (const auto& [a, b] : llvm::concat<graph::Arc>(presets_, namesakes_, flows_))
      if (!own_counters.contains(a) || birth_[b] > birth_[a]) try_to_merge(a, b);
    std::vector<ValueId> variable_of(leader_.size(), none);
    for (ValueId id = 0; id < leader_.size(); ++id) {
      if (reads_[id].empty()) continue;
      const ValueId leader = leader_of(id);
      if (variable_of[leader] == none) {
        variable_of[leader] = expressions_[leader].opcode == Opcode::Parameter
                                  ? leader
                                  : expressions_.variable(expressions_[leader].type, expressions_.name(leader));
      }
      variable_of[id] = variable_of[leader];
    }
    return variable_of;
  }

 private:
  bool needs_variable(ValueId id) const {
    return expressions_[id].opcode == Opcode::Parameter || expressions_[id].opcode >= Opcode::BlockArgument;
  }

  bool is_copy(ValueId id) const {
    const ir::Value& value = expressions_[id];
    return value.opcode == Opcode::Convert && value.type == expressions_[value.operands[0]].type &&
           !is_inlined_[value.operands[0]];
  }

  std::uint32_t next_position(BlockId block) {
    block_at_.push_back(block);
    return 2 * (block_at_.size() - 1);
  }

  /// Notes what an expression reads, and which of that `target` is a new value of.
  void note_reads(ValueId id, std::uint32_t position, ValueId target, std::vector<graph::Arc>& reads) {
    if (is_inlined_[id]) {
      for (const ValueId operand : expressions_[id].operands) note_reads(operand, position, target, reads);
    } else if (needs_variable(id)) {
      reads.emplace_back(id, position);
      if (target != none && are_namesakes(id, target)) namesakes_.emplace_back(target, id);
    }
  }

  bool are_namesakes(ValueId a, ValueId b) const {
    return !expressions_.name(a).empty() && expressions_.name(a) == expressions_.name(b);
  }

  void number_statements() {
    std::vector<graph::Arc> reads;
    for (const BlockId id : graph::reverse_post_order(graph_)) {
      const ir::Block& block = function_.blocks[id];
      starts_[id] = next_position(id);
      for (const ValueId argument : block.arguments) birth_[argument] = starts_[id];
      for (const ValueId operation : block.operations) {
        if (is_inlined_[operation]) continue;
        const std::uint32_t position = next_position(id);
        birth_[operation] = position + 1;
        if (is_copy(operation) && needs_variable(expressions_[operation].operands[0]))
          flows_.emplace_back(operation, expressions_[operation].operands[0]);
        for (const ValueId operand : expressions_[operation].operands) note_reads(operand, position, operation, reads);
      }
      const std::uint32_t position = next_position(id);
      ends_[id] = position + 2;
      if (block.terminator.value != none) note_reads(block.terminator.value, position, none, reads);
      for (const ir::Edge& edge : block.terminator.edges) {
        for (const auto [receiver, passed] : llvm::zip(function_.blocks[edge.target].arguments, edge.arguments)) {
          note_reads(passed, position, receiver, reads);
          if (!is_inlined_[passed] && needs_variable(passed))
            (is_copy(passed) ? presets_ : flows_).emplace_back(receiver, passed);
        }
      }
    }
    // Later edges first: those of latches matter more than those that enter loops.
    std::reverse(flows_.begin(), flows_.end());
    reads_ = graph::Adjacency(leader_.size(), reads);
    steps_left_ = 1'000'000 + (64 * block_at_.size());
  }

  /// What a handler needs is alive throughout the body, although the graph has an edge only from the start.
  void find_unwind_edges() {
    if (!ir::has_try(expressions_.module(), function_)) return;
    const ir::TryRegions regions = ir::find_try_regions(expressions_.module(), function_);
    for (BlockId block = 0; block < graph_.size(); ++block) {
      for (ValueId region = regions.at_start[block]; region != none; region = regions.around[region])
        region_blocks_[region].push_back(block);
      if (expressions_.try_mark(function_.blocks[block].terminator.value) != ir::TryMark::Try) continue;
      const llvm::ArrayRef<BlockId> arms = graph_.successors(block);
      const ValueId body = function_.blocks[arms[0]].operations[0];
      region_blocks_[body].push_back(arms[0]);
      for (const BlockId handler : arms.drop_front()) body_of_handler_[handler] = body;
    }
  }

  /// Walks back from each read to the definition. Gives nothing once that has cost too much, which only costs copies.
  LiveRanges live_ranges(ValueId id) {
    const BlockId home = block_at_[birth_[id] / 2];
    std::vector<graph::Arc> ranges;
    std::vector<BlockId> pending;
    const auto live_until = [&](BlockId block, std::uint32_t end) {
      ranges.emplace_back(block == home ? birth_[id] : starts_[block], end);
      if (block != home && std::exchange(live_in_[block], id) != id) pending.push_back(block);
    };
    for (const std::uint32_t position : reads_[id]) live_until(block_at_[position / 2], position + 1);
    while (!pending.empty()) {
      const auto predecessors = graph_.predecessors(pending.back());
      llvm::ArrayRef<BlockId> throwers;
      if (const auto body = body_of_handler_.find(pending.back()); body != body_of_handler_.end())
        throwers = region_blocks_[body->second];
      pending.pop_back();
      if (steps_left_ < predecessors.size() + throwers.size()) return {};
      steps_left_ -= predecessors.size() + throwers.size();
      for (const BlockId from : llvm::concat<const BlockId>(predecessors, throwers)) live_until(from, ends_[from]);
    }
    llvm::sort(ranges);
    LiveRanges result;
    for (const auto& [start, end] : ranges) {
      if (!result.empty() && start <= result.rbegin()->second)
        result.rbegin()->second = std::max(result.rbegin()->second, end);
      else
        result.emplace_hint(result.end(), start, end);
    }
    return result;
  }

  ValueId leader_of(ValueId id) {
    while (leader_[id] != id) id = leader_[id] = leader_[leader_[id]];
    return id;
  }

  bool can_be_assigned(ValueId id) const {
    if (expressions_[id].opcode != Opcode::Parameter) return true;
    const ir::Parameter& parameter = function_.parameters[expressions_[id].index];
    return parameter.passing == ir::Passing::Value && (parameter.is_assignable || !function_.is_entry);
  }

  /// A class takes its name from its leader, so a parameter leads, or else a value with a name.
  int rank(ValueId id) const {
    if (expressions_[id].opcode == Opcode::Parameter) return 2;
    return expressions_.name(id).empty() ? 0 : 1;
  }

  void try_to_merge(ValueId a, ValueId b) {
    // A block argument that is only passed on has no use for a name of its own.
    const bool is_passed_on = expressions_[b].opcode == Opcode::BlockArgument && reads_[b].size() == 1;
    a = leader_of(a);
    b = leader_of(b);
    if (rank(a) < rank(b)) std::swap(a, b);
    if (a == b || expressions_[a].type != expressions_[b].type || !can_be_assigned(a) || rank(b) == 2) return;
    if (rank(b) == 1 && !are_namesakes(a, b) && !is_passed_on) return;
    for (const ValueId id : {a, b})
      if (!ranges_.contains(id)) ranges_[id] = live_ranges(id);
    LiveRanges* larger = &ranges_[a];
    LiveRanges* smaller = &ranges_[b];
    if (larger->size() < smaller->size()) std::swap(larger, smaller);
    if (smaller->empty() || smaller->size() > steps_left_) return;
    for (const auto& [start, end] : *smaller) {
      --steps_left_;
      if (overlaps(*larger, start, end)) return;
    }
    larger->merge(*smaller);
    ranges_[a] = LiveRanges(std::move(*larger));
    ranges_.erase(b);
    leader_[b] = a;
  }

  Expressions& expressions_;
  const ir::Function& function_;
  const std::vector<bool>& is_inlined_;
  const graph::Graph graph_{function_};

  std::vector<BlockId> block_at_;  ///< By half of a position.
  std::vector<std::uint32_t> starts_ = std::vector<std::uint32_t>(graph_.size());
  std::vector<std::uint32_t> ends_ = starts_;
  std::vector<ValueId> live_in_ = std::vector<ValueId>(graph_.size(), none);  ///< The last value found alive there.
  std::vector<std::uint32_t> birth_ = std::vector<std::uint32_t>(expressions_.size());
  graph::Adjacency reads_;  ///< Positions, by value.
  std::size_t steps_left_ = 0;

  llvm::DenseMap<BlockId, ValueId> body_of_handler_;
  llvm::DenseMap<ValueId, std::vector<BlockId>> region_blocks_;

  std::vector<graph::Arc> presets_, namesakes_, flows_;
  std::vector<ValueId> leader_ = std::vector<ValueId>(expressions_.size());
  llvm::DenseMap<ValueId, LiveRanges> ranges_;
};

}  // namespace

void assign_variables(Body& body, const std::vector<bool>& is_inlined) {
  std::set<ValueId> parallel_counters;
  for (const auto& [header, advice] : body.advice)
    if (advice.parallel) parallel_counters.insert(advice.parallel->counter);
  body.variable_of = Coalescer(body.expressions, is_inlined).run(parallel_counters);
  for (auto& [header, advice] : body.advice) {
    if (!advice.parallel) continue;
    advice.parallel->counter = body.variable_of[advice.parallel->counter];
    for (ir::Reduction& reduction : advice.parallel->reductions)
      reduction.accumulator = body.variable_of[reduction.accumulator];
    std::erase_if(advice.parallel->reductions, [](const ir::Reduction& each) { return each.accumulator == none; });
  }
}

}  // namespace stagecraft::structure
