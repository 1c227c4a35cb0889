#include "translator/front_end/plain/whole.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/plain/expressions.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

/// Whether a local is only ever read or assigned by its name, so that no call can change it.
bool is_never_lent(const Function& function, const Variable& local) {
  bool is_lent = local.type->is_reference() || local.storage == Storage::Capture;
  const auto look = [&](const Expr& expr) {
    const bool only_names = expr.is(ExprKind::Load) || expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment);
    for (const Expr* operand : llvm::drop_begin(expr.operands, only_names ? 1 : 0))
      is_lent |= operand->variable == &local;
  };
  for_each_stmt(*function.body, [&](const Stmt& stmt) {
    is_lent |= stmt.is(StmtKind::Declare) && stmt.variable->type->is_reference() && mentions(*stmt.value, local);
    for (const Expr* root : {stmt.value, stmt.step})
      if (root != nullptr) for_each_expr(*root, look);
  });
  return !is_lent;
}

class WholeWriter : public ExpressionWriter {
 public:
  WholeWriter(const Program& program, const Function& function, const Expr& root)
      : ExpressionWriter(program), function_(function), root_(root) {}

  std::vector<Expr*> leaves;
  bool has_spelling = true;

 private:
  std::string escaped(const std::string& text) override { return as_pattern(text); }

  std::optional<cpp::Text> write_leaf(const Expr& expr) override {
    if (!is_leaf(expr)) {
      const bool is_foreign = expr.is(ExprKind::Builtin) || expr.is(ExprKind::Block) ||
                              expr.is(ExprKind::Unsupported) ||
                              (expr.is(ExprKind::Call) && expr.function->is_intrinsic);
      has_spelling &= !is_foreign;
      return is_foreign ? std::optional(cpp::Text{}) : std::nullopt;
    }
    leaves.push_back(const_cast<Expr*>(&expr));
    return cpp::Text{"$" + std::to_string(leaves.size() - 1)};
  }

  bool is_leaf(const Expr& expr) const {
    if (expr.is(ExprKind::Load) && expr.operand().is(ExprKind::Local)) {
      const Variable& local = *expr.operand().variable;
      return local.is_static || (is_never_lent(function_, local) && !is_assigned_here(local));
    }
    return expr.is(ExprKind::Literal) || expr.is(ExprKind::Local) || expr.is(ExprKind::Global) ||
           expr.is(ExprKind::FunctionName) || expr.type->is(TypeKind::Closure);
  }

  bool is_assigned_here(const Variable& local) const {
    bool found = false;
    for_each_expr(root_, [&](const Expr& expr) {
      found |= (expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment)) && expr.operand().variable == &local;
    });
    return found;
  }

  const Function& function_;
  const Expr& root_;
};

}  // namespace

bool make_whole(Program& program, const Function& function, Expr& root) {
  Expr& original = program.expressions.emplace_back(root);
  WholeWriter writer(program, function, original);
  const std::string text = writer.write(original).as_argument();
  const bool is_bare_list =
      original.is(ExprKind::InitializerList) ||
      (original.type->is(TypeKind::Array) && !original.is_glvalue() && !has_visible_moves(original.type));
  if (!writer.has_spelling || is_bare_list) return false;
  root = {.kind = ExprKind::Builtin,
          .type = original.type,
          .category = original.category,
          .place = original.place,
          .operands = std::move(writer.leaves),
          .text = text,
          .is_effect = true,
          .has_side_effects = true,
          .original = &original};
  root.ends_statement = true;
  return true;
}

}  // namespace stagecraft::front
