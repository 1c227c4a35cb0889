// GNU's `({ statements; value; })`, and `a ?: b`, which may need one for its first operand.
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

Expr* make_block(Lowering& lowering, const clang::Expr& source, std::vector<Stmt*> statements, Expr* value) {
  Expr* block = make_expr(lowering, ExprKind::Block, source);
  if (value != nullptr) block->operands = {value};
  block->body =
      make_stmt(lowering, {.kind = StmtKind::Block, .place = block->place, .children = std::move(statements)});
  block->has_side_effects = true;
  lowering.has_blocks = true;
  return block;
}

void link_blocks(Expr* expr, Stmt& owner, bool is_in_head) {
  if (expr == nullptr) return;
  for (Expr* operand : expr->operands) link_blocks(operand, owner, is_in_head);
  if (!expr->is(ExprKind::Block)) return;
  link_statement_expressions(*expr->body);
  owner.inner.push_back(expr->body);
  for_each_stmt(*expr->body, [&](const Stmt& stmt) {
    if (!is_in_head || (!stmt.is(StmtKind::Break) && !stmt.is(StmtKind::Continue))) return;
    expr->kind = ExprKind::Unsupported;
    expr->text = "GCC and Clang disagree on which loop a jump in a loop's head leaves; move it into the body";
  });
}

}  // namespace

Expr* lower_statement_expression(Lowering& lowering, const clang::StmtExpr& source) {
  bool has_targets = false;
  for_each_node(&source,
                [&](const clang::Stmt& node) { has_targets |= llvm::isa<clang::LabelStmt, clang::CXXTryStmt>(node); });
  if (has_targets || source.getType().isDestructedType() != clang::QualType::DK_none ||
      lowering.declaration == nullptr) {
    return unsupported(lowering, source,
                       "a statement expression with a label, a try, or a value that has a destructor is not supported; "
                       "write a lambda");
  }
  const clang::CompoundStmt& body = *source.getSubStmt();
  const auto* last = source.getType()->isVoidType() ? nullptr : llvm::dyn_cast<clang::Expr>(body.body_back());
  std::vector<Stmt*> statements;
  for (const clang::Stmt* child : body.body())
    if (child != last) append_stmt(lowering, child, statements);
  return make_block(lowering, source, std::move(statements), last != nullptr ? lower_expr(lowering, last) : nullptr);
}

Expr* lower_short_conditional(Lowering& lowering, const clang::BinaryConditionalOperator& source) {
  const clang::Expr& first = *source.getCommon();
  const bool is_repeatable = first.isGLValue() && !first.HasSideEffects(lowering.ast);
  if (!is_repeatable && (!source.isPRValue() || !first.getType()->isScalarType() || lowering.declaration == nullptr))
    return unsupported(lowering, source, "this '?:' without a middle is not supported; name its first operand");

  const Place place = place_of(lowering, first.getExprLoc());
  const Type* type = lower_type(lowering, first.getType());
  Variable& held =
      make_variable(lowering, {.name = "first",
                               .type = first.isGLValue() ? lowering.program.types.reference_to(type) : type,
                               .place = place,
                               .is_implicit = true});
  const auto lower_part = [&](const clang::Expr* part) {
    if (is_repeatable) return lower_expr(lowering, part);
    Expr* name = name_variable(lowering, held, place);
    lowering.replacements[source.getOpaqueValue()] =
        first.isGLValue() ? name : make_expr(lowering, ExprKind::Load, first, {name});
    return lower_expr(lowering, part);
  };
  Expr* choice = make_expr(
      lowering, ExprKind::Conditional, source,
      {lower_part(source.getCond()), lower_part(source.getTrueExpr()), lower_expr(lowering, source.getFalseExpr())});
  if (is_repeatable) return choice;
  Stmt* declaration = make_stmt(
      lowering, {.kind = StmtKind::Declare, .place = place, .value = lower_expr(lowering, &first), .variable = &held});
  return make_block(lowering, source, {declaration}, choice);
}

void link_statement_expressions(Stmt& stmt) {
  const bool is_head = stmt.is(StmtKind::While) || stmt.is(StmtKind::DoWhile) || stmt.is(StmtKind::Switch);
  link_blocks(stmt.value, stmt, is_head);
  link_blocks(stmt.step, stmt, is_head);
  for (Stmt* child : stmt.children) link_statement_expressions(*child);
  for (Stmt* part : {stmt.body, stmt.otherwise})
    if (part != nullptr) link_statement_expressions(*part);
}

}  // namespace stagecraft::front
