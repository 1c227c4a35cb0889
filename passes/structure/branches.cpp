// Lays out a flow without cycles along its dominator tree. A node that one edge leads to goes inside the branch that it
// hangs from. A node where paths meet comes after that branch, and is guarded by a flag if some path must skip it.
#include <llvm/ADT/STLExtras.h>

#include "passes/graph/dominators.h"
#include "passes/structure/flow.h"

namespace stagecraft::structure {
namespace {

// Heights measure nesting. An `else if` costs little, since it opens no brace.
constexpr std::uint32_t level_height = 8;
constexpr std::uint32_t greatest_height = 12 * level_height;
constexpr std::uint32_t low_height = 2 * level_height;

constexpr std::uint32_t end_of_body = none;

/// What the layout needs to know of each node, with all that it dominates.
struct Subtree {
  std::uint32_t first = 0, size = 1;  ///< Positions in the text, where sides come before the nodes where they meet.
  std::uint32_t reach = 0;            ///< The furthest position that it jumps to.
  std::uint32_t height = 0;
  std::size_t weight = 0;
  bool has_guard = false;
  bool is_guarded = false;  ///< Whether some path to what follows must skip it.
  bool is_nested = false;   ///< Whether it stands inside its parent's statement rather than after it.

  std::uint32_t last() const { return first + size - 1; }
  bool falls_out() const { return reach > last(); }
};

class Layout {
 public:
  Layout(Flow& flow, Expressions& expressions) : flow_(flow), expressions_(expressions) {
    number_nodes();
    for (const NodeId node : llvm::reverse(dominators_.preorder())) measure(node);
    flatten_deep_nests();
  }

  const Subtree& operator[](NodeId node) const { return subtrees_[node]; }
  const graph::Graph& graph() const { return graph_; }
  const graph::DominatorTree& dominators() const { return dominators_; }
  bool is_meeting(NodeId node) const { return graph_.predecessors(node).size() > 1; }

 private:
  void number_nodes() {
    for (const NodeId node : llvm::reverse(dominators_.preorder()))
      if (node != 0) subtrees_[dominators_.parent(node)].size += subtrees_[node].size;
    for (const NodeId node : dominators_.preorder()) {
      std::uint32_t next = subtrees_[node].first + 1;
      for (const bool meetings : {false, true})
        for (const NodeId child : dominators_.children(node))
          if (is_meeting(child) == meetings) subtrees_[child].first = std::exchange(next, next + subtrees_[child].size);
    }
  }

  bool is_closed_side(NodeId node) const { return !is_meeting(node) && !subtrees_[node].falls_out(); }

  bool is_bare_if(NodeId node) const {
    const Node& content = flow_[node];
    return !is_meeting(node) && content.statements.empty() && content.exit.kind == Kind::If &&
           llvm::all_of(dominators_.children(node), [&](NodeId child) { return subtrees_[child].is_nested; });
  }

  /// If one side never comes back, the other needs no `else`.
  void place_sides(Node& branch) {
    const Subtree& first = subtrees_[branch.next[0]];
    const Subtree& second = subtrees_[branch.next[1]];
    const bool closes_first = is_closed_side(branch.next[0]);
    const bool closes_second = is_closed_side(branch.next[1]);
    if (closes_first && (!closes_second || first.weight <= second.weight + 2)) {
      subtrees_[branch.next[1]].is_nested = false;
    } else if (closes_second) {
      subtrees_[branch.next[0]].is_nested = false;
    } else if (is_bare_if(branch.next[0]) && !is_meeting(branch.next[1]) &&
               first.height > std::max(second.height, level_height)) {
      std::swap(branch.next[0], branch.next[1]);
      branch.exit.value = expressions_.negation(branch.exit.value);
    }
  }

  std::uint32_t height_from_parent(NodeId parent, NodeId child) const {
    const Node& node = flow_[parent];
    if (!subtrees_[child].is_nested) return subtrees_[child].height;
    if (node.exit.kind == Kind::While) return 0;
    const bool is_else_if =
        node.exit.kind == Kind::If && child == node.next[1] && subtrees_[node.next[0]].is_nested && is_bare_if(child);
    return subtrees_[child].height + (is_else_if ? 1 : level_height);
  }

  void measure(NodeId id) {
    Node& node = flow_[id];
    Subtree& tree = subtrees_[id];
    tree.weight = 1 + node.statements.size();
    if (node.exit.kind == Kind::Scope) tree.reach = end_of_body;
    for (const auto [i, target] : llvm::enumerate(node.next)) {
      const bool is_body = node.exit.kind == Kind::While && i == 0;
      if (is_meeting(target))
        tree.reach = std::max(tree.reach, subtrees_[target].first);
      else if (!is_body)
        tree.reach = std::max(tree.reach, subtrees_[target].reach);
      if (!is_meeting(target))
        subtrees_[target].is_nested = is_body || node.exit.kind == Kind::If || node.exit.kind == Kind::Switch;
    }
    if (node.exit.kind == Kind::If) place_sides(node);
    for (const NodeId child : dominators_.children(id)) {
      Subtree& below = subtrees_[child];
      if (is_meeting(child)) {
        below.is_guarded = tree.reach > below.first;
        tree.has_guard = tree.has_guard || below.is_guarded;
        tree.reach = std::max(tree.reach, below.reach);
      }
      tree.has_guard = tree.has_guard || below.has_guard;
      tree.weight += below.weight;
      tree.height = std::max(tree.height, height_from_parent(id, child));
    }
  }

  /// Lifts the high sides of a deep nest out, so that they follow each other under guards.
  void flatten_deep_nests() {
    std::vector<bool> is_in_deep_nest(graph_.size());
    for (const NodeId node : dominators_.preorder()) {
      for (const NodeId child : dominators_.children(node)) {
        Subtree& tree = subtrees_[child];
        if (tree.is_nested && flow_[node].exit.kind == Kind::While) continue;
        const bool is_too_deep = tree.is_nested && height_from_parent(node, child) > greatest_height;
        is_in_deep_nest[child] = (is_too_deep || is_in_deep_nest[node]) && tree.height > low_height;
        if (is_in_deep_nest[child]) tree.is_nested = false;
      }
    }
  }

  Flow& flow_;
  Expressions& expressions_;
  const graph::Graph graph_ = flow_.graph();
  const graph::DominatorTree dominators_{graph_};
  std::vector<Subtree> subtrees_ = std::vector<Subtree>(graph_.size());
};

/// Whether a node does no more than setting and testing a flag would.
bool is_trifle(const Node& node, const Expressions& expressions) {
  constexpr std::size_t largest_trifle = 10;
  std::size_t size = 0;
  bool calls = false;
  for (const Statement& statement : llvm::ArrayRef(node.statements).take_front(largest_trifle + 1)) {
    expressions.for_each_node(statement.value, [&](ValueId id) {
      ++size;
      calls = calls || expressions[id].opcode == Opcode::Math || expressions[id].opcode >= Opcode::Call;
    });
  }
  return size <= largest_trifle && !calls && (node.exit.kind == Kind::Goto || node.next.empty()) &&
         node.exit.kind != Kind::Return && node.exit.kind != Kind::Try;
}

/// Gives each path its own copy of a short return or a trifle, where sharing it might cost flags or deep nesting.
bool repeat_small_nodes(Flow& flow, const Expressions& expressions, const Layout& layout, Control control) {
  constexpr std::size_t most_copies = 3;
  std::vector<bool> is_repeated(flow.size());
  for (const NodeId node : layout.dominators().preorder()) {
    if (!layout.is_meeting(node)) continue;
    const Subtree& around = layout[layout.dominators().parent(node)];
    if (control != Control::Sese && flow.is_short_return(node, expressions))
      is_repeated[node] = around.has_guard || around.height > 3 * level_height;
    else
      is_repeated[node] = layout[node].is_guarded && layout.graph().predecessors(node).size() <= most_copies &&
                          is_trifle(flow[node], expressions);
  }
  if (llvm::none_of(is_repeated, [](bool each) { return each; })) return false;
  for (NodeId from = 0; from < is_repeated.size(); ++from) {
    for (std::size_t i = 0; i < flow[from].next.size(); ++i) {
      if (!is_repeated[flow[from].next[i]]) continue;
      const NodeId copy = flow.add(flow[flow[from].next[i]]);
      flow[from].next[i] = copy;
    }
  }
  flow.empty_unreachable_nodes();
  return true;
}

class Nester {
 public:
  Nester(Flow& flow, Expressions& expressions, const Layout& layout)
      : flow_(flow), expressions_(expressions), layout_(layout) {}

  Statements run() {
    Statements result;
    write_sequence(0, result);
    resolve_jumps(result);
    return result;
  }

 private:
  /// A branch, and the guards that follow it. They share one flag.
  struct Guards {
    std::size_t branch = 0;                               ///< Its position in the sequence.
    std::vector<std::pair<NodeId, std::size_t>> guarded;  ///< Each node, with the position of its guard.
  };

  /// Writes a node and all that it dominates. Returns the furthest position that they jump to.
  std::uint32_t write_sequence(NodeId start, Statements& out) {
    std::uint32_t reach = 0;
    std::uint32_t reach_in_guard = 0;
    NodeId guarded = none;
    Guards guards;
    for (std::vector<NodeId> pending = {start}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      const std::uint32_t position = layout_[node].first;
      if (guarded != none && (position > layout_[guarded].last() || reach_in_guard > position)) guarded = none;
      if (guarded == none && reach > position) {
        guarded = node;
        reach_in_guard = 0;
        guards.guarded.emplace_back(node, out.size());
        out.push_back({.kind = Kind::If});
      } else if (guarded == none) {
        give_flag(std::exchange(guards, {}), out);
        guards.branch = out.size() + flow_[node].statements.size();
      }
      const std::uint32_t own = write_node(node, guarded == none ? out : out.back().body);
      reach = std::max(reach, own);
      reach_in_guard = std::max(reach_in_guard, own);

      const auto count = static_cast<std::ptrdiff_t>(pending.size());
      for (const NodeId child : layout_.dominators().children(node))
        if (!layout_[child].is_nested) pending.push_back(child);
      std::sort(pending.begin() + count, pending.end(),
                [&](NodeId a, NodeId b) { return layout_[a].first > layout_[b].first; });
    }
    give_flag(guards, out);
    return reach > layout_[start].last() ? reach : 0;
  }

  void give_flag(const Guards& guards, Statements& out) {
    if (guards.guarded.empty()) return;
    const bool is_bool = guards.guarded.size() == 1;
    const TypeId type = is_bool ? ir::builtin::Bool : ir::builtin::Int;
    const ValueId flag = expressions_.variable(type, is_bool ? "proceed" : "part");
    std::uint64_t number = 0;
    for (const auto& [node, position] : guards.guarded) {
      const ValueId label = expressions_.integer(type, ++number);
      out[position].value = expressions_.equal(flag, label);
      flag_settings_[node] = {flag, label};
    }
    out.insert(out.begin() + static_cast<std::ptrdiff_t>(guards.branch),
               assignment(flag, expressions_.integer(type, 0)));
  }

  std::uint32_t write_edge(NodeId target, Statements& out) {
    if (layout_[target].is_nested) return write_sequence(target, out);
    out.push_back({.kind = Kind::Goto, .index = target});
    return layout_[target].first;
  }

  std::uint32_t write_node(NodeId id, Statements& out) {
    Node& node = flow_[id];
    std::ranges::move(node.statements, std::back_inserter(out));
    node.statements = Statements();
    Statement exit = std::move(node.exit);
    std::uint32_t reach = 0;
    switch (exit.kind) {
      case Kind::Scope:
        return end_of_body;
      case Kind::Goto:
        return write_edge(node.next[0], out);
      case Kind::While:
        write_sequence(node.next[0], exit.body);
        out.push_back(std::move(exit));
        return node.next.size() == 1 ? 0 : write_edge(node.next[1], out);
      case Kind::Try:
        exit.kind = Kind::Switch;
        out.push_back(std::move(exit));
        return node.next.empty() ? 0 : write_edge(node.next[0], out);
      case Kind::If:
        reach = write_edge(node.next[0], exit.body);
        reach = std::max(reach, write_edge(node.next[1], exit.otherwise));
        break;
      case Kind::Switch:
        node.cases.emplace_back();
        for (const auto [target, labels] : llvm::zip(node.next, node.cases)) {
          exit.body.push_back({.kind = Kind::Case, .labels = std::move(labels)});
          reach = std::max(reach, write_edge(target, exit.body.back().body));
        }
        break;
      default:
        break;
    }
    out.push_back(std::move(exit));
    return reach;
  }

  /// A jump to a guarded node sets its flag. Any other gets there by itself.
  void resolve_jumps(Statements& statements) {
    for (Statement& statement : statements) {
      if (statement.kind == Kind::Goto && flag_settings_.contains(statement.index))
        statement = assignment(flag_settings_[statement.index].first, flag_settings_[statement.index].second);
      resolve_jumps(statement.body);
      resolve_jumps(statement.otherwise);
    }
    std::erase_if(statements, [](const Statement& statement) { return statement.kind == Kind::Goto; });
  }

  Flow& flow_;
  Expressions& expressions_;
  const Layout& layout_;
  llvm::DenseMap<NodeId, std::pair<ValueId, ValueId>> flag_settings_;
};

}  // namespace

Statements nest_branches(Flow& flow, Expressions& expressions, Control control) {
  std::optional<Layout> layout(std::in_place, flow, expressions);
  constexpr int most_rounds = 2;
  for (int round = 0; round < most_rounds && repeat_small_nodes(flow, expressions, *layout, control); ++round)
    layout.emplace(flow, expressions);
  return Nester(flow, expressions, *layout).run();
}

}  // namespace stagecraft::structure
