#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include "passes/structure/regions.h"

namespace stagecraft::structure {
namespace {

constexpr int most_rounds = 4;

/// The statement of a loop that first gives a variable a value.
struct Birth {
  NodeId node = none;
  std::size_t statement = 0;
};

std::size_t size_of_node(const Node& node) {
  std::size_t size = 0;
  for_each_statement_of(node, [&](const Statement&) { ++size; });
  return size;
}

class Peeler {
 public:
  Peeler(Flow& flow, const Expressions& expressions)
      : flow_(flow), expressions_(expressions), regions_(flow, expressions, Control::Sese) {}

  /// Peels the outermost loops that need it, while they fit the budget. Returns whether there were any.
  bool run(std::size_t& budget) {
    if (regions_.forest().loops().empty()) return false;
    note_reads();
    LoopId peeled = none;
    for (const auto& [loop, birth] : find_births()) {
      if (peeled != none && regions_.encloses(peeled, loop)) continue;
      if (peel(loop, birth, budget)) peeled = loop;
    }
    return peeled != none;
  }

 private:
  void note_reads() {
    for (const NodeId node : regions_.dominators().preorder()) {
      const auto note = [&](ValueId variable) {
        const LoopId region = regions_.region_of(node);
        auto& [lowest, highest] = read_in_.try_emplace(variable, region, region).first->second;
        lowest = std::min(lowest, region);
        highest = std::max(highest, region);
      };
      for_each_statement_of(flow_[node],
                            [&](const Statement& each) { expressions_.for_each_variable(each.value, note); });
    }
  }

  /// The outermost loop, of `loop` and those around it, that would have to carry a variable without a value.
  LoopId loop_that_lacks(ValueId variable, LoopId loop) const {
    LoopId result = none;
    const auto found = read_in_.find(variable);
    for (; loop != none && found != read_in_.end(); loop = regions_.forest()[loop].parent) {
      if (regions_.encloses(loop, found->second.first) && regions_.encloses(loop, found->second.second)) break;
      if (!regions_.has_value_on_entry(variable, loop)) result = loop;
    }
    return result;
  }

  /// For each loop the last of its births, since the way there tends to pass the others.
  std::map<LoopId, Birth> find_births() const {
    std::map<LoopId, Birth> births;
    llvm::DenseSet<std::pair<ValueId, LoopId>> seen;
    for (const NodeId node : regions_.dominators().reverse_post_order()) {
      for (const auto [i, statement] : llvm::enumerate(flow_[node].statements)) {
        if (statement.variable == none) continue;
        const LoopId loop = loop_that_lacks(statement.variable, regions_.forest().loop_of(node));
        if (loop != none && seen.insert({statement.variable, loop}).second) births[loop] = {node, i};
      }
    }
    return births;
  }

  bool peel(LoopId loop, const Birth& birth, std::size_t& budget) {
    const NodeId header = regions_.forest()[loop].header;
    if (flow_[header].advice != none) return false;
    std::vector<NodeId> nodes = {header};
    llvm::DenseMap<NodeId, NodeId> copy_of = {{header, none}};
    std::size_t size = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      size += size_of_node(flow_[nodes[i]]);
      if (nodes[i] == birth.node) continue;
      for (const NodeId to : flow_[nodes[i]].next)
        if (to < regions_.graph().size() && regions_.holds(loop, to) && copy_of.try_emplace(to, none).second)
          nodes.push_back(to);
    }
    if (size > budget) return false;
    budget -= size;

    const ValueId variable = flow_[birth.node].statements[birth.statement].variable;
    const NodeId rest = flow_.split(birth.node, birth.statement + 1);
    flow_[rest].arriving = {variable};
    for (const NodeId node : nodes) copy_of[node] = flow_.add(flow_[node]);
    // The old header becomes a jump to its copy, so that the edges from outside stay as they are.
    const NodeId moved_header = flow_.add(flow_[header]);
    for (const NodeId node : nodes)
      for (NodeId& to : flow_[copy_of[node]].next)
        if (copy_of.contains(to)) to = copy_of[to];
    for (const NodeId latch : regions_.forest()[loop].latches)
      std::ranges::replace(flow_[latch == birth.node ? rest
                                 : latch == header   ? moved_header
                                                     : latch]
                               .next,
                           header, moved_header);
    flow_[header] = {.exit = {.kind = Kind::Goto}, .next = {copy_of[header]}};
    return true;
  }

  Flow& flow_;
  const Expressions& expressions_;
  const Regions regions_;
  llvm::DenseMap<ValueId, std::pair<LoopId, LoopId>> read_in_;  ///< The lowest and highest region that reads each.
};

}  // namespace

void peel_first_trips(Flow& flow, Body& body) {
  std::size_t budget = 64;
  for (NodeId node = 0; node < flow.size(); ++node) budget += 2 * size_of_node(flow[node]);
  for (int round = 0; round < most_rounds && Peeler(flow, body.expressions).run(budget); ++round) {
    flow.empty_unreachable_nodes();
    make_reducible(flow, body);
  }
}

}  // namespace stagecraft::structure
