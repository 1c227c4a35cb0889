// Statement expressions: those of the source, and those that end the temporaries of an operand early.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {

Text print_statement_expression(Body& body, const Expr& block) {
  const llvm::SaveAndRestore scope(body.visible);
  const std::size_t first = body.lines.size();
  print_statements(body, *block.body);
  // Without its parentheses, `T(x);` would declare x.
  const std::string value = block.operands.empty() ? "" : "(" + print_copy(body, block.operand()).text + "); ";
  std::string text = "({ ";
  for (const Line& line : llvm::drop_begin(body.lines, first)) text += line.text + " ";
  body.lines.resize(first);
  return {text + value + "})"};
}

void find_crowded_operands(Body& body) {
  constexpr unsigned few = 2;
  for_each_stmt(*body.instance.function().body, [&](const Stmt& stmt) {
    if (stmt.value == nullptr) return;
    unsigned choices = 0;
    for_each_expr(*stmt.value, [&](const Expr& part) {
      choices += part.is(ExprKind::Logical) || part.is(ExprKind::Conditional) ? 1 : 0;
    });
    if (choices > few) for_each_expr(*stmt.value, [&](const Expr& part) { body.crowded.insert(&part); });
  });
}

Text ended_early(const Body& body, const Expr& operand, Text text) {
  if (!body.crowded.contains(&operand) || operand.is(ExprKind::Local) ||
      (operand.is(ExprKind::Literal) && !operand.is_glvalue()))
    return text;
  bool is_noticed = false;
  for_each_expr(operand, [&](const Expr& part) {
    is_noticed |= (!part.is_glvalue() && !part.type->is_scalar()) || part.is(ExprKind::Materialize);
  });
  return is_noticed ? text : Text{"({ (" + text.text + "); })"};
}

}  // namespace stagecraft::front
