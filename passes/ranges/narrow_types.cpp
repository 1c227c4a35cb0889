#include <llvm/ADT/DenseSet.h>

#include <map>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ranges/passes.h"
#include "passes/ranges/ranges.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;
using ir::TypeId;
using ir::ValueId;

TypeId narrowest_type(const ir::TypeTable& types, TypeId type, const Range& range) {
  const auto* integers = std::get_if<Integers>(&range);
  if (integers == nullptr || !ir::is_integer(types, type)) return type;
  using namespace ir::builtin;
  for (const TypeId narrow : {UnsignedChar, SignedChar, UnsignedShort, Short, Int, Unsigned})
    if (types[narrow].bits < types[type].bits && fits(types[type], *integers, types[narrow])) return narrow;
  return type;
}

/// The same pointer or array type, of another element.
TypeId with_element(ir::TypeTable& types, TypeId type, TypeId element) {
  const ir::Type& old = types[type];
  if (old.kind == ir::TypeKind::Pointer) return types.pointer_to(with_element(types, old.element, element));
  if (old.kind == ir::TypeKind::Array) return types.array_of(with_element(types, old.element, element), old.count);
  return types.qualified(element, old.is_const);
}

void narrow_data(ir::TypeTable& types, ir::Data& data, TypeId element) {
  data.type = with_element(types, data.type, element);
  if (data.kind == ir::Data::Kind::Scalar) data.bits = data.bits.trunc(types[element].bits);
  for (ir::Data& part : data.elements) narrow_data(types, part, element);
}

/// `narrow` gives the new type of the elements of each of `ranges.arrays`. Loads and stores convert.
void narrow_arrays(ir::Module& module, ir::Function& function, const Ranges& ranges,
                   const std::vector<TypeId>& narrow) {
  ir::Builder builder(module, function);
  llvm::DenseMap<ValueId, TypeId> accessed_as;
  for (const auto [entry, element] : llvm::zip(ranges.arrays, narrow)) {
    const Array& array = entry.first;
    if (element == array.element) continue;
    if (!array.is_table) {
      ir::Slot& slot = function.slots[function.values[array.address].index];
      slot.type = with_element(module.types, slot.type, element);
    }
    for (const ValueId pointer : array.pointers)
      function.values[pointer].type = with_element(module.types, function.values[pointer].type, element);
    for (const ValueId access : array.accesses) accessed_as[access] = element;
  }
  for (ir::Value& value : function.values) {
    if (value.opcode != Opcode::SlotAddress && value.opcode != Opcode::GlobalAddress) continue;
    if (value.opcode == Opcode::SlotAddress)
      value.type = module.types.pointer_to(function.slots[value.index].type);
    else if (module.globals[value.index].is_table)
      value.type = module.types.pointer_to(module.globals[value.index].type);
  }
  for (ir::Block& block : function.blocks) {
    std::vector<ValueId> operations;
    for (const ValueId id : block.operations) {
      if (const auto element = accessed_as.find(id); element != accessed_as.end()) {
        const ir::Value access = function.values[id];
        const bool is_load = access.opcode == Opcode::Load;
        operations.push_back(builder.create(
            {is_load ? Opcode::Load : Opcode::Convert, element->second, 0, {access.operands.back()}, 0, access.place}));
        function.values[id].operands.back() = operations.back();
        if (is_load) function.values[id].opcode = Opcode::Convert;
      }
      operations.push_back(id);
    }
    block.operations = std::move(operations);
  }
}

/// Functions share tables, so one that lets a table's address go keeps its type for all.
std::map<std::uint32_t, TypeId> narrow_tables(ir::Module& module, const std::vector<Ranges>& all_ranges) {
  std::map<std::uint32_t, TypeId> elements;
  llvm::DenseSet<std::uint32_t> escaping;
  for (const auto [function, ranges] : llvm::zip(module.functions, all_ranges))
    for (const auto& [array, range] : ranges.arrays) {
      if (!array.is_table) continue;
      const std::uint32_t global = function.values[array.address].index;
      if (array.escapes) escaping.insert(global);
      const TypeId element = narrowest_type(module.types, array.element, range);
      if (element != array.element) elements[global] = element;
    }
  std::erase_if(elements, [&](const auto& entry) { return escaping.contains(entry.first); });
  for (const auto& [index, element] : elements) {
    ir::Global& table = module.globals[index];
    table.type = with_element(module.types, table.type, element);
    narrow_data(module.types, table.contents, element);
  }
  return elements;
}

}  // namespace

void narrow_types(ir::Module& module) {
  for (ir::Function& function : module.functions) wrap_in_unsigned(module, function);
  std::vector<Ranges> all_ranges;
  all_ranges.reserve(module.functions.size());
  for (const ir::Function& function : module.functions) all_ranges.push_back(analyze(module, function));
  const std::map<std::uint32_t, TypeId> tables = narrow_tables(module, all_ranges);
  for (const auto [function, ranges] : llvm::zip(module.functions, all_ranges)) {
    std::vector<TypeId> elements;
    for (const auto& [array, range] : ranges.arrays) {
      const auto table = tables.find(function.values[array.address].index);
      if (array.is_table)
        elements.push_back(table == tables.end() ? array.element : table->second);
      else
        elements.push_back(narrowest_type(module.types, array.element, range));
    }
    narrow_arrays(module, function, ranges, elements);
    for (const auto [id, range] : llvm::enumerate(ranges.of)) {
      const ir::Value& value = function.values[id];
      const TypeId narrow = narrowest_type(module.types, value.type, range);
      if (narrow != value.type && !ir::is_leaf(value.opcode)) function.narrow_types[id] = narrow;
    }
  }
}

}  // namespace stagecraft::ranges
