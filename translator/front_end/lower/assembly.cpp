// An `asm` statement is one operation of the second stage, with a hole for each operand.
#include <clang/AST/Expr.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Each line of the instructions stays a line, so all escapes are spelled out.
std::string quoted_in_pattern(llvm::StringRef contents) {
  std::string text;
  llvm::raw_string_ostream(text).write_escaped(contents);
  return '"' + as_pattern(text) + '"';
}

std::string operand_text(llvm::StringRef name, llvm::StringRef constraint, const std::string& value) {
  return (name.empty() ? "" : "[" + name.str() + "] ") + quoted_in_pattern(constraint) + "(" + value + ")";
}

}  // namespace

Stmt* lower_assembly(Lowering& lowering, const clang::GCCAsmStmt& source) {
  if (source.isAsmGoto()) return refuse(lowering, source, "asm goto is not supported; let the asm set a flag");
  std::vector<Expr*> operands;
  const auto hole = [&](const clang::Expr* operand) {
    operands.push_back(lower_expr(lowering, operand));
    return "$" + std::to_string(operands.size() - 1);
  };
  std::vector<std::string> outputs;
  std::vector<std::string> inputs;
  std::vector<std::string> clobbers;
  for (const unsigned i : llvm::seq(source.getNumOutputs()))
    outputs.push_back(
        operand_text(source.getOutputName(i), source.getOutputConstraint(i), hole(source.getOutputExpr(i))));
  for (const unsigned i : llvm::seq(source.getNumInputs())) {
    // The passes could turn a constant into a variable, which an immediate operand must not be.
    const std::string constraint(source.getInputConstraint(i));
    const clang::Expr& input = *source.getInputExpr(i);
    const Expr* constant = input.isPRValue() ? lower_constant(lowering, input) : nullptr;
    if (constant == nullptr && constraint.find_first_not_of("inIJKLMNOP") == std::string::npos)
      return refuse(lowering, source, "an immediate operand of asm must be a constant expression");
    inputs.push_back(operand_text(source.getInputName(i), constraint,
                                  constant != nullptr ? as_pattern(constant->text) : hole(&input)));
  }
  for (const unsigned i : llvm::seq(source.getNumClobbers()))
    clobbers.push_back(quoted_in_pattern(source.getClobber(i)));

  std::string text =
      (source.isVolatile() ? "__asm__ volatile(" : "__asm__(") + quoted_in_pattern(instructions_of(source));
  if (!source.isSimple()) text += " : " + llvm::join(outputs, ", ");
  if (!inputs.empty() || !clobbers.empty()) text += " : " + llvm::join(inputs, ", ");
  if (!clobbers.empty()) text += " : " + llvm::join(clobbers, ", ");

  // Its text may define a symbol, which unfolding would define again.
  lowering.function->why_better_called = "it holds assembly";
  const Place place = place_of(lowering, source.getBeginLoc());
  Expr* statement = make_expr(lowering, {.kind = ExprKind::Builtin,
                                         .type = lower_type(lowering, lowering.ast.VoidTy),
                                         .place = place,
                                         .operands = std::move(operands),
                                         .text = text + ")",
                                         .is_effect = true,
                                         .is_late = true,
                                         .has_side_effects = true});
  return make_stmt(lowering, {.kind = StmtKind::Evaluate, .place = place, .value = statement});
}

}  // namespace stagecraft::front
