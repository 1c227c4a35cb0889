#include "passes/roll/line.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "passes/graph/dominators.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

/// By BlockId: whether the first roll mark on some way down the dominator tree from the block's start begins a trip.
std::vector<bool> blocks_before_a_trip(const Function& function, const graph::DominatorTree& dominators) {
  std::vector<bool> result(function.blocks.size());
  for (const BlockId block : llvm::reverse(dominators.preorder())) {
    for (const ValueId id : llvm::reverse(function.blocks[block].operations))
      if (is_roll_mark(function.values[id].opcode)) result[block] = function.values[id].opcode == Opcode::RollTrip;
    if (block != 0 && result[block]) result[dominators.parent(block)] = true;
  }
  return result;
}

/// A topological order, in which a block that leads on to the next trip waits for all others that are ready.
std::vector<BlockId> trip_order(const Function& function) {
  const graph::Graph graph(function);
  const graph::DominatorTree dominators(graph);
  const std::vector<bool> leads_on = blocks_before_a_trip(function, dominators);
  std::vector<std::uint32_t> rank(graph.size());
  std::vector<std::uint32_t> edges_left(graph.size());
  for (const auto [position, block] : llvm::enumerate(dominators.reverse_post_order()))
    rank[block] = static_cast<std::uint32_t>(position);
  for (const auto& [from, to] : graph.arcs()) edges_left[to] += rank[from] < rank[to] ? 1 : 0;

  std::vector<BlockId> order, ready = {0}, waiting;
  // The last trip leads to no other, so its blocks wait as those of the trip before it did.
  std::vector<bool> waits, waited;
  // Where the side exits of several trips meet comes after all of the last trip.
  std::vector<std::uint32_t> first_trip_into(graph.size(), none);
  std::uint32_t trip = 0;
  std::size_t waiting_before_trip = 0;
  while (!ready.empty() || !waiting.empty()) {
    std::vector<BlockId>& source = ready.empty() ? waiting : ready;
    const BlockId block = order.emplace_back(source.back());
    source.pop_back();
    const auto is_trip = [&](ValueId id) { return function.values[id].opcode == Opcode::RollTrip; };
    if (llvm::any_of(function.blocks[block].operations, is_trip)) {
      ++trip;
      waiting_before_trip = waiting.size();
      waited = std::exchange(waits, {});
      if (llvm::any_of(dominators.children(block), [&](BlockId child) { return leads_on[child]; })) waited.clear();
    }
    for (const BlockId next : llvm::reverse(graph.successors(block))) {
      first_trip_into[next] = std::min(first_trip_into[next], trip);
      if (rank[next] <= rank[block] || --edges_left[next] != 0) continue;
      if (first_trip_into[next] != trip && waiting.size() > waiting_before_trip) {
        waiting.insert(waiting.begin() + static_cast<std::ptrdiff_t>(waiting_before_trip), next);
        continue;
      }
      waits.push_back(leads_on[next] || (waits.size() < waited.size() && waited[waits.size()]));
      (waits.back() ? waiting : ready).push_back(next);
    }
  }
  return order;
}

}  // namespace

Line::Line(const Function& function) {
  const std::vector<BlockId> order = trip_order(function);
  for (const auto [position, number] : llvm::enumerate(order)) {
    const Block& block = function.blocks[number];
    for (const ValueId id : block.operations) steps.push_back({id});
    steps.push_back(add_turn({block.terminator, position + 1 < order.size() ? order[position + 1] : none}));
  }
}

Step Line::add_turn(Turn turn) {
  turns.push_back(std::move(turn));
  return {static_cast<std::uint32_t>(turns.size() - 1), true};
}

void Line::resolve(Function& function, Replacements& replacements) {
  const auto resolve_use = [&](ValueId& used) { used = replacements.resolve(used); };
  for (const Step step : steps) {
    if (step.is_turn)
      for_each_terminator_use(turns[step.id].exit, resolve_use);
    else
      llvm::for_each(function.values[step.id].operands, resolve_use);
  }
}

void Line::write_to(Function& function) const {
  for (Block& block : function.blocks) block.operations.clear();
  BlockId current = 0;
  for (const Step step : steps) {
    if (step.is_turn)
      function.blocks[std::exchange(current, turns[step.id].next)].terminator = turns[step.id].exit;
    else
      function.blocks[current].operations.push_back(step.id);
  }
  remove_unreachable_blocks(function);
}

LineIndex::LineIndex(const Module& module, const Function& function, const Line& line)
    : module(module),
      function(function),
      line(line),
      first_use{0},
      first_definition{0},
      definition_number(function.values.size(), none),
      last_use(function.values.size()),
      entrances(function.blocks.size()),
      hashes_{0},
      powers_{1} {
  constexpr std::uint64_t radix = 0x9E3779B97F4A7C15;
  for (Position at = 0; at < line.steps.size(); ++at) {
    std::uint64_t shape = 1;
    const auto mix = [&](std::uint64_t part) { shape = (shape ^ (shape >> 29) ^ part) * radix; };
    const auto use = [&](ValueId id) {
      uses.push_back(id);
      last_use[id] = at;
      const Value& value = function.values[id];
      mix(value.type);
      if (value.opcode == Opcode::Parameter && is_pointer(module.types, value.type)) mix(id);
    };
    const auto define = [&](ValueId id) {
      definition_number[id] = static_cast<std::uint32_t>(definitions.size());
      definitions.push_back(id);
      mix(function.values[id].type);
    };
    if (const Value* operation = operation_at(at)) {
      mix(static_cast<std::uint64_t>(operation->opcode));
      mix(operation->index);
      llvm::for_each(operation->operands, use);
      define(line.steps[at].id);
    } else {
      const Turn& turn = turn_at(at);
      mix(static_cast<std::uint64_t>(turn.exit.kind));
      for_each_terminator_use(turn.exit, use);
      for (const Edge& edge : turn.exit.edges) {
        entrances[edge.target].first_edge = std::min(entrances[edge.target].first_edge, at);
        entrances[edge.target].last_edge = at;
      }
      if (turn.next != none) {
        entrances[turn.next].at = at;
        llvm::for_each(function.blocks[turn.next].arguments, define);
      }
    }
    turns_before.push_back(turns_before.back() + (line.steps[at].is_turn ? 1 : 0));
    first_use.push_back(static_cast<std::uint32_t>(uses.size()));
    first_definition.push_back(static_cast<std::uint32_t>(definitions.size()));
    hashes_.push_back(hashes_.back() * radix + (shape ^ (shape >> 32)));
    powers_.push_back(powers_.back() * radix);
  }
}

bool LineIndex::begins_statement(Position at) const {
  const Value* before = at == 0 ? nullptr : operation_at(at - 1);
  return !before || before->name != 0 || has_effect(module, function, *before);
}

}  // namespace stagecraft::roll
