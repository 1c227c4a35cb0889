// Changes within a block that spare the text a variable.
#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/structure/prepare.h"

namespace stagecraft::structure {
namespace {

/// In operations.
constexpr std::size_t furthest_look = 24;

/// Such as `count`, `a[i]` or `this->items[2].size`.
bool is_short_path(const Expressions& expressions, ValueId address) {
  for (int links = 0; links < 3 && ir::is_address_arithmetic(expressions[address].opcode); ++links) {
    const ir::Value& link = expressions[address];
    const bool is_short = link.opcode == Opcode::FieldAddress
                              ? ir::field_of(expressions.module(), expressions.function(), link).bit_width == 0
                              : expressions[link.operands[1]].opcode <= Opcode::BlockArgument;
    if (!is_short) return false;
    address = link.operands[0];
  }
  return expressions[address].opcode <= Opcode::BlockArgument;
}

bool is_worth_reloading(const Expressions& expressions, const ir::Value& store) {
  if (store.opcode != Opcode::Store) return false;
  const ir::Module& module = expressions.module();
  const ir::Value& stored = expressions[store.operands[1]];
  return stored.opcode > Opcode::BlockArgument && stored.opcode != Opcode::Load && stored.name == 0 &&
         ir::is_scalar(module.types, stored.type) &&
         ir::pointee_of(module, expressions.function(), store.operands[0]) == stored.type &&
         is_short_path(expressions, store.operands[0]);
}

/// How often a value is used by what follows in its block, up to the next operation that may write.
std::size_t uses_before_a_write(const Expressions& expressions, ValueId id, llvm::ArrayRef<ValueId> rest,
                                const ir::Terminator& exit) {
  std::size_t count = 0;
  for (const ValueId next : rest.take_front(furthest_look)) {
    count += llvm::count(expressions[next].operands, id);
    if (expressions.own_access(next) == Access::Effect) return count;
  }
  return count + (rest.size() <= furthest_look && exit.value == id ? 1 : 0);
}

bool is_step(const Expressions& expressions, ValueId id) {
  const ir::Value& value = expressions[id];
  return (value.opcode == Opcode::Add || value.opcode == Opcode::Subtract || value.opcode == Opcode::Offset) &&
         value.name != 0 && expressions.is_constant(value.operands[1]) &&
         expressions.name(value.operands[0]) == expressions.name(id);
}

}  // namespace

void reload_stored_values(Expressions& expressions) {
  ir::Function& function = expressions.function();
  const std::vector<std::uint32_t> uses = ir::count_uses(function);
  for (ir::Block& block : function.blocks) {
    const std::vector<ValueId> operations = std::exchange(block.operations, {});
    ValueId address = none;
    ValueId stored = none;
    const auto reload = [&](ValueId id) {
      if (id != stored || id == none) return id;
      return block.operations.emplace_back(
          expressions.add({Opcode::Load, expressions[id].type, 0, {address}, 0, expressions[id].place}));
    };
    for (const auto [position, id] : llvm::enumerate(operations)) {
      for (std::size_t i = 0; i < expressions[id].operands.size(); ++i) {
        const ValueId operand = reload(expressions[id].operands[i]);
        function.values[id].operands[i] = operand;
      }
      block.operations.push_back(id);
      if (!is_worth_reloading(expressions, expressions[id])) continue;
      const ValueId value = expressions[id].operands[1];
      if (uses[value] == 1 ||
          uses_before_a_write(expressions, value, llvm::ArrayRef(operations).drop_front(position + 1),
                              block.terminator) +
                  1 !=
              uses[value])
        continue;
      address = expressions[id].operands[0];
      stored = value;
    }
    block.terminator.value = reload(block.terminator.value);
  }
}

void delay_steps(Expressions& expressions) {
  for (ir::Block& block : expressions.function().blocks) {
    std::vector<ValueId>& operations = block.operations;
    for (std::size_t i = operations.size(); i-- > 0;) {
      if (!is_step(expressions, operations[i])) continue;
      const auto is_user_of = [&](ValueId used) {
        return [&, used](ValueId user) { return llvm::is_contained(expressions[user].operands, used); };
      };
      const llvm::MutableArrayRef<ValueId> ahead =
          llvm::MutableArrayRef(operations).drop_front(i).take_front(furthest_look);
      auto* const first_user = llvm::find_if(ahead, is_user_of(ahead[0]));
      if (std::none_of(ahead.begin() + 1, first_user, is_user_of(expressions[ahead[0]].operands[0]))) continue;
      // Behind a whole statement, since its parts are evaluated with it.
      auto* end = first_user;
      while (end - 1 != ahead.begin() && end != operations.data() + operations.size() &&
             expressions[end[-1]].name == 0 && expressions.own_access(end[-1]) != Access::Effect)
        --end;
      std::rotate(ahead.begin(), ahead.begin() + 1, end);
    }
  }
}

}  // namespace stagecraft::structure
