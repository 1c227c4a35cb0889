// Loads and stores that are not needed. Each question looks at a bounded number of other accesses, which keeps the
// passes linear.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <tuple>

#include "passes/ir/math_state.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/alias.h"
#include "passes/simplify/scoped_table.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

constexpr std::size_t max_accesses_passed = 100;
constexpr std::size_t max_blocks_passed = 24;

/// Equal for two accesses of one object as one type.
using Cell = std::tuple<ValueId, std::int64_t, TypeId>;

/// Nothing for an access that must be left alone.
std::optional<Cell> cell_of(const Module& module, const Function& function, const AliasModel& aliases,
                            const Value& access) {
  if (access.opcode != Opcode::Load && access.opcode != Opcode::Store) return {};
  const ValueId pointer = access.operands[0];
  if (is_volatile_access(module, function, access) || aliases.is_bit_field(pointer)) return {};
  const Address address = aliases.address_of(pointer);
  return Cell{address.base, address.offset, module.types[pointee_of(module, function, pointer)].unqualified};
}

bool remove_marked(Function& function, const std::vector<bool>& is_marked) {
  std::size_t removed = 0;
  for (Block& block : function.blocks)
    removed += std::erase_if(block.operations, [&](ValueId id) { return is_marked[id]; });
  return removed != 0;
}

class AccessForwarder {
 public:
  AccessForwarder(const Module& module, Function& function) : module_(module), function_(function) {}

  bool run() {
    std::vector<std::uint32_t> last_write_in(function_.blocks.size());
    for (const BlockId block : dominators_.preorder()) {
      known_.enter(block);
      block_ = block;
      if (block != 0) {
        last_write_ = last_write_in[dominators_.parent(block)];
        add_writes_on_the_way();
      }
      is_in_condition_ = is_part_of_condition();
      for (const ValueId id : function_.blocks[block].operations) visit(id);
      last_write_in[block] = last_write_;
    }
    const bool had_idle_writes = remove_marked(function_, is_idle_);
    return replacements_.apply(function_) || had_idle_writes;
  }

 private:
  /// Writes form a tree: each points to the one before it on the way down the dominator tree.
  struct Write {
    ValueId operation;  ///< `none` stands for any number of unknown ones.
    std::uint32_t previous;
  };

  struct Known {
    ValueId value;
    std::uint32_t last_write;  ///< When it was known.
    BlockId only_in;           ///< Or `none`.
  };

  void add_write(ValueId operation) {
    writes_.push_back({operation, last_write_});
    last_write_ = static_cast<std::uint32_t>(writes_.size() - 1);
  }

  /// Those between the end of the block's dominator and its own start.
  void add_writes_on_the_way() {
    llvm::SmallSetVector<BlockId, max_blocks_passed> between;
    std::size_t length = 0;
    for (std::size_t next = 0; next <= between.size(); ++next) {
      for (const BlockId source : graph_.predecessors(next == 0 ? block_ : between[next - 1])) {
        if (source == dominators_.parent(block_) || !between.insert(source)) continue;
        length += function_.blocks[source].operations.size();
        if (between.size() > max_blocks_passed || length > 4 * max_accesses_passed) return add_write(none);
      }
    }
    for (const BlockId block : between)
      for (const ValueId id : function_.blocks[block].operations)
        if (writes_memory(module_, function_.values[id]) || error_of(id) != MathError::None) add_write(id);
  }

  MathError error_of(ValueId id) const { return math_error_of(module_, function_, function_.values[id]); }

  /// A loop's test, and the right side of `&&` or `||`, have no room for a variable.
  bool is_part_of_condition() const {
    const llvm::ArrayRef<BlockId> sources = graph_.predecessors(block_);
    const llvm::ArrayRef<BlockId> targets = graph_.successors(block_);
    if (targets.size() != 2) return false;
    if (sources.size() != 1)
      return llvm::any_of(sources, [&](BlockId source) { return dominators_.dominates(block_, source); });
    const llvm::ArrayRef<BlockId> siblings = graph_.successors(sources[0]);
    return siblings.size() == 2 &&
           (llvm::is_contained(siblings, targets[0]) || llvm::is_contained(siblings, targets[1]));
  }

  bool has_no_write_since(std::uint32_t then, llvm::function_ref<bool(ValueId)> matters) const {
    std::size_t passed = 0;
    for (std::uint32_t at = last_write_; at != then; at = writes_[at].previous)
      if (writes_[at].operation == none || ++passed > max_accesses_passed || matters(writes_[at].operation))
        return false;
    return true;
  }

  /// What a pointer points to, or with `none` all that a call can read.
  bool is_unchanged_since(std::uint32_t then, ValueId pointer) const {
    return has_no_write_since(then, [&](ValueId id) {
      const Value& write = function_.values[id];
      if (pointer != none) return aliases_.may_write(write, pointer);
      if (write.opcode == Opcode::Math) return may_access_errno(module_, function_, function_.values[visited_]);
      return write.opcode != Opcode::Store || !aliases_.is_private(write.operands[0]);
    });
  }

  /// A second call sets `errno` only if the first did. So it is idle unless something else may have been put there.
  void visit_math(ValueId id, MathError error) {
    const Cell cell{numbers_[id], 1, builtin::Void};
    const auto may_replace_error = [&](ValueId write) {
      if (function_.values[write].opcode == Opcode::Math) return error == MathError::Any || error_of(write) != error;
      return may_access_errno(module_, function_, function_.values[write]);
    };
    const std::optional<Known> known = known_.find(cell);
    is_idle_[id] = known && has_no_write_since(known->last_write, may_replace_error);
    if (is_idle_[id])
      replacements_.replace(id, known->value);
    else
      add_write(id);
    known_.set(cell, {is_idle_[id] ? known->value : id, last_write_, none});
  }

  ValueId known_value(const Cell& cell, ValueId pointer) {
    const std::optional<Known> known = known_.find(cell);
    if (!known || (known->only_in != none && known->only_in != block_) ||
        !is_unchanged_since(known->last_write, pointer))
      return none;
    known_.set(cell, {known->value, last_write_, known->only_in});
    return known->value;
  }

  void visit_read(ValueId id, const Cell& cell, ValueId pointer) {
    const Value& read = function_.values[id];
    const ValueId known = known_value(cell, pointer);
    if (known != none && function_.values[known].type == read.type)
      replacements_.replace(id, known);
    else
      known_.set(cell, {id, last_write_, is_in_condition_ && read.name == 0 ? block_ : none});
  }

  void visit(ValueId id) {
    visited_ = id;
    const Value& value = function_.values[id];
    if (value.opcode == Opcode::Call && numbers_.form_numbers.contains(id))
      return visit_read(id, {numbers_.form_numbers.lookup(id), 0, builtin::Void}, none);
    if (const MathError error = error_of(id); error != MathError::None) return visit_math(id, error);
    const std::optional<Cell> cell = cell_of(module_, function_, aliases_, value);
    if (cell && value.opcode == Opcode::Load) return visit_read(id, *cell, value.operands[0]);
    if (!writes_memory(module_, value)) return;
    if (!cell) return add_write(id);
    const ValueId stored = replacements_.resolve(value.operands[1]);
    const std::optional<Known> before = known_.find(*cell);
    is_idle_[id] = before && before->value == stored && known_value(*cell, value.operands[0]) == stored;
    if (is_idle_[id]) return;
    add_write(id);
    known_.set(*cell, {stored, last_write_, none});
  }

  const Module& module_;
  Function& function_;
  const graph::Graph graph_{function_};
  const graph::DominatorTree dominators_{graph_};
  const ValueNumbers numbers_{module_, function_, dominators_.reverse_post_order()};
  const AliasModel aliases_{module_, function_, numbers_, dominators_.reverse_post_order()};
  ScopedTable<Cell, Known> known_{dominators_};
  std::vector<Write> writes_ = {{none, 0}};
  std::uint32_t last_write_ = 0;
  BlockId block_ = 0;
  ValueId visited_ = none;
  bool is_in_condition_ = false;
  std::vector<bool> is_idle_ = std::vector<bool>(function_.values.size());
  Replacements replacements_;
};

}  // namespace

bool remove_redundant_accesses(Module& module, Function& function) {
  return has_accesses(module, function) && AccessForwarder(module, function).run();
}

bool remove_dead_stores(Module& module, Function& function) {
  if (!has_accesses(module, function)) return false;
  const std::vector<BlockId> order = graph::reverse_post_order(graph::Graph(function));
  const AliasModel aliases(module, function, ValueNumbers(module, function, order), order);
  std::vector<bool> is_loaded_from(function.values.size());
  for (const Block& block : function.blocks)
    for (const ValueId id : block.operations)
      if (function.values[id].opcode == Opcode::Load)
        is_loaded_from[aliases.address_of(function.values[id].operands[0]).root] = true;

  std::vector<bool> is_dead(function.values.size());
  for (const Block& block : function.blocks) {
    std::vector<ValueId> reads;
    llvm::DenseMap<Cell, std::pair<ValueId, std::size_t>> last_stores;  // With the number of reads before each.
    for (const ValueId id : block.operations) {
      const Value& value = function.values[id];
      if (reads_memory(module, value)) reads.push_back(id);
      if (value.opcode != Opcode::Store || is_volatile_access(module, function, value)) continue;
      const ValueId pointer = value.operands[0];
      is_dead[id] = aliases.is_private(pointer) && !is_loaded_from[aliases.address_of(pointer).root];
      const std::optional<Cell> cell = cell_of(module, function, aliases, value);
      if (!cell) continue;
      const auto [last, is_first] = last_stores.try_emplace(*cell, id, reads.size());
      const auto [earlier, reads_before] = std::exchange(last->second, {id, reads.size()});
      const auto sees_it = [&](ValueId read) { return aliases.may_read(function.values[read], pointer); };
      if (!is_first && reads.size() - reads_before <= max_accesses_passed &&
          llvm::none_of(llvm::drop_begin(reads, reads_before), sees_it))
        is_dead[earlier] = true;
    }
  }
  return remove_marked(function, is_dead);
}

}  // namespace stagecraft::simplify
