// A function that has left SSA, as a graph of statements. Control can be rerouted here at no risk to the data.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <vector>

#include "passes/graph/graph.h"
#include "passes/pipeline.h"
#include "passes/structure/body.h"

namespace stagecraft::structure {

using NodeId = graph::Node;

struct Node {
  Statements statements = {};  ///< Assignments.
  /// How the node ends. Goto: to its successor. If: to the first or second. Switch: to the one whose `cases` hold the
  /// value, else to the last. While: runs the first successor as its body, and goes on to the second, if any. Scope:
  /// runs off the end of a loop's body, or of a region of a `try`. Try: to its body or a handler; once it is collapsed,
  /// it holds those, and goes on to its successor, if any. Any other kind means what it means in a tree.
  Statement exit = {.kind = Kind::Unreachable};
  llvm::SmallVector<NodeId, 2> next = {};
  std::vector<std::vector<ValueId>> cases = {};
  std::vector<ValueId> arriving = {};  ///< Variables that every edge into it has given a value.
  std::uint32_t advice = none;         ///< A key of Body::advice.
};

/// Visits the statements, the exit, and what a collapsed `try` holds.
template <class Visit>
void for_each_statement_of(const Node& node, const Visit& visit) {
  for_each_statement(node.statements, visit);
  visit(node.exit);
  for_each_statement(node.exit.body, visit);
}

/// Node 0 is the start. A node that cannot be reached has no successors.
class Flow {
 public:
  /// A region of a `try` does not show all that reads its variables.
  enum class Extent : std::uint8_t { Function, Region };

  explicit Flow(Extent extent = Extent::Function) : extent_(extent) {}

  bool is_whole() const { return extent_ == Extent::Function; }
  std::size_t size() const { return nodes_.size(); }
  /// Adding a node invalidates the result.
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  graph::Graph graph() const;

  NodeId add(Node node);
  /// A node that runs the statements and goes on to `target`.
  NodeId add_step(Statements statements, NodeId target);
  /// A node that goes to `targets[i]` if a variable holds `labels[i]`, or else to the last target.
  NodeId add_dispatch(Expressions& expressions, ValueId variable, const std::vector<ValueId>& labels,
                      llvm::ArrayRef<NodeId> targets);
  /// Moves all but the first `count` statements, and the exit, to a new node that follows.
  NodeId split(NodeId id, std::size_t count);
  void empty_unreachable_nodes();

  /// Whether a node does so little but return that repeating it beats a flag.
  bool is_short_return(NodeId id, const Expressions& expressions) const;

 private:
  Extent extent_;
  std::vector<Node> nodes_;
};

/// Needs Body::variable_of. Rewrites the operations into trees over variables, and block arguments into assignments.
Flow build_flow(Body& body, const std::vector<bool>& is_inlined);

/// Turns each cycle with several ways in, and each nest too deep for a compiler, into one loop around a switch.
void make_reducible(Flow& flow, Body& body);

/// Needs a flow without cycles. Code that some paths must skip is guarded by a flag, and deep nests are made flat.
Statements nest_branches(Flow& flow, Expressions& expressions, Control control);

Statements lay_out_with_gotos(Flow& flow, Expressions& expressions);

/// All the steps from a flow to a tree. Each `try` in it must have been collapsed.
Statements lay_out(Flow& flow, Body& body, Control control);

}  // namespace stagecraft::structure
