#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

#include "passes/ir/queries.h"
#include "passes/structure/flow.h"

namespace stagecraft::structure {
namespace {

/// Orders assignments that are to happen at once, and breaks their cycles with new variables.
void append_parallel(Statements copies, Expressions& expressions, Statements& out) {
  if (copies.size() == 1) return out.push_back(std::move(copies[0]));
  llvm::DenseMap<ValueId, std::size_t> writer;
  for (const auto [i, copy] : llvm::enumerate(copies)) writer[copy.variable] = i;
  std::vector<std::size_t> readers(copies.size());
  const auto for_each_source = [&](std::size_t i, const auto& visit) {
    expressions.for_each_variable(copies[i].value, [&](ValueId read) {
      if (const auto found = writer.find(read); found != writer.end() && found->second != i) visit(found->second);
    });
  };
  for (std::size_t i = 0; i < copies.size(); ++i) for_each_source(i, [&](std::size_t source) { ++readers[source]; });

  std::set<std::size_t> ready;
  std::set<std::size_t> unevaluated;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    unevaluated.insert(i);
    if (readers[i] == 0) ready.insert(i);
  }
  const auto evaluate = [&](std::size_t i) {
    if (unevaluated.erase(i) == 0) return;
    for_each_source(i, [&](std::size_t source) {
      if (--readers[source] == 0) ready.insert(source);
    });
  };
  while (!ready.empty() || !unevaluated.empty()) {
    const bool is_cycle = ready.empty();
    const std::size_t i = is_cycle ? *unevaluated.begin() : ready.extract(ready.begin()).value();
    evaluate(i);
    out.push_back(copies[i]);
    if (is_cycle)
      copies[i].value = out.back().variable = expressions.variable(expressions[copies[i].variable].type, "next");
  }
}

/// Turns `0 < n` into `n > 0`.
void mirror(ir::Value& comparison) {
  using enum Opcode;
  constexpr Opcode mirrored[] = {Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual};
  comparison.opcode = mirrored[static_cast<int>(comparison.opcode) - static_cast<int>(Equal)];
  std::swap(comparison.operands[0], comparison.operands[1]);
}

class FlowBuilder {
 public:
  FlowBuilder(Body& body, const std::vector<bool>& is_inlined)
      : body_(body), expressions_(body.expressions), blocks_(expressions_.function().blocks), is_inlined_(is_inlined) {}

  Flow run() {
    for (std::size_t i = 0; i < blocks_.size(); ++i) flow_.add({});
    for (BlockId id = 0; id < blocks_.size(); ++id) lower_block(id);
    bypass_empty_nodes();
    for (NodeId id = 0; id < flow_.size(); ++id)
      if (flow_[id].exit.kind == Kind::Switch) group_cases(flow_[id]);
    flow_.empty_unreachable_nodes();
    blocks_.clear();
    return std::move(flow_);
  }

 private:
  ValueId lower_operand(ValueId id) {
    if (id == none) return none;
    if (is_inlined_[id]) return lower_operation(id);
    return body_.variable_of[id] != none ? body_.variable_of[id] : id;
  }

  /// Also writes all logic as Select(a, b, false) and Select(a, true, b), with as few negations as may be.
  ValueId lower_operation(ValueId id) {
    auto operands = expressions_[id].operands;
    for (ValueId& operand : operands) operand = lower_operand(operand);
    expressions_.function().values[id].operands = operands;
    const Opcode opcode = expressions_[id].opcode;
    if (opcode == Opcode::Convert && expressions_[operands[0]].type == expressions_[id].type) return operands[0];
    if (expressions_[id].type != ir::builtin::Bool) return id;
    if (ir::is_comparison(opcode) && expressions_.is_constant(operands[0])) mirror(expressions_.function().values[id]);
    if (opcode == Opcode::Convert) return lower_test(id);
    if (opcode == Opcode::Not) return expressions_.negation(operands[0]);
    if (opcode == Opcode::And) return expressions_.both(operands[0], operands[1]);
    if (opcode == Opcode::Or) return expressions_.either(operands[0], operands[1]);
    if (opcode != Opcode::Select) return id;
    const bool is_true_first = expressions_.is_constant(operands[1], 1);
    const bool is_false_first = expressions_.is_constant(operands[1], 0);
    if (is_true_first && expressions_.is_constant(operands[2], 0)) return operands[0];
    if (is_false_first && expressions_.is_constant(operands[2], 1)) return expressions_.negation(operands[0]);
    if (is_false_first) return expressions_.both(expressions_.negation(operands[0]), operands[2]);
    if (expressions_.is_constant(operands[2], 1))
      return expressions_.either(expressions_.negation(operands[0]), operands[1]);
    return id;
  }

  /// A number or pointer that stands as a condition is compared with zero, which has an opposite.
  ValueId lower_test(ValueId conversion) {
    ir::Value test = expressions_[conversion];
    const ir::TypeTable& types = expressions_.module().types;
    const TypeId type = expressions_[test.operands[0]].type;
    const bool is_narrow = ir::is_integer(types, type) && types[type].bits < types[ir::builtin::Int].bits;
    if (!ir::is_integer(types, type) && !ir::is_pointer(types, type) && !ir::is_floating(types, type))
      return conversion;
    if (is_narrow) test.operands[0] = expressions_.add({Opcode::Convert, ir::builtin::Int, 0, test.operands});
    test.opcode = Opcode::NotEqual;
    test.operands.push_back(expressions_.integer(is_narrow ? TypeId{ir::builtin::Int} : type, 0));
    return expressions_.add(std::move(test));
  }

  void append_copies(const ir::Edge& edge, ir::PlaceId place, Statements& out) {
    Statements copies;
    for (const auto [receiver, passed] : llvm::zip(blocks_[edge.target].arguments, edge.arguments)) {
      const ir::PlaceId own = is_inlined_[passed] ? expressions_[passed].place : 0;
      Statement copy = assignment(body_.variable_of[receiver], lower_operand(passed), own != 0 ? own : place);
      copy.index = is_inlined_[passed] ? position_[passed] : 0;
      if (copy.variable != copy.value) copies.push_back(std::move(copy));
    }
    // In the order in which the source computed them.
    std::ranges::sort(copies, {}, [](const Statement& copy) { return std::pair(copy.index, copy.variable); });
    append_parallel(std::move(copies), expressions_, out);
  }

  static Kind kind_of(ir::Exit exit) {
    constexpr Kind kinds[] = {Kind::Goto, Kind::If, Kind::Switch, Kind::Return, Kind::Unreachable, Kind::Trap};
    return kinds[static_cast<std::size_t>(exit)];
  }

  void lower_block(BlockId id) {
    const ir::Block& block = blocks_[id];
    const ir::Terminator& exit = block.terminator;
    Node node{.advice = body_.advice.contains(id) ? id : none};
    for (const ValueId argument : block.arguments) node.arriving.push_back(body_.variable_of[argument]);
    for (const auto [position, operation] : llvm::enumerate(block.operations)) {
      position_[operation] = position + 1;
      if (is_inlined_[operation]) continue;
      const ir::PlaceId place = expressions_[operation].place;
      const ValueId value = lower_operation(operation);
      if (value != body_.variable_of[operation])
        node.statements.push_back(assignment(body_.variable_of[operation], value, place));
    }
    node.exit = {.kind = kind_of(exit.kind), .value = lower_operand(exit.value), .place = exit.place};
    if (is_try(node.exit, expressions_)) node.exit.kind = Kind::Try;

    std::map<std::pair<BlockId, llvm::SmallVector<ValueId, 2>>, NodeId> steps;
    for (const ir::Edge& edge : exit.edges) {
      const auto [step, is_new] = steps.try_emplace({edge.target, edge.arguments}, edge.target);
      if (is_new) {
        Statements copies;
        append_copies(edge, exit.place, exit.kind == ir::Exit::Jump ? node.statements : copies);
        if (!copies.empty()) step->second = flow_.add_step(std::move(copies), edge.target);
      }
      node.next.push_back(step->second);
    }
    for (const ValueId label : exit.cases) node.cases.push_back({label});
    flow_[id] = std::move(node);
  }

  void bypass_empty_nodes() {
    for (const NodeId from : graph::depth_first_tree(flow_.graph()).postorder) {
      for (NodeId& target : flow_[from].next) {
        const Node& node = flow_[target];
        if (!node.statements.empty() || node.exit.kind != Kind::Goto || node.advice != none) continue;
        target = node.next[0];
      }
    }
  }

  /// Leaves one edge to each target.
  void group_cases(Node& node) {
    const NodeId fallback = node.next.back();
    llvm::MapVector<NodeId, std::vector<ValueId>> groups;
    for (const auto [target, labels] : llvm::zip(node.next, node.cases))
      if (target != fallback) llvm::append_range(groups[target], labels);
    node.next.clear();
    node.cases.clear();
    for (auto& [target, labels] : groups) {
      node.next.push_back(target);
      node.cases.push_back(std::move(labels));
    }
    node.next.push_back(fallback);
    if (node.cases.size() == 1 && node.cases[0].size() == 1) {
      node.exit.kind = Kind::If;
      node.exit.value = expressions_.equal(node.exit.value, node.cases[0][0]);
      node.cases.clear();
    }
  }

  Body& body_;
  Expressions& expressions_;
  std::vector<ir::Block>& blocks_;
  const std::vector<bool>& is_inlined_;
  std::vector<std::uint32_t> position_ = std::vector<std::uint32_t>(is_inlined_.size());
  Flow flow_;
};

}  // namespace

Flow build_flow(Body& body, const std::vector<bool>& is_inlined) { return FlowBuilder(body, is_inlined).run(); }

}  // namespace stagecraft::structure
