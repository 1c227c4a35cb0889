#include "passes/structure/flow.h"

#include <llvm/ADT/STLExtras.h>

namespace stagecraft::structure {

bool falls_through(const Statements& statements) {
  if (statements.empty()) return true;
  const Statement& last = statements.back();
  switch (last.kind) {
    case Kind::If:
      return falls_through(last.body) || falls_through(last.otherwise);
    case Kind::Switch:
      return last.body.empty() || !last.body.back().labels.empty() ||
             llvm::any_of(last.body, [](const Statement& each) { return falls_through(each.body); });
    case Kind::Scope:
      return falls_through(last.body);
    default:
      return last.kind == Kind::Assign || last.kind == Kind::Label || last.is_loop();
  }
}

graph::Graph Flow::graph() const {
  std::vector<graph::Arc> arcs;
  for (NodeId id = 0; id < size(); ++id)
    for (const NodeId target : nodes_[id].next) arcs.emplace_back(id, target);
  return {size(), std::move(arcs)};
}

NodeId Flow::add(Node node) {
  nodes_.push_back(std::move(node));
  return size() - 1;
}

NodeId Flow::add_step(Statements statements, NodeId target) {
  return add({std::move(statements), {.kind = Kind::Goto}, {target}});
}

NodeId Flow::add_dispatch(Expressions& expressions, ValueId variable, const std::vector<ValueId>& labels,
                          llvm::ArrayRef<NodeId> targets) {
  Node node{.exit = {.kind = Kind::Switch, .value = variable}, .next = llvm::SmallVector<NodeId, 2>(targets)};
  if (targets.size() == 1)
    node.exit = {.kind = Kind::Goto};
  else if (targets.size() == 2)
    node.exit = {.kind = Kind::If, .value = expressions.equal(variable, labels[0])};
  else
    for (std::size_t i = 0; i + 1 < targets.size(); ++i) node.cases.push_back({labels[i]});
  return add(std::move(node));
}

NodeId Flow::split(NodeId id, std::size_t count) {
  Node rest = std::move(nodes_[id]);
  const auto middle = rest.statements.begin() + static_cast<std::ptrdiff_t>(count);
  nodes_[id] = {.statements = Statements(rest.statements.begin(), middle),
                .exit = {.kind = Kind::Goto},
                .next = {static_cast<NodeId>(size())},
                .arriving = std::exchange(rest.arriving, {}),
                .advice = std::exchange(rest.advice, none)};
  rest.statements.erase(rest.statements.begin(), middle);
  return add(std::move(rest));
}

void Flow::empty_unreachable_nodes() {
  const graph::DepthFirstTree search = graph::depth_first_tree(graph());
  for (NodeId id = 0; id < size(); ++id)
    if (!search.is_reachable(id)) nodes_[id] = {};
}

bool Flow::is_short_return(NodeId id, const Expressions& expressions) const {
  constexpr std::size_t most_statements = 8;
  constexpr std::size_t largest_result = 5;
  const Node& node = nodes_[id];
  const auto hands_over = [&](const Statement& statement) {
    const ir::Value& value = expressions[statement.value];
    return value.opcode == Opcode::Destroy || (value.opcode == Opcode::Construct && node.exit.value != none &&
                                               expressions.are_same(value.operands[0], node.exit.value));
  };
  return node.next.empty() && node.exit.kind >= Kind::Return && node.statements.size() <= most_statements &&
         llvm::all_of(node.statements, hands_over) && expressions.tree_size(node.exit.value) <= largest_result;
}

}  // namespace stagecraft::structure
