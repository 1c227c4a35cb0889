// Loops under OpenMP directives: those that the passes have proven parallel, and those of the source.
#include "passes/ir/openmp.h"
#include "passes/emit/function_printer.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::none;
using ir::Opcode;

/// Whether a loop has the form that OpenMP asks for.
bool FunctionPrinter::is_counted(const Statement& loop) const {
  if (loop.start.empty() || !ir::is_comparison(expressions_[loop.value].opcode) ||
      expressions_[loop.value].opcode == Opcode::Equal)
    return false;
  const ValueId counter = loop.step[0].variable;
  const ir::Value& step = expressions_[loop.step[0].value];
  const bool advances = step.opcode == Opcode::Add || step.opcode == Opcode::Subtract || step.opcode == Opcode::Offset;
  if (!advances || step.operands[0] != counter || expressions_.reads(step.operands[1], counter) ||
      ir::is_floating(module_.types, step.type))
    return false;
  const ValueId left = printer_.written_operand(loop.value, 0);
  const ValueId right = printer_.written_operand(loop.value, 1);
  return left == counter ? !expressions_.reads(right, counter) : right == counter && !expressions_.reads(left, counter);
}

/// Adds the locals that the body declares. False if it assigns to any other variable, which its trips would share.
bool FunctionPrinter::keeps_to_itself(const Statement& loop, llvm::DenseSet<LocalId>& own) const {
  bool shares = declared_by(loop.start[0]) == none;
  structure::for_each_statement(loop.body, [&](const Statement& statement) {
    if (const auto found = declarations_.before.find(&statement); found != declarations_.before.end())
      own.insert(found->second.begin(), found->second.end());
    if (const LocalId local = declared_by(statement); local != none) own.insert(local);
    shares = shares || (statement.variable != none && !own.contains(statement.variable));
  });
  return !shares;
}

/// Empty if the loop, as it is written, assigns to a variable that its trips would share.
std::string FunctionPrinter::parallel_directive(const Statement& loop, const ir::ParallelLoop& parallel) const {
  llvm::DenseSet<LocalId> own;
  std::string clauses;
  for (const ir::Reduction& reduction : parallel.reductions) {
    own.insert(reduction.accumulator);
    clauses += " reduction(" + reduction.operation + " : " + bindings_.locals.at(reduction.accumulator) + ")";
  }
  if (loop.step[0].variable != parallel.counter || !keeps_to_itself(loop, own)) return "";
  for (const std::uint32_t slot : parallel.private_slots) {
    const LocalId local = local_of_slot(expressions_, slot);
    if (!own.contains(local) && bindings_.locals.contains(local))
      clauses += " private(" + bindings_.locals.at(local) + ")";
  }
  return parallel.directive + clauses;
}

/// Whether each loop that the source has collapsed with this one still stands alone in the one around it.
bool FunctionPrinter::has_collapsed_loops_in_place(const Statement& loop, const Statement& outermost) const {
  bool holds = true;
  structure::for_each_statement(loop.body, [&](const Statement& inner) {
    const auto advice = inner.is_loop() ? body_.advice.find(inner.index) : body_.advice.end();
    const auto is_collapsed = [&](ir::TextId text) { return module_.texts[text] == ir::openmp_inner_loop; };
    if (advice == body_.advice.end() || llvm::none_of(advice->second.pragmas, is_collapsed)) return;
    llvm::DenseSet<LocalId> own;
    const ValueId counter = outermost.step[0].variable;
    holds = holds && loop.body.size() == 1 && !declarations_.before.contains(&inner) && is_counted(inner) &&
            keeps_to_itself(inner, own) && !expressions_.reads(inner.value, counter) &&
            !expressions_.reads(inner.start[0].value, counter) && has_collapsed_loops_in_place(inner, outermost);
  });
  return holds;
}

void FunctionPrinter::refuse_lone_directive(ir::PlaceId place) const {
  if (!waiting_directive_.empty())
    throw InputError(module_.places[place != 0 ? place : expressions_.function().place],
                     "staged, an OpenMP directive here would lose its loop or block; use --control=structured, or move "
                     "it into a [[gnu::noinline]] function");
}

std::string FunctionPrinter::source_directive(const Statement& loop) {
  const std::string directive = std::exchange(waiting_directive_, "");
  llvm::DenseSet<LocalId> own;
  if (directive.empty() || !is_counted(loop) || !keeps_to_itself(loop, own) ||
      !has_collapsed_loops_in_place(loop, loop)) {
    throw InputError(module_.places[loop.place != 0 ? loop.place : expressions_.function().place],
                     "staged, this would not fit its OpenMP directive; declare a loop's counter in its head, and list "
                     "in a clause each variable that its body changes");
  }
  return "omp " +
         directive.substr(ir::openmp_start.size(), directive.find(ir::openmp_shares) - ir::openmp_start.size());
}

}  // namespace stagecraft::emit
