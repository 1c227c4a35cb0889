#include "passes/emit/array_parameters.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::emit {
namespace {

bool gives_coefficients(const ir::Module& module, const ir::Value& use, const ir::Parameter& parameter) {
  if (!ir::is_pointer(module.types, use.type)) return false;
  // The caller's array is not the copy that a parameter by value is.
  if (parameter.passing == ir::Passing::Object && !module.types[module.types[use.type].element].is_const) return false;
  if (use.opcode == ir::Opcode::Convert) return true;
  if (use.opcode != ir::Opcode::Call || use.operands.size() != 1) return false;
  llvm::StringRef text = module.forms[use.index].text;
  return (text.consume_front("$c0") || text.consume_front("$&0")) && (text == ".data()" || text == ".coeffs().data()");
}

void retype_as_array(ir::TypeTable& types, ir::Parameter& parameter) {
  const ir::TypeId matrix = types[parameter.type].element;
  const bool is_const = types[matrix].is_const || parameter.passing == ir::Passing::Object;
  parameter.bound = ir::size_of(types, matrix) / ir::size_of(types, parameter.coefficient);
  parameter.type = types.pointer_to(types.qualified(parameter.coefficient, is_const));
  parameter.passing = ir::Passing::Value;
  parameter.coefficient = ir::builtin::Void;
}

}  // namespace

bool pass_matrices_as_arrays(ir::Module& module, ir::Function& function) {
  bool has_changed = false;
  for (const auto [index, parameter] : llvm::enumerate(function.parameters)) {
    if (parameter.coefficient == ir::builtin::Void) continue;
    const auto is_it = [&, number = index](ir::ValueId id) {
      return function.values[id].opcode == ir::Opcode::Parameter && function.values[id].index == number;
    };
    std::size_t uses = 0;
    ir::for_each_use(function, [&](ir::ValueId id) { uses += is_it(id) ? 1 : 0; });
    std::vector<ir::ValueId> accessors;
    for (const ir::Block& block : function.blocks)
      for (const ir::ValueId id : block.operations)
        if (gives_coefficients(module, function.values[id], parameter) && is_it(function.values[id].operands[0]))
          accessors.push_back(id);
    if (accessors.size() != uses) continue;
    retype_as_array(module.types, parameter);
    for (ir::ValueId id = 0; id < function.values.size(); ++id)
      if (is_it(id)) function.values[id].type = parameter.type;
    for (const ir::ValueId id : accessors) {
      function.values[id].opcode = ir::Opcode::Convert;
      function.values[id].index = 0;
    }
    has_changed = true;
  }
  return has_changed;
}

}  // namespace stagecraft::emit
