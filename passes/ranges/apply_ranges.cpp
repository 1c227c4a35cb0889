#include <llvm/ADT/DenseSet.h>

#include <map>

#include "passes/graph/graph.h"
#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/ranges/passes.h"
#include "passes/ranges/whole_numbers.h"

namespace stagecraft::ranges {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::ValueId;

/// One `assume` in the source may have many copies, and `assume(a && b)` may even be a copy for each outcome. So a
/// false copy is only a path that is never taken, unless no copy holds or no path gets past them.
void check_assumes(const ir::Module& module, const ir::Function& function, const Ranges& ranges) {
  if (ranges.false_assumes.empty()) return;
  const llvm::DenseSet<ValueId> is_false(ranges.false_assumes.begin(), ranges.false_assumes.end());
  llvm::DenseSet<ir::PlaceId> may_hold;
  bool may_end = false;
  for (const auto [id, block] : llvm::enumerate(function.blocks)) {
    if (!ranges.is_reached[id]) continue;
    bool is_passed = true;
    for (const ValueId operation : block.operations) {
      is_passed &= !is_false.contains(operation);
      if (is_passed && function.values[operation].opcode == Opcode::Assume)
        may_hold.insert(function.values[operation].place);
    }
    may_end |= is_passed && block.terminator.edges.empty();
  }
  const bool has_end =
      llvm::any_of(function.blocks, [](const ir::Block& block) { return block.terminator.edges.empty(); });
  for (const ValueId id : ranges.false_assumes)
    if (const ir::PlaceId place = function.values[id].place;
        (has_end && !may_end && ranges.false_assumes.size() == 1) || !may_hold.contains(place))
      throw InputError(module.places[place], "this 'assume' is provably false");
}

void explain_ranges(const ir::Module& module, const ir::Function& function, const Ranges& ranges,
                    Diagnostics& remarks) {
  // One range for all values of a name, at the first place where it gets one.
  std::map<std::pair<ir::TextId, ir::TypeId>, std::pair<ir::PlaceId, Range>> variables;
  for (const auto [id, range] : llvm::enumerate(ranges.of)) {
    const ir::Value& value = function.values[id];
    if (value.name == 0 || ir::is_leaf(value.opcode)) continue;
    auto& [place, known] = variables[{value.name, value.type}];
    if (place == 0) place = value.place;
    known = join(module.types[value.type], known, range);
  }
  const auto remark = [&](ir::PlaceId place, const std::string& subject, ir::TypeId type, const Range& range) {
    if (const std::string text = describe(module.types[type], range); !text.empty())
      remarks.push_back(
          {Severity::Remark, module.places[place != 0 ? place : function.place], subject + " lies in " + text});
  };
  for (const auto& [variable, known] : variables)
    remark(known.first, "'" + module.texts[variable.first] + "'", variable.second, known.second);
  for (const auto& [array, range] : ranges.arrays) {
    const std::uint32_t index = function.values[array.address].index;
    const std::string& name = array.is_table ? module.globals[index].name : module.texts[function.slots[index].name];
    if (!name.empty() && !array.accesses.empty())
      remark(function.values[array.accesses[0]].place, "each element of '" + name + "'", array.element, range);
  }
}

/// The blocks that do nothing before a false Assume. An edge to one is as good as infeasible.
std::vector<bool> doomed_blocks(const ir::Module& module, const ir::Function& function, const Ranges& ranges) {
  std::vector<bool> is_doomed(function.blocks.size());
  if (ranges.false_assumes.empty()) return is_doomed;
  const llvm::DenseSet<ValueId> is_false(ranges.false_assumes.begin(), ranges.false_assumes.end());
  for (const BlockId id : graph::depth_first_tree(graph::Graph(function)).postorder) {
    const ir::Block& block = function.blocks[id];
    const auto first = llvm::find_if(block.operations, [&](ValueId operation) {
      const ir::Value& value = function.values[operation];
      return value.opcode == Opcode::Assume ? is_false.contains(operation) : ir::has_effect(module, function, value);
    });
    if (first != block.operations.end())
      is_doomed[id] = is_false.contains(*first);
    else
      is_doomed[id] = block.terminator.kind == ir::Exit::Jump && is_doomed[block.terminator.edges[0].target];
  }
  return is_doomed;
}

/// Leaves a terminator as it is if none of its edges is feasible.
bool remove_edges(ir::Terminator& exit, llvm::function_ref<bool(std::uint32_t)> is_infeasible) {
  llvm::SmallVector<std::uint32_t, 2> kept;
  for (std::uint32_t edge = 0; edge < exit.edges.size(); ++edge)
    if (!is_infeasible(edge)) kept.push_back(edge);
  if (kept.empty() || kept.size() == exit.edges.size()) return false;
  ir::Terminator rest{.kind = ir::Exit::Jump, .place = exit.place};
  for (const std::uint32_t edge : kept) {
    rest.edges.push_back(exit.edges[edge]);
    if (edge != kept.back()) rest.cases.push_back(exit.cases[edge]);
  }
  if (kept.size() > 1) {
    rest.kind = ir::Exit::Switch;
    rest.value = exit.value;
  }
  exit = std::move(rest);
  return true;
}

bool remove_infeasible_edges(ir::Module& module, ir::Function& function, const Ranges& ranges) {
  if (ranges.infeasible_edges.empty() && ranges.false_assumes.empty()) return false;
  const std::vector<bool> is_doomed = doomed_blocks(module, function, ranges);
  llvm::DenseSet<std::pair<BlockId, std::uint32_t>> infeasible;
  for (const Arrival& arrival : ranges.infeasible_edges) infeasible.insert({arrival.from, arrival.edge});
  ir::Builder builder(module, function);
  bool has_changed = false;
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    ir::Terminator& exit = function.blocks[block].terminator;
    if (exit.kind == ir::Exit::Branch && is_doomed[exit.edges[0].target] != is_doomed[exit.edges[1].target]) {
      // The branch is about to go, and what it said is worth keeping.
      const ValueId fact = is_doomed[exit.edges[1].target]
                               ? exit.value
                               : builder.append(block, Opcode::Not, ir::builtin::Bool, {exit.value});
      builder.append(block, Opcode::Assume, ir::builtin::Void, {fact});
    }
    has_changed |= remove_edges(exit, [&](std::uint32_t edge) {
      return infeasible.contains({block, edge}) || is_doomed[exit.edges[edge].target];
    });
  }
  return has_changed;
}

bool remove_assumes_if(ir::Function& function, llvm::function_ref<bool(ValueId)> is_removed) {
  std::size_t removed = 0;
  for (ir::Block& block : function.blocks)
    removed += std::erase_if(
        block.operations, [&](ValueId id) { return function.values[id].opcode == Opcode::Assume && is_removed(id); });
  return removed != 0;
}

bool replace_decided_values(ir::Module& module, ir::Function& function, const Ranges& ranges) {
  ir::Replacements replacements;
  ir::Builder builder(module, function);
  for (ValueId id = 0; id < ranges.of.size(); ++id) {
    const auto* integers = std::get_if<Integers>(&ranges.of[id]);
    const ir::Value& value = function.values[id];
    if (integers == nullptr || !integers->isSingleElement() || ir::is_leaf(value.opcode) ||
        ir::has_effect(module, function, value))
      continue;
    replacements.replace(id, builder.constant(value.type, integers->getLower()));
  }
  for (const auto& [select, picked] : ranges.decided_selects)
    if (!replacements.is_replaced(select) && function.values[select].opcode == Opcode::Select)
      replacements.replace(select, picked);
  return replacements.apply(function);
}

}  // namespace

bool apply_ranges(ir::Module& module, ir::Function& function, Diagnostics* remarks) {
  const Ranges ranges = analyze(module, function);
  check_assumes(module, function, ranges);
  if (remarks != nullptr) explain_ranges(module, function, ranges, *remarks);
  bool has_changed = remove_infeasible_edges(module, function, ranges);
  if (has_changed) ir::remove_unreachable_blocks(function);
  if (!ranges.false_assumes.empty()) {
    const llvm::DenseSet<ValueId> is_false(ranges.false_assumes.begin(), ranges.false_assumes.end());
    has_changed |= remove_assumes_if(function, [&](ValueId id) { return is_false.contains(id); });
  }
  has_changed |= compute_whole_numbers_as_integers(module, function, ranges);
  has_changed |= replace_decided_values(module, function, ranges);
  return has_changed;
}

bool remove_assumes(ir::Function& function) {
  return remove_assumes_if(function, [](ValueId) { return true; });
}

}  // namespace stagecraft::ranges
