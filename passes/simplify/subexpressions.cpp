#include <llvm/ADT/STLExtras.h>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/numbering.h"
#include "passes/simplify/scoped_table.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// `row * n + k` is written again rather than kept in a variable. The compiler shares it anyway.
constexpr unsigned max_repeated_cost = 2;

/// What one operation adds to an expression that is written twice.
unsigned repetition_cost(const Module& module, const Value& value) {
  if (is_address_arithmetic(value.opcode) || value.opcode == Opcode::Convert) return 0;
  const bool is_slow = value.opcode == Opcode::Call || value.opcode == Opcode::Math || value.opcode == Opcode::Divide ||
                       value.opcode == Opcode::Remainder;
  return is_slow || is_floating(module.types, value.type) ? max_repeated_cost + 1 : 1;
}

class Sharer {
 public:
  Sharer(Module& module, Function& function) : module_(module), function_(function) {}

  bool run() {
    std::vector<std::pair<BlockId, bool>> decided;
    for (const BlockId block : dominators_.preorder()) {
      available_.enter(block);
      truths_.enter(block);
      learn_from_edge_into(block);
      for (const ValueId id : function_.blocks[block].operations) share(id);
      const Terminator& exit = function_.blocks[block].terminator;
      if (exit.kind != Exit::Branch || constant_of(function_, exit.value)) continue;
      const auto [test, is_inverted] = without_not(exit.value);
      if (const auto truth = truths_.find(test)) decided.emplace_back(block, *truth != is_inverted);
    }
    if (decided.empty()) return replacements_.apply(function_);
    Builder builder(module_, function_);
    for (const auto& [block, truth] : decided) function_.blocks[block].terminator.value = builder.boolean(truth);
    replacements_.apply(function_);
    return true;
  }

 private:
  std::pair<ValueId, bool> without_not(ValueId condition) const {
    const Value& value = function_.values[condition];
    return {numbers_[value.opcode == Opcode::Not ? value.operands[0] : condition], value.opcode == Opcode::Not};
  }

  void learn_from_edge_into(BlockId block) {
    if (graph_.predecessors(block).size() != 1) return;
    const Terminator& exit = function_.blocks[graph_.predecessors(block)[0]].terminator;
    if (exit.kind != Exit::Branch) return;
    const auto [test, is_inverted] = without_not(exit.value);
    truths_.set(test, (exit.edges[0].target == block) != is_inverted);
  }

  void share(ValueId id) {
    if (!is_repeated_[numbers_[id]] || has_effect(module_, function_, function_.values[id])) return;
    const std::optional<ValueId> earlier = available_.find(numbers_[id]);
    if (!earlier) return available_.set(numbers_[id], id);
    const Value& value = function_.values[id];
    unsigned cost = repetition_cost(module_, value);
    const bool is_free = cost == 0;
    for (const ValueId operand : value.operands) cost += costs_[operand];
    if (cost > max_repeated_cost && !is_free)
      replacements_.replace(id, *earlier);
    else
      costs_[id] = cost;
  }

  std::vector<bool> repeated_numbers() const {
    std::vector<bool> result(function_.values.size());
    for (const auto [id, number] : llvm::enumerate(numbers_.numbers))
      if (number != id) result[number] = true;
    return result;
  }

  Module& module_;
  Function& function_;
  const graph::Graph graph_{function_};
  const graph::DominatorTree dominators_{graph_};
  const ValueNumbers numbers_{module_, function_, dominators_.reverse_post_order()};
  const std::vector<bool> is_repeated_ = repeated_numbers();
  std::vector<unsigned> costs_ = std::vector<unsigned>(function_.values.size());  ///< Of the repeats that stay.
  ScopedTable<ValueId, ValueId> available_{dominators_};
  ScopedTable<ValueId, bool> truths_{dominators_};
  Replacements replacements_;
};

}  // namespace

bool share_subexpressions(Module& module, Function& function) { return Sharer(module, function).run(); }

}  // namespace stagecraft::simplify
