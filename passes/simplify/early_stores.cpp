#include "passes/simplify/early_stores.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <optional>
#include <tuple>

#include "passes/ir/queries.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// Shorter code fits in registers, and reads better in the order of its source.
constexpr std::size_t least_operations_to_spill = 512;

class StoreHoister {
 public:
  StoreHoister(const Module& module, Function& function) : module_(module), function_(function) {}

  void hoist_in(std::vector<ValueId>& operations) {
    for (const ValueId id : operations) {
      const Value& value = function_.values[id];
      std::size_t rank = ++count_;
      if (const std::optional<Element> element = element_stored_by(value)) {
        if (element->array != array_ || indices_.contains(element->index)) {
          barrier_ = std::max(barrier_, last_store_);
          array_ = element->array;
          indices_.clear();
        }
        indices_.insert(element->index);
        if (ranks_.contains(value.operands[1])) rank = std::max(barrier_, ranks_[value.operands[1]]);
        for (ValueId address = value.operands[0]; ranks_.contains(address);
             address = function_.values[address].operands[0])
          ranks_[address] = std::min(ranks_[address], rank);
        last_store_ = std::max(last_store_, rank);
      } else if (may_see_arguments(value)) {
        barrier_ = rank;
      }
      ranks_[id] = rank;
    }
    std::vector<std::tuple<std::size_t, std::size_t, ValueId>> order;
    for (const auto [position, id] : llvm::enumerate(operations)) order.emplace_back(ranks_[id], position, id);
    llvm::sort(order);
    for (const auto [id, entry] : llvm::zip(operations, order)) id = std::get<2>(entry);
  }

 private:
  struct Element {
    ValueId array;
    std::int64_t index;
  };

  /// Of a floating number, at a constant index from a parameter.
  std::optional<Element> element_stored_by(const Value& store) const {
    if (store.opcode != Opcode::Store || is_volatile_access(module_, function_, store) ||
        !is_floating(module_.types, function_.values[store.operands[1]].type))
      return {};
    Element element{store.operands[0], 0};
    while (function_.values[element.array].opcode == Opcode::Offset) {
      const Value& offset = function_.values[element.array];
      const llvm::APInt* index = constant_of(function_, offset.operands[1]);
      if (index == nullptr || !index->isIntN(31)) return {};
      element = {offset.operands[0], element.index + index->getSExtValue()};
    }
    return function_.values[element.array].opcode == Opcode::Parameter ? std::optional(element) : std::nullopt;
  }

  /// No parameter points to a local, and a table is never written.
  bool may_see_arguments(const Value& operation) const {
    if (!has_effect(module_, function_, operation) && !reads_memory(module_, operation)) return false;
    if ((operation.opcode != Opcode::Load && operation.opcode != Opcode::Store) ||
        is_volatile_access(module_, function_, operation))
      return true;
    const Value* root = &function_.values[operation.operands[0]];
    while (is_address_arithmetic(root->opcode)) root = &function_.values[root->operands[0]];
    return root->opcode != Opcode::SlotAddress &&
           (root->opcode != Opcode::GlobalAddress || !module_.globals[root->index].is_table);
  }

  const Module& module_;
  Function& function_;
  llvm::DenseMap<ValueId, std::size_t> ranks_;  ///< Operations of one rank keep their order.
  std::size_t count_ = 0;
  std::size_t last_store_ = 0;
  std::size_t barrier_ = 0;  ///< No store goes before this rank.
  ValueId array_ = none;     ///< That the stores since the barrier go to.
  llvm::DenseSet<std::int64_t> indices_;
};

}  // namespace

void store_early(const Module& module, Function& function) {
  for (Block& block : function.blocks)
    if (block.operations.size() >= least_operations_to_spill) StoreHoister(module, function).hoist_in(block.operations);
}

}  // namespace stagecraft::simplify
