#include "passes/structure/regions.h"

#include <llvm/ADT/STLExtras.h>

namespace stagecraft::structure {
namespace {

/// In nodes and statements.
constexpr std::size_t heaviest_tail = 24;

std::vector<NodeId> split_clean_ups(Flow& flow, const Expressions& expressions) {
  if (llvm::none_of(expressions.function().values,
                    [](const ir::Value& each) { return each.opcode == Opcode::Destroy; }))
    return {};
  const graph::Graph graph = flow.graph();
  const graph::LoopForest forest(graph);
  llvm::DenseMap<std::uint32_t, NodeId> built_in;
  std::vector<NodeId> result;
  for (const NodeId node : graph::reverse_post_order(graph)) {
    std::size_t count = 0;
    for (const auto [i, statement] : llvm::enumerate(flow[node].statements)) {
      const ir::Value& value = expressions[statement.value];
      if (value.opcode != Opcode::Construct && value.opcode != Opcode::Destroy) continue;
      const ir::Value& object = expressions[value.operands[0]];
      if (object.opcode != Opcode::SlotAddress) continue;
      if (value.opcode == Opcode::Construct) built_in[object.index] = node;
      const LoopId loop = forest.loop_of(built_in.lookup(object.index));
      if (loop != none && !forest.contains(loop, node)) count = i + 1;
    }
    if (count == 0 || forest.is_header(node)) continue;
    flow.split(node, count);
    result.push_back(node);
  }
  return result;
}

}  // namespace

Regions::Regions(Flow& flow, const Expressions& expressions, Control control)
    : flow_(flow),
      expressions_(expressions),
      control_(control),
      clean_ups_(split_clean_ups(flow, expressions)),
      graph_(flow.graph()),
      follow_(forest_.loops().size(), none),
      is_left_at_top_by_return_(forest_.loops().size()),
      weight_(graph_.size()) {
  for (NodeId node = 0; node < graph_.size(); ++node) region_.push_back(forest_.loop_of(node));
  if (forest_.loops().empty()) return;
  for (const NodeId node : clean_ups_) {
    const LoopId loop = region_of_predecessors(node);
    if (loop == none) continue;
    // What a loop's own test leads to comes after the loop. The objects that die there are not its body's.
    const bool is_follow = is_tested_at_top(loop) && llvm::is_contained(flow[forest_[loop].header].next, node);
    if (!is_follow) region_[node] = loop;
  }
  weigh_nodes();
  if (control == Control::Sese) note_variables();
  choose_follows();
  absorb_tails();
}

LoopId Regions::outermost_without(LoopId loop, NodeId node) const {
  while (forest_[loop].parent != none && !holds(forest_[loop].parent, node)) loop = forest_[loop].parent;
  return loop;
}

bool Regions::is_tested_at_top(LoopId loop) const {
  const Node& header = flow_[forest_[loop].header];
  return !is_left_at_top_by_return_[loop] && header.statements.empty() && header.exit.kind == Kind::If &&
         holds(loop, header.next[0]) != holds(loop, header.next[1]);
}

/// The one region that all edges into a node come from, if the node is outside it.
LoopId Regions::region_of_predecessors(NodeId node) const {
  const auto predecessors = graph_.predecessors(node);
  if (predecessors.empty()) return none;
  const LoopId loop = region_[predecessors[0]];
  const bool is_one = llvm::all_of(predecessors, [&](NodeId from) { return region_[from] == loop; });
  return is_one && loop != none && !holds(loop, node) ? loop : none;
}

void Regions::weigh_nodes() {
  for (const graph::Loop& loop : forest_.loops())
    for (const NodeId node : llvm::concat<const NodeId>(llvm::ArrayRef(loop.header), loop.latches))
      weight_[node] = heaviest_tail;
  for (const NodeId node : llvm::reverse(dominators_.preorder())) {
    weight_[node] += 1 + flow_[node].statements.size();
    if (control_ == Control::Sese && flow_[node].exit.kind == Kind::Return) weight_[node] += heaviest_tail;
    // Inside a loop, the end of a region of a `try` would be the end of a trip.
    if (flow_[node].exit.kind == Kind::Scope) weight_[node] += heaviest_tail;
    if (node != 0) weight_[dominators_.parent(node)] += weight_[node];
  }
}

void Regions::note_variables() {
  std::vector<graph::Arc> writes;
  std::vector<graph::Arc> reads;
  for (const NodeId node : dominators_.preorder()) {
    const auto note_read = [&](ValueId variable) { reads.emplace_back(variable, node); };
    for (const ValueId variable : flow_[node].arriving) writes.emplace_back(variable, node);
    for_each_statement_of(flow_[node], [&](const Statement& statement) {
      if (statement.variable != none) writes.emplace_back(statement.variable, node);
      expressions_.for_each_variable(statement.value, note_read);
    });
  }
  writers_ = graph::Adjacency(expressions_.size(), writes);
  readers_ = graph::Adjacency(expressions_.size(), reads);
}

bool Regions::has_value_on_entry(ValueId variable, LoopId loop) const {
  const NodeId header = forest_[loop].header;
  if (expressions_[variable].opcode == Opcode::Parameter || llvm::is_contained(flow_[header].arriving, variable))
    return true;
  // The first and the latest writers before the loop are the likely ones.
  constexpr std::size_t most_tried = 32;
  const auto before = writers_[variable].take_front(
      llvm::partition_point(writers_[variable],
                            [&](NodeId node) { return dominators_.first(node) < dominators_.first(header); }) -
      writers_[variable].begin());
  const auto dominates = [&](NodeId node) { return dominators_.dominates(node, header); };
  return llvm::any_of(before.take_front(most_tried), dominates) ||
         llvm::any_of(before.take_back(most_tried), dominates);
}

void Regions::choose_follows() {
  const auto is_repeated = [&](NodeId node) { return flow_.is_short_return(node, expressions_); };
  std::vector<std::size_t> best(follow_.size());
  for (const NodeId from : dominators_.preorder()) {
    const LoopId loop = region_[from];
    if (loop == none || control_ == Control::Sese) continue;
    for (const NodeId to : graph_.successors(from)) {
      if (holds(loop, to)) continue;
      // A test at the bottom, or else what would least fit inside.
      std::size_t score = weight_[to] + (graph_.predecessors(to).size() > 1 ? heaviest_tail : 0);
      const auto& latches = forest_[loop].latches;
      if (latches.size() == 1 && latches[0] == from) score += heaviest_tail;
      if (is_repeated(to)) score = latches.size() == 1 && latches[0] == from ? heaviest_tail : 1;
      if (score <= best[loop]) continue;
      best[loop] = score;
      follow_[loop] = to;
    }
  }
  for (LoopId loop = 0; loop < follow_.size(); ++loop) {
    if (!is_tested_at_top(loop)) continue;
    const auto sides = graph_.successors(forest_[loop].header);
    const NodeId exit = sides[forest_.contains(loop, sides[0]) ? 1 : 0];
    const NodeId other = follow_[loop];
    is_left_at_top_by_return_[loop] = other != none && other != exit && best[loop] > heaviest_tail &&
                                      is_repeated(exit) && flow_[forest_[loop].header].advice == none;
    if (!is_left_at_top_by_return_[loop]) follow_[loop] = exit;
  }
}

/// With one exit, what a tail assigns is carried through the loop's test, so it must have a value from the start.
bool Regions::can_absorb(NodeId tail, LoopId loop) const {
  if (tail == follow_[loop] || weight_[tail] > heaviest_tail) return false;
  if (control_ != Control::Sese) return true;
  const LoopId outermost = outermost_without(loop, tail);
  for (std::uint32_t i = dominators_.first(tail); i <= dominators_.last(tail); ++i) {
    for (const Statement& statement : flow_[dominators_.preorder()[i]].statements) {
      if (statement.variable == none || readers_[statement.variable].empty()) continue;
      const auto readers = readers_[statement.variable];
      const bool is_local = dominators_.dominates(tail, readers.front()) && dominators_.dominates(tail, readers.back());
      if (!is_local && !has_value_on_entry(statement.variable, outermost)) return false;
    }
  }
  return true;
}

void Regions::absorb_tails() {
  for (const NodeId node : dominators_.reverse_post_order()) {
    const LoopId loop = region_of_predecessors(node);
    if (loop == none || !can_absorb(node, loop)) continue;
    for (std::uint32_t i = dominators_.first(node); i <= dominators_.last(node); ++i)
      region_[dominators_.preorder()[i]] = loop;
  }
  // A tail may have held the follow of a loop around it, or of its own.
  for (LoopId loop = 0; loop < follow_.size(); ++loop)
    if (follow_[loop] != none && holds(loop, follow_[loop])) follow_[loop] = none;
}

}  // namespace stagecraft::structure
