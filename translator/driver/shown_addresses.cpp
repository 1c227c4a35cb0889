#include "translator/driver/shown_addresses.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"

namespace stagecraft {
namespace {

bool may_hold_address(const ir::TypeTable& types, ir::TypeId type) {
  return ir::is_pointer(types, type) || types[type].kind == ir::TypeKind::Record;
}

/// For each value, whether it may point into known data.
std::vector<bool> find_known_addresses(const ir::Module& module, const ir::Function& function) {
  std::vector<bool> is_known(function.values.size());
  std::vector<std::vector<ir::ValueId>> takers(function.values.size());
  std::vector<ir::ValueId> pending;
  for (const auto& [id, value] : llvm::enumerate(function.values)) {
    if (value.opcode == ir::Opcode::String ||
        (value.opcode == ir::Opcode::GlobalAddress && module.globals[value.index].is_table))
      pending.push_back(id);
    if (may_hold_address(module.types, value.type))
      for (const ir::ValueId operand : value.operands) takers[operand].push_back(id);
  }
  for (const ir::Block& block : function.blocks)
    for (const ir::Edge& edge : block.terminator.edges)
      for (const auto [given, taken] : llvm::zip(edge.arguments, function.blocks[edge.target].arguments))
        takers[given].push_back(taken);
  while (!pending.empty()) {
    const ir::ValueId id = pending.back();
    pending.pop_back();
    if (!is_known[id]) llvm::append_range(pending, takers[id]);
    is_known[id] = true;
  }
  return is_known;
}

bool shows_address(const ir::Module& module, const ir::Function& function, const ir::Value& value,
                   const std::vector<bool>& is_known) {
  const auto known = [&](ir::ValueId id) { return is_known[id]; };
  const auto settled = [&](ir::ValueId id) { return is_known[id] || ir::constant_of(function, id) != nullptr; };
  if (llvm::none_of(value.operands, known)) return false;
  switch (value.opcode) {
    case ir::Opcode::Store:
    case ir::Opcode::Construct:
    case ir::Opcode::CallFunction:
      return true;
    case ir::Opcode::Call: {
      // The C library keeps no pointer, but `strtol` and the like hand one back through another.
      const auto is_for_pointer = [&](ir::ValueId id) {
        const ir::Type& type = module.types[function.values[id].type];
        return type.kind == ir::TypeKind::Pointer && ir::is_pointer(module.types, type.element) && !settled(id);
      };
      return module.forms[value.index].c_header.empty() || llvm::any_of(value.operands, is_for_pointer);
    }
    case ir::Opcode::Convert:
      return module.types[value.type].kind == ir::TypeKind::Integer;
    default:
      const bool compares = value.type == ir::builtin::Bool || value.opcode == ir::Opcode::Distance;
      return compares && !llvm::all_of(value.operands, settled);
  }
}

}  // namespace

std::optional<Place> place_that_shows_address(const ir::Module& module) {
  for (const ir::Function& function : module.functions) {
    const std::vector<bool> is_known = find_known_addresses(module, function);
    for (const ir::Block& block : function.blocks) {
      for (const ir::ValueId id : block.operations)
        if (shows_address(module, function, function.values[id], is_known))
          return module.places[function.values[id].place];
      if (const ir::Terminator& end = block.terminator;
          end.kind == ir::Exit::Return && end.value != ir::none && is_known[end.value])
        return module.places[end.place];
    }
  }
  return std::nullopt;
}

}  // namespace stagecraft
