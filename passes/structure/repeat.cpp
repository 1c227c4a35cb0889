// Undoes the sharing of values that a reader would rather see twice.
#include <llvm/ADT/STLExtras.h>

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

constexpr std::size_t largest_repeated_test = 10;
constexpr std::uint8_t longest_repeated_path = 8;

/// The block from which a loop is entered, if there is one that does nothing else afterwards. Makes one if it can.
BlockId preheader_of(ir::Function& function, const graph::Graph& graph, const graph::Loop& loop,
                     const graph::DominatorTree& dominators) {
  if (!loop.is_reducible || graph.predecessors(loop.header).size() != loop.latches.size() + 1) return none;
  const BlockId entry = dominators.parent(loop.header);
  if (function.blocks[entry].terminator.kind == ir::Exit::Jump) return entry;
  auto& edges = function.blocks[entry].terminator.edges;
  ir::Edge& edge = *llvm::find_if(edges, [&](const ir::Edge& each) { return each.target == loop.header; });
  ir::Block made{{}, {}, {.kind = ir::Exit::Jump, .edges = {edge}}};
  edge = {static_cast<BlockId>(function.blocks.size())};
  function.blocks.push_back(std::move(made));
  return function.blocks.size() - 1;
}

class LoopTests {
 public:
  explicit LoopTests(Expressions& expressions) : expressions_(expressions), function_(expressions.function()) {
    for (const BlockId block : dominators_.preorder()) {
      ir::for_each_use_in(function_, block, [&](ValueId id) {
        if (homes_[id] == block) return;
        if (first_user_[id] == none) first_user_[id] = block;
        last_user_[id] = block;
      });
    }
  }

  void isolate() {
    for (graph::LoopId loop = 0; loop < forest_.loops().size(); ++loop) {
      const BlockId header = forest_[loop].header;
      const auto successors = graph_.successors(header);
      if (function_.blocks[header].terminator.kind != ir::Exit::Branch ||
          function_.blocks[header].operations.size() > largest_repeated_test ||
          forest_.contains(loop, successors[0]) == forest_.contains(loop, successors[1]))
        continue;
      hoist_shared_invariants(loop);
      repeat_in(header, successors[forest_.contains(loop, successors[0]) ? 0 : 1]);
    }
  }

 private:
  bool is_shared(ValueId id) const { return id < first_user_.size() && first_user_[id] != none; }

  void hoist_shared_invariants(graph::LoopId loop) {
    const BlockId header = forest_[loop].header;
    std::vector<ValueId> invariants;
    for (const ValueId id : function_.blocks[header].operations) {
      const auto is_invariant = [&](ValueId operand) {
        return operand < homes_.size() && (homes_[operand] != header || llvm::is_contained(invariants, operand));
      };
      if (expressions_.own_access(id) == Access::None && llvm::all_of(expressions_[id].operands, is_invariant))
        invariants.push_back(id);
    }
    if (llvm::none_of(invariants, [&](ValueId id) { return is_shared(id); })) return;
    const BlockId preheader = preheader_of(function_, graph_, forest_[loop], dominators_);
    if (preheader == none) return;
    llvm::append_range(function_.blocks[preheader].operations, invariants);
    std::erase_if(function_.blocks[header].operations, [&](ValueId id) { return llvm::is_contained(invariants, id); });
  }

  /// Moves the header's shared operations to the start of the body, and leaves copies for the test.
  void repeat_in(BlockId header, BlockId body) {
    ir::Block& test = function_.blocks[header];
    std::vector<ValueId> moved;
    for (const ValueId id : llvm::reverse(test.operations)) {
      if (expressions_.own_access(id) == Access::Effect) return;
      const auto needs = [&](ValueId user) { return llvm::is_contained(expressions_[user].operands, id); };
      const auto passes = [&](const ir::Edge& edge) { return llvm::is_contained(edge.arguments, id); };
      if (llvm::any_of(test.terminator.edges, passes)) return;
      if (!is_shared(id) && llvm::none_of(moved, needs)) continue;
      const Opcode opcode = expressions_[id].opcode;
      const bool is_cheap =
          opcode == Opcode::Load || (opcode < Opcode::Load && opcode != Opcode::Math &&
                                     !ir::is_floating(expressions_.module().types, expressions_[id].type));
      if (!is_cheap) return;
      if (is_shared(id) &&
          !(dominators_.dominates(body, first_user_[id]) && dominators_.dominates(body, last_user_[id])))
        return;
      moved.insert(moved.begin(), id);
    }
    if (moved.empty() || graph_.predecessors(body).size() != 1) return;

    llvm::SmallDenseMap<ValueId, ValueId> copies;
    const auto use_copy = [&](ValueId& id) {
      if (copies.contains(id)) id = copies[id];
    };
    for (ValueId& id : test.operations) {
      if (llvm::is_contained(moved, id)) {
        ir::Value copy = expressions_[id];
        copy.name = 0;
        const ValueId original = std::exchange(id, expressions_.add(std::move(copy)));
        copies[original] = id;
      }
      llvm::for_each(function_.values[id].operands, use_copy);
    }
    use_copy(test.terminator.value);
    std::vector<ValueId>& operations = function_.blocks[body].operations;
    operations.insert(operations.begin(), moved.begin(), moved.end());
    remove_unused_copies(test);
  }

  void remove_unused_copies(ir::Block& test) const {
    std::vector<ValueId> used = {test.terminator.value};
    for (const ValueId id : llvm::reverse(test.operations))
      if (llvm::is_contained(used, id)) llvm::append_range(used, expressions_[id].operands);
    std::erase_if(test.operations, [&](ValueId id) { return !llvm::is_contained(used, id); });
  }

  Expressions& expressions_;
  ir::Function& function_;
  const graph::Graph graph_{function_};
  const graph::DominatorTree dominators_{graph_};
  const graph::LoopForest forest_{graph_};
  const std::vector<BlockId> homes_ = ir::defining_blocks(function_);
  /// The other blocks that use each value, at the two ends of the dominator tree's preorder.
  std::vector<BlockId> first_user_ = std::vector<BlockId>(homes_.size(), none);
  std::vector<BlockId> last_user_ = first_user_;
};

class CheapValues {
 public:
  explicit CheapValues(Expressions& expressions) : expressions_(expressions), function_(expressions.function()) {}

  void repeat() {
    const std::vector<BlockId> order = graph::reverse_post_order(graph::Graph(function_));
    for (const BlockId block : order) note_uses(function_.blocks[block]);
    for (const BlockId block : order)
      for (const ValueId id : function_.blocks[block].operations) choose(id);
    for (const BlockId id : order) {
      ir::Block& block = function_.blocks[id];
      for (const ValueId operation : std::exchange(block.operations, {})) {
        if (path_length_[operation] != 0) continue;
        copy_operands(operation, block);
        block.operations.push_back(operation);
      }
      ir::for_each_terminator_use(block.terminator, [&](ValueId& used) { used = copy_of(used, block); });
    }
  }

 private:
  void note_uses(const ir::Block& block) {
    for (const ValueId id : block.operations) {
      const ir::Value& user = expressions_[id];
      const bool is_address = ir::is_address_arithmetic(user.opcode);
      const bool dereferences =
          user.opcode != Opcode::Offset && (is_address || user.opcode == Opcode::Load || user.opcode == Opcode::Store);
      for (const auto [i, operand] : llvm::enumerate(user.operands))
        if (!(i == 0 ? dereferences : is_address)) has_plain_use_[operand] = true;
    }
    ir::for_each_terminator_use(block.terminator, [&](ValueId id) { has_plain_use_[id] = true; });
  }

  void choose(ValueId id) {
    const ir::Value& value = expressions_[id];
    const ir::TypeTable& types = expressions_.module().types;
    bool is_cheap = false;
    if (value.opcode == Opcode::Convert) {
      const ir::Type& from = types[expressions_[value.operands[0]].type];
      const bool widens = (from.kind == ir::TypeKind::Integer || from.kind == ir::TypeKind::Enum) &&
                          ir::is_integer(types, value.type) && from.bits <= types[value.type].bits;
      is_cheap = widens && (value.type == ir::builtin::Int || !has_plain_use_[id]);
    } else if (ir::is_address_arithmetic(value.opcode)) {
      is_cheap = value.opcode != Opcode::Offset || !has_plain_use_[id];
    }
    if (!is_cheap) return;
    const std::uint8_t length = path_length_[value.operands[0]] + 1;
    if ((value.name == 0 && length <= longest_repeated_path) ||
        ir::fits_no_pointer(expressions_.module(), function_, value))
      path_length_[id] = length;
  }

  void copy_operands(ValueId user, ir::Block& block) {
    for (std::size_t i = 0; i < expressions_[user].operands.size(); ++i) {
      const ValueId copy = copy_of(expressions_[user].operands[i], block);
      function_.values[user].operands[i] = copy;
    }
  }

  ValueId copy_of(ValueId id, ir::Block& block) {
    if (path_length_[id] == 0) return id;
    const ValueId copy = expressions_.add(expressions_[id]);
    function_.values[copy].name = 0;
    copy_operands(copy, block);
    block.operations.push_back(copy);
    return copy;
  }

  Expressions& expressions_;
  ir::Function& function_;
  std::vector<bool> has_plain_use_ = std::vector<bool>(expressions_.size());  ///< Neither as a place nor as an index.
  std::vector<std::uint8_t> path_length_ = std::vector<std::uint8_t>(expressions_.size());  ///< 0 if not repeated.
};

}  // namespace

void isolate_loop_tests(Expressions& expressions) { LoopTests(expressions).isolate(); }

void repeat_cheap_values(Expressions& expressions) { CheapValues(expressions).repeat(); }

std::vector<ValueId> preset_loop_results(Expressions& expressions) {
  ir::Function& function = expressions.function();
  const graph::Graph graph(function);
  const graph::DominatorTree dominators(graph);
  const graph::LoopForest forest(graph);
  const std::vector<BlockId> homes = ir::defining_blocks(function);
  std::vector<ValueId> presets;
  for (graph::LoopId loop = 0; loop < forest.loops().size(); ++loop) {
    const BlockId header = forest[loop].header;
    if (function.blocks[header].terminator.kind != ir::Exit::Branch) continue;
    const std::size_t exit = forest.contains(loop, graph.successors(header)[0]) ? 1 : 0;
    const BlockId follow = graph.successors(header)[exit];
    const auto arguments = function.blocks[header].terminator.edges[exit].arguments;
    const auto is_known_before = [&](ValueId id) {
      return ir::is_leaf(expressions[id].opcode) || (id < homes.size() && !forest.contains(loop, homes[id]));
    };
    if (forest.contains(loop, follow) || forest.is_header(follow) || dominators.parent(follow) != header ||
        llvm::none_of(arguments, is_known_before))
      continue;
    const BlockId preheader = preheader_of(function, graph, forest[loop], dominators);
    for (std::size_t i = 0; preheader != none && i < arguments.size(); ++i) {
      if (!is_known_before(arguments[i])) continue;
      const TypeId type = expressions[function.blocks[follow].arguments[i]].type;
      presets.push_back(expressions.add({Opcode::Convert, type, 0, {arguments[i]}}));
      function.blocks[preheader].operations.push_back(presets.back());
      function.blocks[header].terminator.edges[exit].arguments[i] = presets.back();
    }
  }
  return presets;
}

}  // namespace stagecraft::structure
