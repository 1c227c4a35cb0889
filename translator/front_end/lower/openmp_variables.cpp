// Keeps each variable on its side of each OpenMP directive: private where the source has it so, and else shared.
#include "passes/ir/openmp.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/read_only.h"

namespace stagecraft::front {
namespace {

/// Whether code outside `region` may hold the address of a local by the time the region runs.
bool is_lent_before(const Function& function, const Variable& local, const Stmt& region) {
  std::set<const Stmt*> inside;
  for_each_stmt(region, [&](const Stmt& stmt) { inside.insert(&stmt); });
  bool may_repeat = function.has_labels;
  for_each_stmt(*function.body, [&](const Stmt& loop) {
    if ((loop.is(StmtKind::While) || loop.is(StmtKind::DoWhile)) && !llvm::is_contained(loop.pragmas, ir::openmp_block))
      for_each_stmt(loop, [&](const Stmt& stmt) { may_repeat |= &stmt == &region; });
  });
  const auto lends = [&](const Expr* operand) {
    while (operand->is(ExprKind::Subscript) || operand->is(ExprKind::Member) || operand->is(ExprKind::Cast))
      operand = operand->operands[0];
    return operand->variable == &local && operand->is(ExprKind::Local);
  };

  bool is_lent = local.type->is_reference() || local.storage == Storage::Capture;
  const auto look = [&](const Expr& expr) {
    const bool only_names = llvm::is_contained(
        {ExprKind::Load, ExprKind::Assign, ExprKind::Increment, ExprKind::Subscript, ExprKind::Member, ExprKind::Cast},
        expr.kind);
    is_lent |= !only_names && !is_openmp(expr) && llvm::any_of(expr.operands, lends);
  };
  for_each_stmt(*function.body, [&](const Stmt& stmt) {
    if (inside.contains(&stmt) || (region.place < stmt.place && !may_repeat)) return;
    is_lent |= stmt.is(StmtKind::Declare) && stmt.variable->type->is_reference() && lends(stmt.value);
    for (const Expr* root : {stmt.value, stmt.step})
      if (root != nullptr) for_each_expr(*root, look);
  });
  return is_lent;
}

/// Under a clause, a variable's name means a thread's copy. A first-stage pointer to it would turn into that name.
void refuse_aliases(const Function& function, const Stmt& region) {
  if (!region.is(StmtKind::Block) || region.children.size() != 2 || !region.children[0]->is(StmtKind::Evaluate)) return;
  Expr& line = *region.children[0]->value;
  if (!line.is(ExprKind::Builtin) || !line.text.starts_with(ir::openmp_start)) return;
  const std::size_t listed = llvm::StringRef(line.text).split(ir::openmp_shares).first.count('$');
  for (const Expr* item : llvm::ArrayRef(line.operands).take_front(listed)) {
    if (!item->is(ExprKind::Local) || !is_lent_before(function, *item->variable, region)) continue;
    line.kind = ExprKind::Unsupported;
    line.text = "'" + item->variable->name +
                "' is in an OpenMP clause, and a pointer or reference may lead to it; list a copy of it instead";
    return line.operands.clear();
  }
}

}  // namespace

void finish_openmp(Lowering& lowering) {
  const auto is_directive = [](const Expr& expr) { return is_openmp(expr); };
  if (!lowering.ast.getLangOpts().OpenMP || llvm::none_of(lowering.program.expressions, is_directive)) return;
  for (const Function& function : lowering.program.functions) {
    const auto needs_pin = [&](const Stmt& stmt) {
      return stmt.is(StmtKind::Declare) &&
             (stmt.value == nullptr || (stmt.value->is(ExprKind::Construct) && stmt.value->operands.empty())) &&
             (!stmt.variable->type->plain->is_scalar() || !is_never_lent(function, *stmt.variable));
    };
    const auto pin = [&](const Stmt& scope) {
      if (!scope.is(StmtKind::Block)) return;
      std::vector<Stmt*> children;
      for (Stmt* child : scope.children) {
        children.push_back(child);
        if (!needs_pin(*child)) continue;
        children.push_back(openmp_statement(lowering, child->place, std::string(ir::openmp_declaration) + "$0",
                                            {name_variable(lowering, *child->variable, child->place)}));
        children.back()->value->is_effect = false;
      }
      const_cast<Stmt&>(scope).children = std::move(children);
    };
    if (function.body == nullptr) continue;
    for_each_stmt(*function.body, [&](const Stmt& stmt) { refuse_aliases(function, stmt); });
    for_each_stmt(*function.body, pin);
  }
}

}  // namespace stagecraft::front
