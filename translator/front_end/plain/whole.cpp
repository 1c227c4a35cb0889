#include "translator/front_end/plain/whole.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/plain/expressions.h"
#include "translator/front_end/tree/read_only.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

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
