#include "passes/ranges/arrays.h"

#include <algorithm>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::ranges {
namespace {

using ir::Opcode;

constexpr unsigned longest_address_chain = 16;

std::uint64_t element_count(const ir::TypeTable& types, ir::TypeId type) {
  std::uint64_t count = 1;
  for (; types[type].kind == ir::TypeKind::Array; type = types[type].element) count *= types[type].count;
  return count;
}

void flatten_table(const ir::TypeTable& types, ir::TypeId type, const ir::Data& data, std::vector<Range>& row) {
  const ir::Type& element = types[ir::innermost_element(types, type)];
  const std::size_t end = row.size() + element_count(types, type);
  if (types[type].kind != ir::TypeKind::Array) {
    if (data.kind == ir::Data::Kind::Scalar) row.push_back(only(element, data.bits));
  } else if (data.kind == ir::Data::Kind::List) {
    for (const ir::Data& part : data.elements) flatten_table(types, types[type].element, part, row);
    row.resize(end, only(element, llvm::APInt::getZero(element.bits)));
  }
  row.resize(end, whole_type(element));
}

}  // namespace

Arrays::Arrays(const ir::Module& module, const ir::Function& function, const std::vector<ir::BlockId>& blocks)
    : module_(module), function_(function) {
  for (const ir::BlockId block : blocks) {
    for (const ir::ValueId operation : function.blocks[block].operations) see(operation);
    ir::for_each_terminator_use(function.blocks[block].terminator, [&](ir::ValueId used) {
      if (const std::uint32_t array = find(used); array != ir::none) arrays_[array].escapes = true;
    });
  }
}

std::uint32_t Arrays::find(ir::ValueId pointer) {
  const ir::Value& value = function_.values[pointer];
  if (!ir::is_pointer(module_.types, value.type)) return ir::none;
  if (const auto known = array_of_.find(pointer); known != array_of_.end()) return known->second;
  const bool is_table = value.opcode == Opcode::GlobalAddress && module_.globals[value.index].is_table;
  if (!is_table && value.opcode != Opcode::SlotAddress) return ir::none;
  const ir::TypeId type = is_table ? module_.globals[value.index].type : function_.slots[value.index].type;
  const ir::Type& element = module_.types[ir::innermost_element(module_.types, type)];
  if (element.is_volatile || std::holds_alternative<Anything>(whole_type(element))) return ir::none;
  const auto [entry, is_new] = array_of_object_.try_emplace({value.opcode, value.index}, arrays_.size());
  if (is_new) arrays_.push_back({pointer, element.unqualified, element_count(module_.types, type), is_table});
  return array_of_[pointer] = entry->second;
}

void Arrays::see(ir::ValueId operation) {
  const ir::Value& value = function_.values[operation];
  for (std::size_t position = 0; position < value.operands.size(); ++position) {
    const std::uint32_t found = find(value.operands[position]);
    if (found == ir::none) continue;
    Array& array = arrays_[found];
    const auto is_element = [&](ir::TypeId type) {
      return module_.types[type].unqualified == array.element && !module_.types[type].is_volatile;
    };
    const bool is_step =
        value.opcode == Opcode::Offset || value.opcode == Opcode::ElementAddress || value.opcode == Opcode::Convert;
    if (position == 0 && is_step && ir::is_pointer(module_.types, value.type) &&
        is_element(ir::innermost_element(module_.types, module_.types[value.type].element))) {
      array.pointers.push_back(operation);
      array_of_[operation] = found;
    } else if (position == 0 && (value.opcode == Opcode::Load || value.opcode == Opcode::Store) &&
               is_element(ir::pointee_of(module_, function_, value.operands[0]))) {
      array.accesses.push_back(operation);
    } else {
      array.escapes = true;
    }
  }
}

std::uint32_t Arrays::array_of(ir::ValueId pointer) const {
  const auto found = array_of_.find(pointer);
  if (found == array_of_.end()) return ir::none;
  const Array& array = arrays_[found->second];
  return array.is_table || !array.escapes ? found->second : ir::none;
}

Elements Arrays::elements(ir::ValueId pointer, llvm::function_ref<const Range&(ir::ValueId)> range_of) const {
  const std::uint64_t count = arrays_[array_of(pointer)].count;
  Integers position(llvm::APInt(64, 0));
  for (unsigned steps = 0; !ir::is_leaf(function_.values[pointer].opcode); ++steps) {
    if (steps == longest_address_chain) return {0, count};
    const ir::Value& step = function_.values[pointer];
    pointer = step.operands[0];
    if (step.opcode == Opcode::Convert) continue;
    const auto* index = std::get_if<Integers>(&range_of(step.operands[1]));
    if (index == nullptr) return {0, count};
    const bool is_signed = module_.types[function_.values[step.operands[1]].type].is_signed;
    Integers distance = is_signed ? index->sextOrTrunc(64) : index->zextOrTrunc(64);
    if (const std::uint64_t stride = element_count(module_.types, module_.types[step.type].element); stride != 1)
      distance = distance.multiply(llvm::APInt(64, stride));
    position = position.add(distance);
  }
  const std::int64_t first = std::max<std::int64_t>(position.getSignedMin().getSExtValue(), 0);
  const std::int64_t last = std::min(position.getSignedMax().getSExtValue(), static_cast<std::int64_t>(count) - 1);
  if (first > last) return {0, count};
  return {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(last) + 1};
}

std::vector<Range> Arrays::contents(const Array& table) const {
  const ir::Global& global = module_.globals[function_.values[table.address].index];
  std::vector<Range> row;
  flatten_table(module_.types, global.type, global.contents, row);
  return row;
}

}  // namespace stagecraft::ranges
