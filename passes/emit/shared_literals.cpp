#include "passes/emit/shared_literals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>

#include "passes/graph/graph.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::emit {
namespace {

using ir::Opcode;
using ir::ValueId;

/// Whether a form is known to read the characters of its one pointer, and to keep no pointer to them.
bool only_reads_text(const ir::Module& module, const ir::Function& function, const ir::Value& call) {
  const ir::Form& form = module.forms[call.index];
  const auto is_pointer = [&](ValueId id) { return ir::is_pointer(module.types, function.values[id].type); };
  if (llvm::is_contained({"stdio.h", "string.h"}, form.c_header))
    return !ir::is_pointer(module.types, call.type) || llvm::StringRef(form.c_callee).contains("cpy");
  if (llvm::count_if(call.operands, is_pointer) != 2 || !is_pointer(call.operands[0])) return false;
  const llvm::StringRef owner = module.types.body(ir::pointee_of(module, function, call.operands[0])).name;
  return llvm::is_contained({"std::string", "std::basic_string", "std::ostream", "std::basic_ostream",
                             "std::ostringstream", "std::runtime_error", "std::invalid_argument"},
                            owner.split('<').first);
}

/// By ValueId: whether the address that a pointer holds, and not only what is there, could bear on the program.
std::vector<bool> find_telling_pointers(const ir::Module& module, const ir::Function& function) {
  std::vector<ValueId> pending;
  std::vector<graph::Arc> derivations;
  for (const ir::Block& block : function.blocks) {
    for (const ValueId id : block.operations) {
      const ir::Value& value = function.values[id];
      const bool is_form = value.opcode == Opcode::Call || value.opcode == Opcode::Construct;
      const bool derives = value.opcode == Opcode::Offset || value.opcode == Opcode::Select ||
                           (value.opcode == Opcode::Convert && ir::is_pointer(module.types, value.type));
      if (derives)
        for (const ValueId operand : value.operands) derivations.emplace_back(id, operand);
      else if (value.opcode != Opcode::Load && !(is_form && only_reads_text(module, function, value)))
        llvm::append_range(pending, value.operands);
    }
    if (block.terminator.value != ir::none) pending.push_back(block.terminator.value);
    for (const ir::Edge& edge : block.terminator.edges)
      for (const auto [argument, passed] : llvm::zip(function.blocks[edge.target].arguments, edge.arguments))
        derivations.emplace_back(argument, passed);
  }
  return graph::reached_from(std::move(pending), function.values.size(), derivations);
}

}  // namespace

std::vector<ir::TextId> literals_to_name(const ir::Module& module, llvm::ArrayRef<std::uint32_t> functions) {
  std::map<ir::TextId, std::uint32_t> telling_uses;
  for (const std::uint32_t index : functions) {
    const ir::Function& function = module.functions[index];
    if (llvm::none_of(function.values, [](const ir::Value& value) { return value.opcode == Opcode::String; })) continue;
    const std::vector<bool> is_telling = find_telling_pointers(module, function);
    const std::vector<std::uint32_t> uses = ir::count_uses(function);
    for (const auto [id, value] : llvm::enumerate(function.values))
      if (value.opcode == Opcode::String && is_telling[id]) telling_uses[value.index] += uses[id];
  }
  std::vector<ir::TextId> result;
  for (const auto [text, count] : telling_uses)
    if (count > 1) result.push_back(text);
  return result;
}

}  // namespace stagecraft::emit
