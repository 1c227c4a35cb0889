#include <llvm/ADT/STLExtras.h>

#include "passes/structure/flow.h"

namespace stagecraft::structure {
namespace {

/// Writes the nodes in reverse post-order, each run of them after a label in braces of its own, so that no jump passes
/// a declaration.
class GotoWriter {
 public:
  GotoWriter(Flow& flow, Expressions& expressions) : flow_(flow), expressions_(expressions) {}

  Statements run() {
    std::vector<NodeId> order = graph::reverse_post_order(graph_);
    std::erase_if(order, [&](NodeId node) { return is_written_at_its_edge(node); });
    std::vector<Statements> texts(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
      write_node(order[i], i + 1 < order.size() ? order[i + 1] : none, texts[i]);

    std::vector<std::uint32_t> labels(graph_.size());
    std::uint32_t count = 0;
    Statements result;
    for (const auto [node, text] : llvm::zip(order, texts)) {
      if (is_target_[node]) result.push_back({.kind = Kind::Label, .index = labels[node] = ++count});
      if (is_target_[node] || node == 0) result.push_back({.kind = Kind::Scope});
      std::ranges::move(text, std::back_inserter(result.back().body));
    }
    for_each_statement(result, [&](Statement& each) {
      if (each.kind == Kind::Goto) each.index = labels[each.index];
    });
    if (count == 0) return std::move(result[0].body);
    // No jump passes what comes before the first branch.
    Statements& first = result[0].body;
    const auto branch = llvm::find_if(first, [](const Statement& each) { return each.kind != Kind::Assign; });
    Statements opening(first.begin(), branch);
    first.erase(first.begin(), branch);
    std::ranges::move(result.begin() + (first.empty() ? 1 : 0), result.end(), std::back_inserter(opening));
    return opening;
  }

 private:
  /// A bare return, or a few assignments that only one side of a branch leads to, before a jump or a return.
  bool is_written_at_its_edge(NodeId node) const {
    const auto predecessors = graph_.predecessors(node);
    if (node != 0 && flow_[node].statements.empty() && flow_.is_short_return(node, expressions_)) return true;
    return predecessors.size() == 1 && graph_.successors(predecessors[0]).size() > 1 &&
           graph_.successors(node).size() <= 1 && flow_[node].statements.size() <= 4;
  }

  void write_edge(NodeId target, NodeId following, Statements& out) {
    if (is_written_at_its_edge(target)) return write_node(target, following, out);
    if (target == following) return;
    is_target_[target] = true;
    out.push_back({.kind = Kind::Goto, .index = target});
  }

  void write_node(NodeId id, NodeId following, Statements& out) {
    Node& node = flow_[id];
    llvm::append_range(out, node.statements);
    Statement exit = node.exit;
    if (exit.kind == Kind::Goto) return write_edge(node.next[0], following, out);
    if (exit.kind == Kind::If && node.next[0] == following) {
      std::swap(node.next[0], node.next[1]);
      exit.value = expressions_.negation(exit.value);
    }
    if (exit.kind == Kind::If) write_edge(node.next[0], none, exit.body);
    for (const auto [target, labels] : llvm::zip(node.next, node.cases)) {
      exit.body.push_back({.kind = Kind::Case, .labels = labels});
      write_edge(target, none, exit.body.back().body);
    }
    out.push_back(std::move(exit));
    if (!node.next.empty()) write_edge(node.next.back(), following, out);
  }

  Flow& flow_;
  Expressions& expressions_;
  const graph::Graph graph_ = flow_.graph();
  std::vector<bool> is_target_ = std::vector<bool>(graph_.size());
};

}  // namespace

Statements lay_out_with_gotos(Flow& flow, Expressions& expressions) { return GotoWriter(flow, expressions).run(); }

}  // namespace stagecraft::structure
