#include "passes/device/restrictions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "passes/ir/openmp.h"
#include "passes/ir/queries.h"
#include "passes/support/cpp_text.h"

namespace stagecraft::device {
namespace {

bool has_device_version(llvm::StringRef math) {
  return !math.starts_with("nexttoward") && math != "fpclassify" && math != "isnormal" && !math.starts_with("isless") &&
         !math.starts_with("isgreater") && math != "isunordered";
}

std::string obstacle_in_call(const ir::Module& module, const ir::Form& form) {
  const llvm::StringRef text = form.c_text;
  if (text.starts_with(ir::openmp_start) || text.starts_with("_Pragma(\"omp"))
    return "an OpenMP directive; remove it, and a loop that is proven parallel becomes a kernel";
  if (module.local_types.contains(form.c_text))
    return "the static variable '" + form.c_text + "'; pass a pointer to it";
  if (!text.contains('(') || text.starts_with(ir::pragma_start)) return "";
  if (text.starts_with('$') || text.starts_with('(')) return "a call through a pointer; make its target known";
  const std::string callee = text.split('(').first.str();
  const auto is_callee = [&](const ir::Function& other) { return cpp::to_identifier(other.name) == callee; };
  if (llvm::is_contained({"printf", "malloc", "free", "memcpy", "memset", "abort", "__assert_fail"}, callee) ||
      (form.c_header == "math.h" && has_device_version(callee)) || llvm::any_of(module.functions, is_callee))
    return "";
  return "a call of '" + callee + "'; define that in this file, or call it outside the entry";
}

std::string obstacle_in(const ir::Module& module, const ir::Value& value) {
  if (value.type == ir::builtin::LongDouble) return "a long double; use double";
  if (value.opcode == ir::Opcode::GlobalAddress && !module.globals[value.index].is_table)
    return "'" + module.globals[value.index].name + "', which is in the host's memory; pass it as a parameter";
  if (value.opcode == ir::Opcode::Math && !has_device_version(module.texts[value.index]))
    return "'" + module.texts[value.index] + "'; write it with comparisons";
  const bool is_form = value.opcode == ir::Opcode::Call || value.opcode == ir::Opcode::Construct;
  return is_form ? obstacle_in_call(module, module.forms[value.index]) : "";
}

}  // namespace

void require_device_code(const ir::Module& module, const ir::Function& function) {
  const auto check = [&](ir::ValueId id, ir::PlaceId place) {
    if (const std::string obstacle = obstacle_in(module, function.values[id]); !obstacle.empty())
      throw InputError(module.places[place != 0 ? place : function.place], "a GPU cannot use " + obstacle);
  };
  for (const ir::Block& block : function.blocks)
    for (const ir::ValueId id : block.operations) {
      check(id, function.values[id].place);
      for (const ir::ValueId operand : function.values[id].operands) check(operand, function.values[id].place);
    }
  // What only an edge or a return uses.
  for (ir::ValueId id = 0; id < function.values.size(); ++id)
    if (ir::is_leaf(function.values[id].opcode)) check(id, 0);
}

}  // namespace stagecraft::device
