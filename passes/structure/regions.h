// Loops as regions with one entry and one exit.
#pragma once

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"
#include "passes/structure/flow.h"

namespace stagecraft::structure {

using graph::LoopId;

/// Where the nodes of a reducible flow will stand. A loop's region is the loop itself, and the short tails that only
/// its early exits lead to.
class Regions {
 public:
  /// Splits some nodes, so that the objects of a loop's body die inside it.
  Regions(Flow& flow, const Expressions& expressions, Control control);

  const graph::Graph& graph() const { return graph_; }
  const graph::DominatorTree& dominators() const { return dominators_; }
  const graph::LoopForest& forest() const { return forest_; }

  /// The innermost region, or `none`.
  LoopId region_of(NodeId node) const { return region_[node]; }
  bool holds(LoopId loop, NodeId node) const { return encloses(loop, region_[node]); }
  bool encloses(LoopId outer, LoopId inner) const {
    return inner != none && forest_.contains(outer, forest_[inner].header);
  }
  /// The outermost region, of `loop` and those around it, that does not hold a node.
  LoopId outermost_without(LoopId loop, NodeId node) const;

  /// Whether the header does nothing but decide between the body and the follow.
  bool is_tested_at_top(LoopId loop) const;
  /// The node that comes after a loop unless a flag says otherwise, or `none`.
  NodeId follow(LoopId loop) const { return follow_[loop]; }
  /// Whether a variable has a value whenever a loop is entered.
  bool has_value_on_entry(ValueId variable, LoopId loop) const;

 private:
  void weigh_nodes();
  void note_variables();
  void choose_follows();
  void absorb_tails();
  bool can_absorb(NodeId tail, LoopId loop) const;
  LoopId region_of_predecessors(NodeId node) const;

  const Flow& flow_;
  const Expressions& expressions_;
  Control control_;
  std::vector<NodeId> clean_ups_;  ///< Exits that destroy the objects of the loop that they leave.
  graph::Graph graph_;
  graph::DominatorTree dominators_{graph_};
  graph::LoopForest forest_{graph_};
  std::vector<LoopId> region_;
  std::vector<NodeId> follow_;
  std::vector<bool> is_left_at_top_by_return_;  ///< So that a `break` is free for another exit.
  std::vector<std::size_t> weight_;             ///< Of all that a node dominates.
  graph::Adjacency writers_, readers_;          ///< Nodes, by variable, in the dominator tree's preorder.
};

/// Where a value that is first computed inside a loop is needed after it, runs the first trip as far as that value
/// before the loop, so that the loop never carries an undefined one. The flow grows by a bounded factor.
void peel_first_trips(Flow& flow, Body& body);

/// Replaces each loop by one While node with one successor. Exits that go elsewhere set a flag, which is tested after
/// the loop, and with Control::Sese at its top too. No cycle is left.
void collapse_loops(Flow& flow, Expressions& expressions, Control control);

}  // namespace stagecraft::structure
