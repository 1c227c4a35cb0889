#include "passes/dependence/thread_state.h"

#include "passes/ir/math_state.h"
#include "passes/ir/uses.h"

namespace stagecraft::dependence {

using ir::Opcode;
using ir::ValueId;

std::vector<bool> find_thread_bound(const Survey& survey) {
  const ir::Module& module = survey.module;
  if (module.thread_bound.empty()) return std::vector<bool>(survey.function.values.size());
  std::vector<ValueId> pending;
  std::vector<graph::Arc> derivations;
  for (const auto [id, value] : llvm::enumerate(survey.function.values)) {
    if ((value.opcode == Opcode::GlobalAddress && module.thread_bound.contains(module.globals[value.index].name)) ||
        (value.opcode == Opcode::Call && module.thread_bound.contains(module.forms[value.index].text)))
      pending.push_back(id);
    if (survey.type_of(id).kind == ir::TypeKind::Pointer && value.opcode != Opcode::Load)
      for (const ValueId operand : value.operands) derivations.emplace_back(operand, id);
  }
  for (const ir::Block& block : survey.function.blocks)
    for (const ir::Edge& edge : block.terminator.edges)
      for (const auto [argument, passed] : llvm::zip(survey.function.blocks[edge.target].arguments, edge.arguments))
        derivations.emplace_back(passed, argument);
  return graph::reached_from(std::move(pending), survey.function.values.size(), derivations);
}

void require_no_thread_state(const Survey& survey, graph::LoopId loop) {
  const auto refuse = [&](ValueId id, const char* reason) { throw Obstacle(reason, {survey.note(id, "here")}); };
  const auto is_bound = [&](ValueId id) -> bool { return survey.is_thread_bound[id]; };
  constexpr const char* uses_thread_local = "it uses a thread_local object, of which each thread has its own";
  for (const ir::BlockId block : survey.loops.nodes(loop)) {
    for (const ValueId id : survey.function.blocks[block].operations) {
      const ir::Value& value = survey.value(id);
      if (is_bound(id) || llvm::any_of(value.operands, is_bound)) refuse(id, uses_thread_local);
      if (ir::math_error_of(survey.module, survey.function, value) != ir::MathError::None)
        refuse(id, "a <cmath> function in it may set errno; -fno-math-errno or --fp=algebraic gives that up");
      if (ir::reads_rounding_mode(survey.module, value))
        refuse(id, "under -frounding-math its results depend on the rounding mode of the thread");
    }
    for (const ir::Edge& edge : survey.function.blocks[block].terminator.edges)
      if (llvm::any_of(edge.arguments, is_bound)) throw Obstacle(uses_thread_local);
  }
}

}  // namespace stagecraft::dependence
