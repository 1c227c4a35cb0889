#include "passes/emit/complex_in_c.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "passes/ir/queries.h"

namespace stagecraft::emit {

std::string complex_form_in_c(const ir::Module& module, const ir::Function& function, const ir::Value& call) {
  if (call.opcode != ir::Opcode::Call || call.operands.empty()) return "";
  const ir::TypeId type = function.values[call.operands[0]].type;
  if (!llvm::all_of(call.operands, [&](ir::ValueId id) { return function.values[id].type == type; })) return "";
  llvm::StringRef text = module.forms[call.index].text;
  if (ir::complex_part(module.types, call.type) == type && text == module.types[call.type].name + "($0, $1)")
    return "__builtin_complex($0, $1)";

  const ir::TypeId part = ir::complex_part(module.types, type);
  if (part == ir::builtin::Void) return "";
  const std::string suffix = part == ir::builtin::Float ? "f" : part == ir::builtin::LongDouble ? "l" : "";
  if (text == "$0 * $1" || text == "$0 / $1") return text.str();
  if (text == "$0.real()" || text == "$0.imag()") return "__builtin_c" + text.substr(3, 4).str() + suffix + "($0)";
  if (text == "std::pow($0, $1)") return "__builtin_cpow" + suffix + "($0, $1)";
  const bool has_twin = text.consume_front("std::") && text.consume_back("($0)") &&
                        llvm::is_contained({"exp", "log", "sqrt", "proj", "sin", "cos", "tan", "sinh", "cosh", "tanh",
                                            "asin", "acos", "atan", "asinh", "acosh", "atanh"},
                                           text);
  return has_twin ? "__builtin_c" + text.str() + suffix + "($0)" : "";
}

}  // namespace stagecraft::emit
