#include "passes/structure/narrow_variables.h"

namespace stagecraft::structure {
namespace {

/// The narrowest type that holds both, or else `wide`.
TypeId type_that_holds(const ir::TypeTable& types, TypeId a, TypeId b, TypeId wide) {
  const auto holds = [&](TypeId outer, TypeId inner) {
    return outer == inner ||
           (types[outer].bits > types[inner].bits && (types[outer].is_signed || !types[inner].is_signed));
  };
  for (const TypeId type : {a, b, TypeId{ir::builtin::Short}, TypeId{ir::builtin::Int}})
    if (types[type].bits < types[wide].bits && holds(type, a) && holds(type, b)) return type;
  return wide;
}

std::map<ValueId, TypeId> choose_narrow_types(const Body& body) {
  const Expressions& expressions = body.expressions;
  const auto& allowed = expressions.function().narrow_types;
  std::map<ValueId, TypeId> chosen;
  for (const auto [id, variable] : llvm::enumerate(body.variable_of)) {
    if (variable == none) continue;
    const TypeId wide = expressions[variable].type;
    const TypeId own = allowed.contains(id) ? allowed.at(id) : wide;
    TypeId& type = chosen.try_emplace(variable, own).first->second;
    type = type_that_holds(expressions.module().types, type, own, wide);
  }
  // OpenMP wants its loops' counters bare.
  for_each_statement(body.statements, [&](const Statement& loop) {
    if (!loop.is_loop() || loop.step.empty() || !body.advice.contains(loop.index)) return;
    const LoopAdvice& advice = body.advice.at(loop.index);
    const auto is_openmp = [&](ir::TextId text) { return expressions.module().texts[text].starts_with("omp"); };
    if (advice.parallel || llvm::any_of(advice.pragmas, is_openmp)) chosen.erase(loop.step[0].variable);
  });
  std::erase_if(chosen, [&](const auto& entry) { return entry.second == expressions[entry.first].type; });
  return chosen;
}

ValueId narrowed_to(TypeId type, ValueId id, Expressions& expressions) {
  const ir::Value value = expressions[id];
  if (value.opcode == Opcode::Constant)
    return expressions.integer(type, expressions.function().constants[value.index].extractBitsAsZExtValue(
                                         expressions.module().types[type].bits, 0));
  if (value.opcode == Opcode::Convert && expressions[value.operands[0]].type == type) return value.operands[0];
  return expressions.add({Opcode::Convert, type, 0, {id}, 0, value.place});
}

}  // namespace

void narrow_variables(Body& body) {
  Expressions& expressions = body.expressions;
  if (expressions.function().narrow_types.empty()) return;
  const std::map<ValueId, TypeId> chosen = choose_narrow_types(body);
  const std::size_t old_size = expressions.size();
  llvm::DenseMap<ValueId, ValueId> reads;
  for (const auto& [variable, type] : chosen)
    reads[variable] = expressions.add(
        {Opcode::Convert, std::exchange(expressions.function().values[variable].type, type), 0, {variable}});
  const auto widen = [&](ValueId& id) {
    if (id != none && reads.contains(id)) id = reads.lookup(id);
  };
  for (ValueId id = 0; id < old_size; ++id) llvm::for_each(expressions.function().values[id].operands, widen);
  for_each_statement(body.statements, [&](Statement& statement) {
    widen(statement.value);
    if (chosen.contains(statement.variable))
      statement.value = narrowed_to(chosen.at(statement.variable), statement.value, expressions);
  });
}

}  // namespace stagecraft::structure
