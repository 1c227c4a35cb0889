#include <llvm/ADT/STLExtras.h>

#include "passes/graph/loops.h"
#include "passes/structure/flow.h"

namespace stagecraft::structure {
namespace {

using graph::LoopId;

/// Compilers limit the nesting of braces: Clang to 256.
constexpr std::uint32_t deepest_loop = 64;

/// A region is a loop that is given up, with all inside it. Its states are the nodes that the switch goes to: the
/// headers of the loops that are given up, and the nodes that more than one state, or the outside, leads to.
class Dispatchers {
 public:
  Dispatchers(Flow& flow, Body& body) : flow_(flow), body_(body) {}

  void run() {
    choose_regions();
    if (llvm::none_of(is_given_up_, [](bool each) { return each; })) return;
    std::map<LoopId, std::vector<NodeId>> states;
    for (const NodeId node : graph::reverse_post_order(graph_)) {
      if (region_of(node) == none) continue;
      owner_[node] = find_owner(node);
      if (owner_[node] == node) states[region_of(node)].push_back(node);
    }
    for (const auto& [region, nodes] : states) add_dispatcher(nodes);
    for (const graph::Arc& arc : redirected_sources()) {
      NodeId& target = flow_[arc.first].next[arc.second];
      const auto [set_state, dispatcher] = entry_[target];
      const NodeId step = flow_.size();
      target = step;
      flow_.add_step({set_state}, dispatcher);
    }
  }

 private:
  void choose_regions() {
    for (LoopId loop = is_given_up_.size(); loop-- > 0;) {
      is_given_up_[loop] = !forest_[loop].is_reducible || forest_[loop].depth > deepest_loop || is_given_up_[loop];
      const LoopId parent = forest_[loop].parent;
      if (!is_given_up_[loop] || parent == none || forest_[loop].depth == deepest_loop + 1) continue;
      // An automaton's first states form a loop around the rest, and read best as more cases of the same switch.
      const bool is_most = 4 * forest_.nodes(loop).size() >= 3 * forest_.nodes(parent).size();
      if (is_most && flow_[forest_[parent].header].advice == none) is_given_up_[parent] = true;
    }
    for (LoopId loop = 0; loop < region_.size(); ++loop) {
      const LoopId parent = forest_[loop].parent;
      region_[loop] = parent == none ? none : region_[parent];
      if (region_[loop] == none && is_given_up_[loop]) region_[loop] = loop;
    }
    for (LoopId loop = region_.size(); loop-- > 0;)
      if (is_given_up_[loop] && region_[loop] != loop) is_given_up_[forest_[loop].parent] = true;
  }

  LoopId region_of(NodeId node) const { return forest_.loop_of(node) == none ? none : region_[forest_.loop_of(node)]; }

  bool is_kept_back_edge(NodeId from, NodeId to) const {
    return forest_.is_header(to) && !is_given_up_[forest_.loop_of(to)] && forest_.contains(forest_.loop_of(to), from);
  }

  NodeId find_owner(NodeId node) const {
    if (forest_.is_header(node) && is_given_up_[forest_.loop_of(node)]) return node;
    NodeId owner = none;
    for (const NodeId from : graph_.predecessors(node)) {
      if (is_kept_back_edge(from, node)) continue;
      if (region_of(from) != region_of(node) || (owner != none && owner != owner_[from])) return node;
      owner = owner_[from];
    }
    return owner;
  }

  void add_dispatcher(const std::vector<NodeId>& states) {
    Expressions& expressions = body_.expressions;
    const ValueId variable = expressions.variable(ir::builtin::Int, "state");
    std::vector<ValueId> labels;
    labels.reserve(states.size());
    for (std::size_t i = 0; i < states.size(); ++i) labels.push_back(expressions.integer(ir::builtin::Int, i));
    const NodeId dispatcher = flow_.add_dispatch(expressions, variable, labels, states);
    flow_[dispatcher].arriving = {variable};
    flow_[dispatcher].advice = body_.advice.empty() ? 0 : body_.advice.rbegin()->first + 1;
    body_.advice[flow_[dispatcher].advice].is_dispatcher = true;
    for (const auto [state, label] : llvm::zip(states, labels))
      entry_[state] = {assignment(variable, label), dispatcher};
  }

  /// Each as a node and the number of its edge.
  std::vector<graph::Arc> redirected_sources() const {
    std::vector<graph::Arc> result;
    for (NodeId from = 0; from < graph_.size(); ++from)
      for (const auto [i, to] : llvm::enumerate(graph_.successors(from)))
        if (owner_[to] == to && !is_kept_back_edge(from, to)) result.emplace_back(from, i);
    return result;
  }

  Flow& flow_;
  Body& body_;
  const graph::Graph graph_ = flow_.graph();
  const graph::LoopForest forest_{graph_};
  std::vector<bool> is_given_up_ = std::vector<bool>(forest_.loops().size());
  std::vector<LoopId> region_ = std::vector<LoopId>(forest_.loops().size());
  std::vector<NodeId> owner_ = std::vector<NodeId>(graph_.size(), none);  ///< The state whose case holds each node.
  std::map<NodeId, std::pair<Statement, NodeId>> entry_;  ///< For each state: what to assign, and the dispatcher.
};

}  // namespace

void make_reducible(Flow& flow, Body& body) { Dispatchers(flow, body).run(); }

}  // namespace stagecraft::structure
