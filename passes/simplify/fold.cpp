// One walk in reverse post-order. It follows only the edges that can be taken, so that a constant branch makes the
// arguments after it constant in the same walk.
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/uses.h"
#include "passes/simplify/control_flow.h"
#include "passes/simplify/rewriter.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;

Rewriter::Rewriter(Module& module, Function& function, bool is_algebraic)
    : Builder(module, function), is_algebraic_(is_algebraic), homes_(function.values.size(), none) {}

ValueId Rewriter::add_folded(ValueId id) {
  const Value operation = function().values[id];
  place_ = operation.place;
  ValueId result = is_algebraic_ ? fold_algebra(*this, operation) : none;
  if (result == none) result = fold_constants(*this, operation);
  if (result == none) result = fold_identities(*this, operation);
  if (result != none) return result;
  function().blocks[block_].operations.push_back(id);
  homes_.resize(function().values.size(), none);
  homes_[id] = block_;
  return id;
}

ValueId Rewriter::make(Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands, std::uint32_t index) {
  return add_folded(create(
      {.opcode = opcode, .type = type, .index = index, .operands{operands.begin(), operands.end()}, .place = place_}));
}

std::optional<llvm::APInt> Rewriter::bits_of(ValueId id) const {
  const llvm::APInt* bits = constant_of(function(), id);
  return bits ? std::optional(*bits) : std::nullopt;
}

std::optional<llvm::APFloat> Rewriter::floating_of(ValueId id) const {
  const llvm::APInt* bits = constant_of(function(), id);
  return bits ? std::optional(to_floating(type_of(id), *bits)) : std::nullopt;
}

namespace {

bool fold_terminator(const Function& function, Terminator& exit) {
  if (exit.kind != Exit::Branch && exit.kind != Exit::Switch) return false;
  const llvm::APInt* value = constant_of(function, exit.value);
  if (!value) return remove_idle_choices(exit);
  exit = {.kind = Exit::Jump, .edges = {edge_taken(function, exit, *value)}, .place = exit.place};
  return true;
}

bool fold_function(Module& module, Function& function, bool is_algebraic) {
  const BlockOrder order(function);
  const LoopPragmas pragmas(function, order);
  Rewriter rewriter(module, function, is_algebraic);
  Replacements replacements;
  // For each block, what the edges so far agree to pass to each argument, or `none`. Nothing if there was no edge.
  std::vector<std::optional<llvm::SmallVector<ValueId, 2>>> agreed(function.blocks.size());
  bool has_lost_edges = false;
  for (const BlockId number : order.blocks) {
    const auto& passed = agreed[number];
    if (number != 0 && !passed && !order.is_header[number]) continue;
    Block& block = function.blocks[number];
    if (passed && !order.is_header[number])
      for (const auto [argument, value] : llvm::zip(block.arguments, *passed))
        if (value != none && rewriter.type_of(value) == rewriter.type_of(argument))
          replacements.replace(argument, value);

    rewriter.enter(number);
    for (const ValueId id : std::exchange(block.operations, {})) {
      for (ValueId& operand : function.values[id].operands) operand = replacements.resolve(operand);
      replacements.replace(id, rewriter.add_folded(id));
    }
    for_each_terminator_use(block.terminator, [&](ValueId& used) { used = replacements.resolve(used); });
    has_lost_edges |= fold_terminator(function, block.terminator);
    for (const Edge& edge : block.terminator.edges) {
      auto& common = agreed[edge.target];
      if (!common) common = edge.arguments;
      for (const auto [earlier, value] : llvm::zip(*common, edge.arguments))
        if (earlier != value) earlier = none;
    }
  }
  if (has_lost_edges) {
    pragmas.remove_orphans(function);
    remove_unreachable_blocks(function);
  }
  return replacements.apply(function) || has_lost_edges;
}

}  // namespace

bool fold(Module& module, Function& function) { return fold_function(module, function, false); }
bool fold_algebraically(Module& module, Function& function) { return fold_function(module, function, true); }

}  // namespace stagecraft::simplify
