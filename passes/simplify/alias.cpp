#include "passes/simplify/alias.h"

#include <llvm/ADT/STLExtras.h>

#include <climits>
#include <tuple>

#include "passes/ir/math_state.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// Small enough that its product with a size cannot overflow.
std::optional<std::int64_t> small_index(const Module& module, const Function& function, ValueId id) {
  constexpr unsigned max_bits = 28;
  const llvm::APInt* bits = constant_of(function, id);
  if (!bits) return {};
  if (module.types[function.values[id].type].is_signed)
    return bits->isSignedIntN(max_bits) ? std::optional(bits->getSExtValue()) : std::nullopt;
  return bits->isIntN(max_bits) ? std::optional<std::int64_t>(bits->getZExtValue()) : std::nullopt;
}

/// An index as a variable part, or `none`, plus a constant. Only a signed sum may be known not to wrap.
std::pair<ValueId, std::int64_t> split_index(const Module& module, const Function& function, ValueId index) {
  if (const auto whole = small_index(module, function, index)) return {none, *whole};
  const Value& value = function.values[index];
  if ((value.opcode == Opcode::Add || value.opcode == Opcode::Subtract) && module.types[value.type].is_signed &&
      !module.semantics.wraps_signed)
    if (const auto step = small_index(module, function, value.operands[1]))
      return {value.operands[0], value.opcode == Opcode::Add ? *step : -*step};
  return {index, 0};
}

bool is_pointer_cast(const Module& module, const Function& function, const Value& value) {
  return value.opcode == Opcode::Convert && is_pointer(module.types, value.type) &&
         is_pointer(module.types, function.values[value.operands[0]].type);
}

}  // namespace

AliasModel::AliasModel(const Module& module, const Function& function, const ValueNumbers& numbers,
                       llvm::ArrayRef<BlockId> reverse_post_order)
    : module_(module), function_(function), addresses_(function.values.size()), has_escaped_(function.values.size()) {
  find_addresses(numbers, reverse_post_order);
  find_escapes();
}

void AliasModel::find_addresses(const ValueNumbers& numbers, llvm::ArrayRef<BlockId> order) {
  const TypeTable& types = module_.types;
  llvm::DenseMap<std::tuple<ValueId, ValueId, std::uint64_t>, ValueId> bases;
  auto next_base = static_cast<ValueId>(function_.values.size());
  for (const BlockId block : order) {
    for (const ValueId id : function_.blocks[block].operations) {
      const Value& value = function_.values[id];
      if (!is_address_arithmetic(value.opcode) && !is_pointer_cast(module_, function_, value)) continue;
      Address address = address_of(value.operands[0]);
      const TypeId pointee = types[value.type].element;
      const std::uint64_t size = size_of(types, pointee);
      if (value.opcode == Opcode::FieldAddress) {
        address.offset += static_cast<std::int64_t>(field_of(module_, function_, value).bit_offset / CHAR_BIT);
      } else if (value.opcode == Opcode::Convert) {
        const Type& source = types.body(pointee_of(module_, function_, value.operands[0]));
        const bool may_move = source.kind == TypeKind::Record && types[pointee].kind == TypeKind::Record &&
                              source.unqualified != types[pointee].unqualified;
        if (may_move) address = {address.root, numbers[id], 0};
      } else if (size == 0 || size > UINT32_MAX) {
        address = {address.root, numbers[id], 0};
      } else {
        const auto [variable, constant] = split_index(module_, function_, value.operands[1]);
        if (variable != none)
          address.base = bases.try_emplace({address.base, numbers[variable], size}, next_base++).first->second;
        address.offset += constant * static_cast<std::int64_t>(size);
      }
      addresses_[id] = address;
    }
  }
}

void AliasModel::find_escapes() {
  const auto escape = [&](ValueId id) { has_escaped_[address_of(id).root] = true; };
  for (const Block& block : function_.blocks) {
    for (const ValueId id : block.operations) {
      const Value& value = function_.values[id];
      if (value.opcode == Opcode::Store)
        escape(value.operands[1]);
      else if (addresses_[id].root == none && value.opcode != Opcode::Load && !is_comparison(value.opcode))
        llvm::for_each(value.operands, escape);
    }
    for_each_terminator_use(block.terminator, escape);
  }
}

Address AliasModel::address_of(ValueId pointer) const {
  return addresses_[pointer].root != none ? addresses_[pointer] : Address{pointer, pointer, 0};
}

bool AliasModel::is_private(ValueId pointer) const {
  const ValueId root = address_of(pointer).root;
  return function_.values[root].opcode == Opcode::SlotAddress && !has_escaped_[root];
}

bool AliasModel::is_constant(ValueId pointer) const {
  const Value& root = function_.values[address_of(pointer).root];
  if (root.opcode != Opcode::GlobalAddress) return root.opcode == Opcode::String;
  const Global& global = module_.globals[root.index];
  // A class may have mutable members.
  return global.is_table && is_scalar(module_.types, innermost_element(module_.types, global.type));
}

bool AliasModel::is_bit_field(ValueId pointer) const {
  const Value& value = function_.values[pointer];
  return value.opcode == Opcode::FieldAddress && field_of(module_, function_, value).bit_width != 0;
}

bool AliasModel::may_share_object(ValueId a, ValueId b) const {
  if (address_of(a).root == address_of(b).root) return true;
  if (is_private(a) || is_private(b)) return false;
  const Value& first = function_.values[address_of(a).root];
  const Value& second = function_.values[address_of(b).root];
  if (!is_leaf(first.opcode) || !is_leaf(second.opcode)) return true;
  // Two globals are not apart: one may be a reference to the other.
  const auto stands_apart = [&](const Value& root) {
    return root.opcode == Opcode::SlotAddress ||
           (root.opcode == Opcode::Parameter && function_.parameters[root.index].is_restrict);
  };
  return !stands_apart(first) && !stands_apart(second);
}

bool AliasModel::may_overlap(ValueId a, ValueId b) const {
  const Address first = address_of(a);
  const Address second = address_of(b);
  if (first.base != second.base) return may_share_object(a, b);
  const auto ends_by = [&](ValueId pointer, std::int64_t start, std::int64_t limit) {
    // In a packed struct, a bit-field may reach one byte further than its type.
    const auto size = static_cast<std::int64_t>(size_of(module_.types, pointee_of(module_, function_, pointer)));
    return size != 0 && start + size + (is_bit_field(pointer) ? 1 : 0) <= limit;
  };
  return !ends_by(a, first.offset, second.offset) && !ends_by(b, second.offset, first.offset);
}

bool AliasModel::may_write(const Value& operation, ValueId pointer) const {
  if (math_error_of(module_, function_, operation) != MathError::None)
    return !is_constant(pointer) && may_point_to_errno(module_, function_, pointer);
  if (!writes_memory(module_, operation) || is_constant(pointer)) return false;
  return operation.opcode == Opcode::Store ? may_overlap(operation.operands[0], pointer) : !is_private(pointer);
}

bool AliasModel::may_read(const Value& operation, ValueId pointer) const {
  if (operation.opcode != Opcode::Load) return reads_memory(module_, operation) && !is_private(pointer);
  return !is_constant(operation.operands[0]) && may_overlap(operation.operands[0], pointer);
}

bool has_accesses(const Module& module, const Function& function) {
  return llvm::any_of(function.blocks, [&](const Block& block) {
    return llvm::any_of(block.operations, [&](ValueId id) {
      const Value& value = function.values[id];
      return value.opcode == Opcode::Store || reads_memory(module, value) ||
             math_error_of(module, function, value) != MathError::None;
    });
  });
}

}  // namespace stagecraft::simplify
