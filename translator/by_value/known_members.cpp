#include "translator/by_value/known_members.h"

#include <llvm/ADT/StringExtras.h>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::by_value {
namespace {

/// Such as "Filter::model_.gain". Empty for anything but a member of `*this`.
std::string qualified_member(const ir::Module& module, const ir::Function& function, const ir::Value& address) {
  if (address.opcode != ir::Opcode::FieldAddress) return "";
  const ir::Value& object = function.values[address.operands[0]];
  const std::string& field = ir::field_of(module, function, address).name;
  if (object.opcode == ir::Opcode::Parameter && function.parameters[object.index].name == "this")
    return module.types.body(module.types[object.type].element).name + "::" + field;
  const std::string outer = qualified_member(module, function, object);
  return outer.empty() ? outer : outer + "." + field;
}

/// The table lists rows. The fourth argument of the matrix's type says in which order it stores them.
const ir::Data* coefficient_in(const ir::Module& module, const ir::Global& table, std::uint64_t index) {
  const auto arguments = llvm::to_vector(llvm::split(module.types.body(table.type).name, ", "));
  const std::vector<ir::Data>& rows = table.contents.elements;
  unsigned options = 0;
  if (arguments.size() < 4 || arguments[3].rtrim('>').getAsInteger(10, options) || rows.empty()) return nullptr;
  const std::size_t width = rows[0].elements.size();
  if (index >= rows.size() * width) return nullptr;
  return options % 2 == 1 ? &rows[index / width].elements[index % width]
                          : &rows[index % rows.size()].elements[index / rows.size()];
}

const ir::Data* known_coefficient(const ir::Module& module, const ir::Function& function, const ir::Value& load) {
  const ir::Value& address = function.values[load.operands[0]];
  if (address.opcode != ir::Opcode::Offset) return nullptr;
  const ir::Value& data = function.values[address.operands[0]];
  const llvm::APInt* index = ir::constant_of(function, address.operands[1]);
  if (index == nullptr || data.opcode != ir::Opcode::Call || module.forms[data.index].text != "$c0.data()")
    return nullptr;
  const std::string name = qualified_member(module, function, function.values[data.operands[0]]);
  const auto table =
      llvm::find_if(module.globals, [&](const ir::Global& each) { return each.is_table && each.name == name; });
  return !name.empty() && table != module.globals.end() ? coefficient_in(module, *table, index->getZExtValue())
                                                        : nullptr;
}

}  // namespace

void fold_known_members(ir::Module& module, ir::Function& function) {
  ir::Builder builder(module, function);
  ir::Replacements replacements;
  for (const ir::Block& block : function.blocks) {
    for (const ir::ValueId id : block.operations) {
      if (function.values[id].opcode != ir::Opcode::Load) continue;
      const ir::TypeId type = function.values[id].type;
      const ir::Data* known = known_coefficient(module, function, function.values[id]);
      if (known != nullptr && known->kind == ir::Data::Kind::Scalar && module.types[known->type].unqualified == type)
        replacements.replace(id, builder.constant(type, known->bits));
    }
  }
  replacements.apply(function);
}

}  // namespace stagecraft::by_value
