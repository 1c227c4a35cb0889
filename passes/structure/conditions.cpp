#include <llvm/ADT/STLExtras.h>

#include "passes/graph/graph.h"
#include "passes/structure/inliner.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

/// A longer block is merged into its predecessor at the end, lest a chain of them be copied over and over.
constexpr std::size_t longest_block_merged_early = 32;

class ConditionFolder {
 public:
  ConditionFolder(Body& body, Inliner& inliner)
      : expressions_(body.expressions), blocks_(expressions_.function().blocks), inliner_(inliner) {}

  void run() {
    const graph::Graph graph(expressions_.function());
    for (BlockId block = 0; block < graph.size(); ++block) predecessors_.push_back(graph.predecessors(block).size());
    for (const BlockId block : graph::depth_first_tree(graph).postorder) {
      // Each fold lengthens the block's expression, which has to stay of bounded size.
      for (int folds = 0; folds < 8 && blocks_[block].terminator.kind == ir::Exit::Branch; ++folds)
        if (!fold_test(block, 0) && !fold_test(block, 1) && !fold_choice(block)) break;
    }
  }

 private:
  bool is_private(const ir::Edge& edge) const { return predecessors_[edge.target] == 1 && edge.arguments.empty(); }

  ValueId truth(bool value) {
    const ValueId id = expressions_.integer(ir::builtin::Bool, value ? 1 : 0);
    return inliner_.add(expressions_[id]);
  }

  /// `if (a) { if (b) goto x; } goto y;` is `if (a && b) goto x; goto y;`, and likewise with the sides exchanged.
  bool fold_test(BlockId id, std::size_t side) {
    ir::Terminator& outer = blocks_[id].terminator;
    const BlockId second = outer.edges[side].target;
    const ir::Terminator inner = blocks_[second].terminator;
    if (!is_private(outer.edges[side]) || inner.kind != ir::Exit::Branch) return false;
    const ir::Edge shared = outer.edges[1 - side];
    const auto is_shared = [&](const ir::Edge& edge) {
      return edge.target == shared.target && edge.arguments == shared.arguments;
    };
    if (llvm::none_of(inner.edges, is_shared) || !inliner_.is_one_expression(second)) return false;

    const bool is_aligned = is_shared(inner.edges[1 - side]);
    ir::Value select{Opcode::Select, ir::builtin::Bool, 0, {outer.value, none, none}, 0, outer.place};
    select.operands[1 + side] =
        is_aligned ? inner.value : inliner_.add_lazy({Opcode::Not, ir::builtin::Bool, 0, {inner.value}});
    select.operands[2 - side] = truth(side == 1);
    outer.value = inliner_.add(std::move(select));
    outer.edges[side] = inner.edges[is_aligned ? side : 1 - side];
    blocks_[id].operations.push_back(outer.value);
    inliner_.make_lazy(second, outer.value);
    blocks_[second] = {};
    --predecessors_[shared.target];
    for (const ValueId argument : shared.arguments) inliner_.forget_use(argument);
    return true;
  }

  /// Whether `?:` would say it better than `if`: not where the source assigned to a variable on either side.
  bool reads_as_choice(ValueId result, llvm::ArrayRef<ir::Edge> arrivals, llvm::ArrayRef<BlockId> sides) const {
    const auto passes_constant = [&](const ir::Edge& edge) { return expressions_.is_constant(edge.arguments[0]); };
    if (expressions_[result].type == ir::builtin::Bool && llvm::any_of(arrivals, passes_constant)) return true;
    const std::string_view name = expressions_.name(result);
    for (const ir::Edge& edge : arrivals)
      if (!name.empty() && !passes_constant(edge) && expressions_.name(edge.arguments[0]) == name) return false;
    for (const BlockId side : sides)
      for (const ValueId id : blocks_[side].operations)
        if (expressions_[id].opcode == Opcode::Select || expressions_[id].name != 0) return false;
    return true;
  }

  /// Two sides that only compute the one argument of the block where they meet.
  bool fold_choice(BlockId id) {
    ir::Terminator& exit = blocks_[id].terminator;
    llvm::SmallVector<ir::Edge, 2> arrivals;
    llvm::SmallVector<BlockId, 2> sides;
    for (const ir::Edge& edge : exit.edges) {
      const bool has_side = is_private(edge) && blocks_[edge.target].terminator.kind == ir::Exit::Jump;
      if (has_side) sides.push_back(edge.target);
      arrivals.push_back(has_side ? blocks_[edge.target].terminator.edges[0] : edge);
    }
    const BlockId join = arrivals[0].target;
    if (join != arrivals[1].target || predecessors_[join] != 2 || blocks_[join].arguments.size() != 1) return false;
    const ValueId result = blocks_[join].arguments[0];
    if (!reads_as_choice(result, arrivals, sides) ||
        !llvm::all_of(sides, [&](BlockId side) { return inliner_.is_one_expression(side); }))
      return false;

    ir::Value& select = expressions_.function().values[result];
    select.opcode = Opcode::Select;
    select.operands = {exit.value, arrivals[0].arguments[0], arrivals[1].arguments[0]};
    select.place = exit.place;
    blocks_[id].operations.push_back(result);
    for (const BlockId side : sides) {
      inliner_.make_lazy(side, result);
      blocks_[side] = {};
    }
    blocks_[join].arguments.clear();
    predecessors_[join] = 1;
    exit = {.kind = ir::Exit::Jump, .edges = {{join}}};
    if (blocks_[join].operations.size() <= longest_block_merged_early) {
      ir::Block next = std::exchange(blocks_[join], {});
      llvm::append_range(blocks_[id].operations, next.operations);
      exit = std::move(next.terminator);
    }
    return true;
  }

  Expressions& expressions_;
  std::vector<ir::Block>& blocks_;
  Inliner& inliner_;
  std::vector<std::uint32_t> predecessors_;
};

}  // namespace

void fold_conditions(Body& body, Inliner& inliner) {
  ConditionFolder(body, inliner).run();
  merge_straight_blocks(body);
}

}  // namespace stagecraft::structure
