#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include <set>
#include <unordered_map>

#include "passes/ir/queries.h"
#include "passes/structure/regions.h"

namespace stagecraft::structure {
namespace {

struct LoopPlan {
  NodeId node = none;                        ///< The While that stands for it.
  std::vector<NodeId> members;               ///< Of its own region.
  llvm::MapVector<NodeId, ValueId> targets;  ///< Of the flagged exits that end at this loop, with the flag's value.
  ValueId flag = none;                       ///< Zero until one of those is taken.
  bool has_switch = false;
  std::set<LoopId> outer_flags;  ///< The loops around it whose flags may be set inside it.
};

/// Where a variable is mentioned, as the lowest and highest of the regions.
struct Mentions {
  LoopId lowest_read = none, highest_read = 0;
  llvm::SmallVector<NodeId, 2> writers;
};

class LoopCollapser {
 public:
  LoopCollapser(Flow& flow, Expressions& expressions, Control control)
      : flow_(flow),
        expressions_(expressions),
        is_sese_(control == Control::Sese),
        regions_(flow, expressions, control) {}

  void run() {
    if (plans_.empty()) return;
    note_mentions();
    std::vector<NodeId> outside;
    for (const NodeId node : regions_.dominators().reverse_post_order())
      (regions_.region_of(node) == none ? outside : plans_[regions_.region_of(node)].members).push_back(node);
    for (LoopPlan& plan : plans_) plan.node = flow_.add({.exit = {.kind = Kind::While}});
    for (LoopId loop = 0; loop < plans_.size(); ++loop) plan_exits(loop);
    for (LoopPlan& plan : plans_) make_flag(plan);
    for (LoopId loop = 0; loop < plans_.size(); ++loop) collapse(loop);
    for (const NodeId node : outside) reroute(node, none);
    flow_.empty_unreachable_nodes();
  }

 private:
  void note_mentions() {
    for (const NodeId node : regions_.dominators().preorder()) {
      const auto note_read = [&](ValueId variable) {
        Mentions& mentions = mentions_[variable];
        mentions.lowest_read = std::min(mentions.lowest_read, regions_.region_of(node));
        mentions.highest_read = std::max(mentions.highest_read, regions_.region_of(node));
      };
      for_each_statement_of(flow_[node], [&](const Statement& statement) {
        if (statement.variable != none) mentions_[statement.variable].writers.push_back(node);
        expressions_.for_each_variable(statement.value, note_read);
      });
    }
  }

  bool leaves(LoopId loop, NodeId target) const { return loop != none && !regions_.holds(loop, target); }
  bool is_repeated(NodeId target) const { return !is_sese_ && flow_.is_short_return(target, expressions_); }
  /// A `break` inside a switch would need a flag.
  bool is_break(LoopId loop, NodeId target) const {
    return target == regions_.follow(loop) && !(plans_[loop].has_switch && is_repeated(target));
  }
  bool needs_flag(LoopId loop, NodeId target) const {
    return leaves(loop, target) && (is_sese_ || (target != regions_.follow(loop) && !is_repeated(target)));
  }

  void plan_exit(LoopId loop, NodeId target) {
    if (!needs_flag(loop, target)) return;
    const LoopId outermost = regions_.outermost_without(loop, target);
    plans_[outermost].targets.try_emplace(target, none);
    for (; loop != outermost; loop = forest_[loop].parent) plans_[loop].outer_flags.insert(outermost);
  }

  void plan_exits(LoopId loop) {
    plans_[loop].has_switch =
        llvm::any_of(plans_[loop].members, [&](NodeId node) { return flow_[node].exit.kind == Kind::Switch; });
    for (const NodeId node : plans_[loop].members)
      if (node != forest_[loop].header || !regions_.is_tested_at_top(loop))
        for (const NodeId target : flow_[node].next) plan_exit(loop, target);
    if (regions_.follow(loop) != none) plan_exit(forest_[loop].parent, regions_.follow(loop));
  }

  void make_flag(LoopPlan& plan) {
    if (plan.targets.empty()) return;
    const bool is_bool = plan.targets.size() == 1;
    const TypeId type = is_bool ? ir::builtin::Bool : ir::builtin::Int;
    plan.flag = expressions_.variable(type, is_bool ? "done" : "way_out");
    flow_[plan.node].statements = {assignment(plan.flag, expressions_.integer(type, 0))};
    std::uint64_t number = 0;
    for (auto& [target, label] : plan.targets) label = expressions_.integer(type, ++number);
  }

  NodeId add_exit(Kind kind, Statements statements = {}) {
    return flow_.add({std::move(statements), {.kind = is_sese_ ? Kind::Scope : kind}});
  }

  /// What an edge from the region of `loop` to `target` leads to from now on.
  NodeId route(LoopId loop, NodeId target) {
    if (loop != none && target == forest_[loop].header) return add_exit(Kind::Continue);
    if (needs_flag(loop, target)) {
      const LoopPlan& plan = plans_[regions_.outermost_without(loop, target)];
      return add_exit(Kind::Break, {assignment(plan.flag, plan.targets.lookup(target))});
    }
    if (leaves(loop, target)) return is_break(loop, target) ? add_exit(Kind::Break) : flow_.add(flow_[target]);
    if (loop != none && target == emptied_latch_[loop]) return add_exit(Kind::Continue);
    return forest_.is_header(target) ? plans_[forest_.loop_of(target)].node : target;
  }

  void reroute(NodeId node, LoopId loop) {
    for (std::size_t i = 0; i < flow_[node].next.size(); ++i) {
      const NodeId target = route(loop, flow_[node].next[i]);
      flow_[node].next[i] = target;
    }
  }

  /// That none of the loops' flags is set, or `none` if there are no loops.
  ValueId none_set(const std::set<LoopId>& loops) {
    ValueId result = none;
    for (const LoopId loop : loops) {
      const ValueId flag = plans_[loop].flag;
      const ValueId is_clear = expressions_.equal(flag, expressions_.integer(expressions_[flag].type, 0));
      result = result == none ? is_clear : expressions_.both(result, is_clear);
    }
    return result;
  }

  /// The tests of flags that come after a loop. `none` if it never ends.
  NodeId add_sequel(LoopId loop, bool is_tested) {
    const LoopPlan& plan = plans_[loop];
    const LoopId parent = forest_[loop].parent;
    std::vector<ValueId> labels;
    std::vector<NodeId> targets;
    for (const auto& [target, label] : plan.targets) {
      if (target == regions_.follow(loop)) continue;
      labels.push_back(label);
      targets.push_back(route(parent, target));
    }
    const NodeId follow = regions_.follow(loop);
    if (follow != none && (is_tested || is_break(loop, follow)))
      targets.push_back(route(parent, regions_.follow(loop)));
    NodeId sequel = targets.empty() ? none : targets[0];
    if (targets.size() > 1) sequel = flow_.add_dispatch(expressions_, plan.flag, labels, targets);
    if (plan.outer_flags.empty()) return sequel;
    const NodeId escape = add_exit(Kind::Break);
    if (sequel == none) return escape;
    return flow_.add({.exit = {.kind = Kind::If, .value = expressions_.negation(none_set(plan.outer_flags))},
                      .next = {escape, sequel}});
  }

  /// With one exit, the step also runs after an early exit: it must be unseen there, and unable to overflow.
  bool is_harmless_after_exit(LoopId loop, const Statement& step, ValueId test) {
    const Mentions& mentions = mentions_[step.variable];
    const ir::Value& sum = expressions_[step.value];
    return flow_.is_whole() && expressions_[test].opcode == Opcode::Less &&
           expressions_[test].operands[0] == step.variable && ir::is_integer(expressions_.module().types, sum.type) &&
           sum.opcode == Opcode::Add && sum.operands[0] == step.variable &&
           expressions_.is_constant(sum.operands[1], 1) && regions_.encloses(loop, mentions.lowest_read) &&
           regions_.encloses(loop, mentions.highest_read) && mentions.writers.size() == 2 &&
           regions_.region_of(mentions.writers[0]) == forest_[loop].parent;
  }

  /// Whether an assignment advances a variable that the test reads, by something known outside the body.
  bool is_step(LoopId loop, const Statement& statement, ValueId test) {
    if (statement.variable == none || !expressions_.reads(test, statement.variable) ||
        !expressions_.reads(statement.value, statement.variable) ||
        expressions_.access(statement.value) == Access::Effect)
      return false;
    bool is_visible = true;
    expressions_.for_each_variable(statement.value, [&](ValueId variable) {
      const auto& writers = mentions_[variable].writers;
      is_visible = is_visible && (writers.empty() || !regions_.holds(loop, writers.front()));
    });
    const bool is_flagged = is_sese_ && (plans_[loop].flag != none || !plans_[loop].outer_flags.empty());
    return is_visible && (!is_flagged || is_harmless_after_exit(loop, statement, test));
  }

  /// Takes the step out of the only latch, from behind any assignments that have nothing to do with it.
  Statements take_step(LoopId loop, ValueId test) {
    constexpr std::size_t most_passed = 64;
    const NodeId latch = forest_[loop].latches[0];
    Statements& statements = flow_[latch].statements;
    if (forest_[loop].latches.size() != 1 || flow_[latch].exit.kind != Kind::Goto || regions_.region_of(latch) != loop)
      return {};
    for (auto at = statements.end();
         at != statements.begin() && statements.end() - at < static_cast<std::ptrdiff_t>(most_passed);) {
      --at;
      const auto commutes = [&](const Statement& later) {
        return later.variable != at->variable && !expressions_.reads(later.value, at->variable) &&
               !expressions_.reads(at->value, later.variable) &&
               (expressions_.access(at->value) == Access::None || expressions_.access(later.value) != Access::Effect);
      };
      if (!is_step(loop, *at, test) || !std::all_of(at + 1, statements.end(), commutes)) continue;
      Statements step = {std::move(*at)};
      statements.erase(at);
      if (statements.empty()) emptied_latch_[loop] = latch;
      return step;
    }
    return {};
  }

  void collapse(LoopId loop) {
    const LoopPlan& plan = plans_[loop];
    const NodeId header = forest_[loop].header;
    Statement exit{.kind = Kind::While, .place = flow_[header].exit.place, .index = flow_[header].advice};
    NodeId body = header;
    const bool is_tested = regions_.is_tested_at_top(loop);
    if (is_tested) {
      const bool stays_if_true = forest_.contains(loop, flow_[header].next[0]);
      exit.value = stays_if_true ? flow_[header].exit.value : expressions_.negation(flow_[header].exit.value);
      exit.step = take_step(loop, exit.value);
      body = route(loop, flow_[header].next[stays_if_true ? 0 : 1]);
    }
    if (is_sese_) {
      std::set<LoopId> flagged = plan.outer_flags;
      if (plan.flag != none) flagged.insert(loop);
      if (const ValueId stays = none_set(flagged); stays != none)
        exit.value = is_tested ? expressions_.both(stays, exit.value) : stays;
    }
    for (const NodeId node : plan.members)
      if (node != header || !is_tested) reroute(node, loop);
    const NodeId sequel = add_sequel(loop, is_tested);
    flow_[plan.node].exit = std::move(exit);
    flow_[plan.node].next = {body};
    if (sequel != none) flow_[plan.node].next.push_back(sequel);
  }

  Flow& flow_;
  Expressions& expressions_;
  bool is_sese_;
  const Regions regions_;
  const graph::LoopForest& forest_ = regions_.forest();
  std::vector<LoopPlan> plans_ = std::vector<LoopPlan>(forest_.loops().size());
  std::vector<NodeId> emptied_latch_ = std::vector<NodeId>(plans_.size(), none);
  std::unordered_map<ValueId, Mentions> mentions_;
};

}  // namespace

void collapse_loops(Flow& flow, Expressions& expressions, Control control) {
  LoopCollapser(flow, expressions, control).run();
}

}  // namespace stagecraft::structure
