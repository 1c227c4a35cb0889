#include "translator/trace/build_ir.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "translator/trace/actions.h"
#include "translator/trace/slots.h"

namespace stagecraft::trace {
namespace {

/// Of the cells that are not in memory. Writing to a place reads its pointer.
Accesses value_accesses(const Steps& steps) {
  Accesses accesses(steps.cell_count);
  for (graph::Node node = 0; node < steps.blocks.size(); ++node)
    for (const Step& step : steps.blocks[node].steps) {
      const llvm::ArrayRef<Operand> operands = steps.operands_of(step);
      for (const Operand& operand : llvm::reverse(operands)) {
        if (!operand.is_cell() || operand.slot() != ir::none) continue;
        const bool is_written = &operand == operands.begin() && operand.kind != Kind::Place;
        is_written ? accesses.write(operand.cell(), node) : accesses.read(operand.cell(), node);
      }
    }
  return accesses;
}

/// Fills the blocks in reverse post-order, so that a definition has its value before any block that it dominates.
class BodyBuilder {
 public:
  BodyBuilder(const Steps& steps, const Dominance& dominance, Catalog& catalog, ir::Function& function)
      : steps_(steps),
        dominance_(dominance),
        reaching_(value_accesses(steps).solve(dominance)),
        cursor_(catalog, function, steps.cell_count),
        function_(function),
        values_(reaching_.definition_count, ir::none),
        cell_types_(steps.cell_count, ir::builtin::Void) {
    for (const Operand& operand : steps.operands)
      if (operand.is_variable()) cell_types_[operand.cell()] = operand.type;
  }

  void build() {
    function_.blocks.resize(steps_.blocks.size());
    function_.values.reserve(steps_.operands.size() / 2);
    for (const graph::Node node : dominance_.tree.reverse_post_order()) fill(node);
    for (graph::Node node = 0; node < steps_.blocks.size(); ++node) pass_arguments(node);
  }

 private:
  /// The pointers that meet in a place may differ in their qualifiers.
  ir::TypeId merged_type(const Merge& merge) {
    if (cell_types_[merge.cell] != ir::builtin::Void) return cell_types_[merge.cell];
    ir::TypeTable& types = cursor_.types();
    ir::TypeId pointee = ir::builtin::Void;
    bool is_const = false;
    bool is_volatile = false;
    for (const Definition source : merge.sources) {
      if (values_[source] == ir::none) continue;
      pointee = cursor_.pointee_of(values_[source]);
      const ir::Type& element = types[ir::innermost_element(types, pointee)];
      is_const |= element.is_const;
      is_volatile |= element.is_volatile;
    }
    return types.pointer_to(types.qualified(pointee, is_const, is_volatile));
  }

  void fill(graph::Node node) {
    const BlockLinks& links = reaching_.blocks[node];
    for (const Merge& merge : links.merges)
      values_[merge.definition] = cursor_.builder().add_argument(node, merged_type(merge), cursor_.name_of(merge.cell));
    for (const Link& input : links.inputs) cursor_.contents(input.cell) = values_[input.definition];

    // A path that ends without saying how has crashed.
    const StepBlock& block = steps_.blocks[node];
    ir::Terminator& exit = function_.blocks[node].terminator;
    exit.kind = block.successors.empty() ? ir::Exit::Trap : ir::Exit::Jump;
    for (const Step& step : block.steps) {
      cursor_.move_to(node, step.place);
      perform(cursor_, step, steps_.operands_of(step), exit);
    }
    for (const graph::Node successor : block.successors) exit.edges.push_back({.target = successor});
    for (const Link& output : links.outputs) values_[output.definition] = cursor_.contents(output.cell);
  }

  void pass_arguments(graph::Node node) {
    const std::vector<Merge>& merges = reaching_.blocks[node].merges;
    if (merges.empty()) return;
    for (const auto [position, predecessor] : llvm::enumerate(dominance_.graph.predecessors(node))) {
      ir::Terminator& exit = function_.blocks[predecessor].terminator;
      ir::Edge& edge = exit.edges[exit.edges[0].target == node ? 0 : 1];
      cursor_.move_to(predecessor, exit.place);
      for (const Merge& merge : merges) {
        const ir::TypeId type = cursor_.type_of(values_[merge.definition]);
        const ir::ValueId value = values_[merge.sources[position]];
        edge.arguments.push_back(value == ir::none ? cursor_.zero(type) : cursor_.convert(value, type));
      }
    }
  }

  const Steps& steps_;
  const Dominance& dominance_;
  Reaching reaching_;
  Cursor cursor_;
  ir::Function& function_;
  std::vector<ir::ValueId> values_;     ///< Of each definition. `none` if it leaves the variable uninitialized.
  std::vector<ir::TypeId> cell_types_;  ///< Void for a place.
};

}  // namespace
}  // namespace stagecraft::trace

namespace stagecraft {

void build_ir(Trace trace, ir::Module& module) {
  trace::Catalog catalog(std::move(trace.interned), trace.places, module);
  for (ir::Function& entry : module.functions) entry.is_entry = true;
  module.functions.resize(trace.functions.size());

  // A call needs the signature of its callee, so all are decoded first.
  std::vector<trace::Steps> bodies;
  for (auto [traced, function] : llvm::zip(trace.functions, module.functions))
    bodies.push_back(trace::decode(std::move(traced), catalog, function));
  for (auto [body, function] : llvm::zip(bodies, module.functions)) {
    trace::Steps steps = std::move(body);
    const trace::TryBodies try_bodies = trace::separate_tries(steps, catalog);
    const trace::Dominance dominance(trace::graph_of(steps));
    trace::assign_slots(steps, dominance, try_bodies, catalog, function);
    trace::BodyBuilder(steps, dominance, catalog, function).build();
    trace::expose_slots(try_bodies, catalog, function);
  }
}

}  // namespace stagecraft
