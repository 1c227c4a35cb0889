#include "passes/structure/tries.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <optional>
#include <stdexcept>

#include "passes/graph/loops.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

class TryCollapser {
 public:
  TryCollapser(Flow& flow, Body& body, Control control)
      : flow_(flow), body_(body), expressions_(body.expressions), control_(control) {}

  void run() {
    split_at_leaves();
    // Inner ones first.
    for (const NodeId node : graph::depth_first_tree(flow_.graph()).postorder)
      if (flow_[node].exit.kind == Kind::Try) collapse(node);
    flow_.empty_unreachable_nodes();
  }

 private:
  /// A body or a handler.
  struct Arm {
    llvm::SetVector<NodeId> nodes;  ///< The first is where it begins.
    std::vector<NodeId> exits;
    llvm::DenseSet<std::uint32_t> built_slots;
  };

  Opcode opcode_of(const Statement& statement) const { return expressions_[statement.value].opcode; }

  bool is_inert(ValueId root) const {
    bool calls = false;
    expressions_.for_each_node(root, [&](ValueId id) { calls = calls || expressions_[id].opcode >= Opcode::Call; });
    return !calls && expressions_.access(root) == Access::None;
  }

  /// Ends a node at each Leave, which it drops.
  void split_at_leaves() {
    const graph::LoopForest forest(flow_.graph());
    // A destructor runs at the closing brace, and may throw: no variable that a handler reads may change before it.
    llvm::DenseSet<ValueId> destroying_bodies;
    for (const auto [id, region] : llvm::enumerate(body_.region_of))
      if (region != none && expressions_[id].opcode == Opcode::Destroy &&
          expressions_.try_mark(region) == ir::TryMark::Body)
        destroying_bodies.insert(region);

    for (NodeId id = 0; id < flow_.size(); ++id) {
      Statements& statements = flow_[id].statements;
      auto rest = llvm::find_if(
          statements, [&](const Statement& each) { return expressions_.try_mark(each.value) == ir::TryMark::Leave; });
      if (rest == statements.end()) continue;
      const bool destroys = destroying_bodies.contains(body_.region_of[rest->value]);
      rest = statements.erase(rest);
      leaves_.insert(id);
      // The copies along an edge stay inside, so that the ways out meet without a flag.
      const bool keeps_copies =
          !destroys && flow_[id].exit.kind == Kind::Goto && !is_header(forest, flow_[id].next[0]) &&
          std::all_of(rest, statements.end(), [&](const Statement& each) { return is_inert(each.value); });
      if (!keeps_copies && (rest != statements.end() || flow_[id].exit.kind != Kind::Goto))
        flow_.split(id, rest - statements.begin());
    }
  }

  bool is_header(const graph::LoopForest& forest, NodeId node) const {
    return node < first_size_ && forest.is_header(node);
  }

  Arm find_arm(NodeId start) const {
    Arm arm;
    arm.nodes.insert(start);
    for (std::size_t i = 0; i < arm.nodes.size(); ++i) {
      const Node& node = flow_[arm.nodes[i]];
      for (const Statement& statement : node.statements) {
        if (opcode_of(statement) != Opcode::Construct) continue;
        const ir::Value& object = expressions_[expressions_[statement.value].operands[0]];
        if (object.opcode == Opcode::SlotAddress) arm.built_slots.insert(object.index);
      }
      if (leaves_.contains(arm.nodes[i]))
        arm.exits.push_back(arm.nodes[i]);
      else
        arm.nodes.insert(node.next.begin(), node.next.end());
    }
    return arm;
  }

  /// All that follows as one node, if that does nothing but what a `return` inside the region does by itself.
  std::optional<Node> plain_return_at(NodeId id) const {
    constexpr std::size_t longest_way = 256;
    Node result;
    for (std::size_t hops = 0; hops + result.statements.size() < longest_way; ++hops, id = flow_[id].next[0]) {
      for (const Statement& statement : flow_[id].statements) {
        if (opcode_of(statement) != Opcode::Destroy && !is_inert(statement.value)) return std::nullopt;
        result.statements.push_back(statement);
      }
      if (flow_[id].exit.kind == Kind::Goto) continue;
      if (flow_[id].exit.kind != Kind::Return || !is_inert(flow_[id].exit.value)) return std::nullopt;
      result.exit = flow_[id].exit;
      return result;
    }
    return std::nullopt;
  }

  /// An object is returned from where it is built, since handing it out of the braces would add a move. One that was
  /// built before is not, since that `return` may throw.
  bool returns_inside(const Arm& arm, const Statement& exit, bool reads_better) const {
    if (expressions_.function().result.passing != ir::Passing::Object) return reads_better && control_ != Control::Sese;
    const ir::Value& object = expressions_[exit.value];
    return object.opcode == Opcode::SlotAddress && arm.built_slots.contains(object.index) &&
           (control_ != Control::Sese || !can_merge_results(expressions_));
  }

  void return_from(NodeId id, Node rest) {
    Node& node = flow_[id];
    llvm::append_range(node.statements, rest.statements);
    node.exit = std::move(rest.exit);
    node.next.clear();
    while (node.exit.value != none && !node.statements.empty() && node.statements.back().variable == node.exit.value &&
           expressions_.name(node.exit.value).empty() &&
           expressions_.try_mark(node.statements.back().value) == ir::TryMark::None) {
      node.exit.value = node.statements.back().value;
      node.statements.pop_back();
    }
  }

  /// Where the ways out lead, each with room for its value of the flag. The body's come first.
  llvm::MapVector<NodeId, ValueId> targets_of(llvm::ArrayRef<Arm> arms) const {
    llvm::MapVector<NodeId, ValueId> targets;
    for (const Arm& arm : arms)
      for (const NodeId exit : arm.exits) targets.try_emplace(flow_[exit].next[0], none);
    return targets;
  }

  void take_in_returns(std::vector<Arm>& arms) {
    const bool spares_flag = targets_of(arms).size() > 1;
    std::size_t exit_count = 0;
    for (const Arm& arm : arms) exit_count += arm.exits.size();
    for (Arm& arm : arms) {
      std::erase_if(arm.exits, [&](NodeId exit) {
        std::optional<Node> rest = plain_return_at(flow_[exit].next[0]);
        if (!rest || !returns_inside(arm, rest->exit, spares_flag || exit_count == 1)) return false;
        return_from(exit, std::move(*rest));
        return true;
      });
    }
  }

  /// Takes the arm's nodes out of the flow.
  Statements lay_out_arm(const Arm& arm) {
    Flow part(Flow::Extent::Region);
    llvm::DenseMap<NodeId, NodeId> number;
    for (const NodeId node : arm.nodes) number[node] = part.add(std::exchange(flow_[node], {}));
    const NodeId end = part.add({.exit = {.kind = Kind::Scope}});
    for (NodeId id = 0; id < end; ++id)
      for (NodeId& target : part[id].next) target = leaves_.contains(arm.nodes[id]) ? end : number.lookup(target);
    return lay_out(part, body_, control_);
  }

  void collapse(NodeId id) {
    std::vector<Arm> arms;
    for (const NodeId start : flow_[id].next) arms.push_back(find_arm(start));
    take_in_returns(arms);

    llvm::MapVector<NodeId, ValueId> targets = targets_of(arms);
    flow_[id].next.clear();
    flow_[id].cases.clear();
    if (targets.size() == 1) flow_[id].next = {targets.front().first};
    if (targets.size() > 1) add_flag(id, arms, targets);
    for (const Arm& arm : arms) {
      Statement each{.kind = Kind::Case, .body = lay_out_arm(arm)};
      if (&arm != &arms.back()) each.labels = {expressions_.integer(ir::builtin::Int, flow_[id].exit.body.size())};
      flow_[id].exit.body.push_back(std::move(each));
    }
  }

  void add_flag(NodeId id, llvm::ArrayRef<Arm> arms, llvm::MapVector<NodeId, ValueId>& targets) {
    const bool is_bool = targets.size() == 2;
    const TypeId type = is_bool ? ir::builtin::Bool : ir::builtin::Int;
    const auto is_first = [&](NodeId exit) { return flow_[exit].next[0] == targets.front().first; };
    const bool body_sets_it = !llvm::all_of(arms[0].exits, is_first);
    const bool tells_of_catch = !body_sets_it && llvm::none_of(arms.drop_front(), [&](const Arm& arm) {
      return llvm::any_of(arm.exits, is_first);
    });
    const ValueId flag = expressions_.variable(type, !is_bool ? "way_out" : tells_of_catch ? "caught" : "left");
    std::uint64_t number = 0;
    for (auto& [target, label] : targets) label = expressions_.integer(type, number++);
    flow_[id].statements.push_back(assignment(flag, targets.front().second));
    // A destructor may throw after the body has set the flag.
    for (const Arm& arm : arms)
      for (const NodeId exit : arm.exits)
        if (!is_first(exit) || (body_sets_it && &arm != arms.begin()))
          flow_[exit].statements.push_back(assignment(flag, targets.lookup(flow_[exit].next[0])));
    // Tests rather than a switch, in which a `break` would need one more flag.
    NodeId dispatch = targets.front().first;
    for (const auto& [target, label] : llvm::reverse(llvm::drop_begin(targets)))
      dispatch = flow_.add_dispatch(expressions_, flag, {label}, {target, dispatch});
    flow_[id].next = {dispatch};
  }

  Flow& flow_;
  Body& body_;
  Expressions& expressions_;
  Control control_;
  const std::size_t first_size_ = flow_.size();
  llvm::DenseSet<NodeId> leaves_;  ///< The nodes whose one edge leads out of a region.
};

void check_statements_in(ValueId region, const Statements& statements, const Body& body) {
  const Expressions& expressions = body.expressions;
  const auto require = [&](bool holds) {
    if (!holds)
      throw std::logic_error("an operation of '" + expressions.function().name + "' has crossed the brace of a try");
  };
  for (const Statement& statement : statements) {
    expressions.for_each_node(statement.value, [&](ValueId id) {
      const Opcode opcode = expressions[id].opcode;
      const bool is_bound = opcode >= Opcode::Store && opcode <= Opcode::Construct &&
                            expressions.own_access(id) != Access::None && id < body.region_of.size();
      const ir::TryMark mark = expressions.try_mark(id);
      if (mark == ir::TryMark::Body || mark == ir::TryMark::Catch)
        require(id == region);
      else if (is_bound)
        require(body.region_of[id] == region);
    });
    if (!is_try(statement, expressions)) {
      for (const Statements* inner : {&statement.start, &statement.body, &statement.otherwise, &statement.step})
        check_statements_in(region, *inner, body);
      continue;
    }
    for (const Statement& arm : statement.body) {
      const ir::TryMark opening = &arm == statement.body.data() ? ir::TryMark::Body : ir::TryMark::Catch;
      require(!arm.body.empty() && expressions.try_mark(arm.body[0].value) == opening &&
              body.region_of[arm.body[0].value] == region);
      check_statements_in(arm.body[0].value, arm.body, body);
    }
  }
}

}  // namespace

void collapse_tries(Flow& flow, Body& body, Control control) { TryCollapser(flow, body, control).run(); }

void check_try_regions(const Body& body) {
  if (!body.region_of.empty()) check_statements_in(none, body.statements, body);
}

}  // namespace stagecraft::structure
