#include "translator/front_end/tree/verify.h"

#include <algorithm>

namespace stagecraft::front {
namespace {

bool is_number(const Type* type) { return type->plain->is_arithmetic() || type->plain->is(TypeKind::Enum); }

/// Pointers and classes may lack a conversion to a base or to const, which the compiler makes again in one way.
bool initializes(const Expr& value, const Type* declared) {
  const Type* type = declared->plain;
  if (type->is_reference() && !value.is_glvalue()) return false;
  if (!is_number(type->referred())) return true;
  return value.type->bare() == type->referred()->bare() && value.is_glvalue() == type->is_reference();
}

bool is_value_of(const Expr& operand, const Type* type) {
  return !operand.is_glvalue() && (!is_number(type) || operand.type->bare() == type->bare());
}

bool is_condition(const Expr& test) { return !test.is_glvalue() && test.type->is(TypeKind::Bool); }

bool binary_operands_fit(const Expr& expr) {
  const Expr& left = expr.operand();
  const Expr& right = expr.operand(1);
  if (left.is_glvalue() || right.is_glvalue()) return false;
  if (!is_number(left.type) || !is_number(right.type)) return true;
  if (expr.text == "<<" || expr.text == ">>") return left.type == expr.type;
  return left.type == right.type && (expr.type == left.type || expr.type->is(TypeKind::Bool));
}

bool operands_fit(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Load:
      return expr.operand().is_glvalue() && expr.operand().type->bare() == expr.type->bare();
    case ExprKind::AddressOf:
    case ExprKind::Move:
    case ExprKind::Increment:
      return expr.operand().is_glvalue();
    case ExprKind::Unary:
      return is_value_of(expr.operand(), expr.type);
    case ExprKind::Binary:
      return binary_operands_fit(expr);
    case ExprKind::Logical:
      return is_condition(expr.operand()) && is_condition(expr.operand(1));
    case ExprKind::Choice:
      return std::ranges::all_of(expr.operands, [&](const Expr* operand) { return is_value_of(*operand, expr.type); });
    case ExprKind::Assign:
      return expr.operand().is_glvalue() &&
             (expr.text != "=" || !is_number(expr.type) || is_value_of(expr.operand(1), expr.type));
    case ExprKind::Conditional:
      return is_condition(expr.operand()) &&
             std::all_of(expr.operands.begin() + 1, expr.operands.end(), [&](Expr* arm) {
               return arm->type->is(TypeKind::Void) ||
                      (arm->is_glvalue() == expr.is_glvalue() &&
                       (!is_number(expr.type) || arm->type->bare() == expr.type->bare()));
             });
    case ExprKind::Call:
    case ExprKind::Construct:
      // A library's comparison may stand reversed, as the source wrote it.
      if (expr.is_operator && expr.function->is_library) return true;
      for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        const Variable* parameter = parameter_for(expr, i);
        if (parameter != nullptr && parameter != expr.function->self && !initializes(expr.operand(i), parameter->type))
          return false;
      }
      return true;
    default:
      return true;
  }
}

void give_up(Expr& expr) {
  expr.kind = ExprKind::Unsupported;
  expr.text = "a conversion in this expression is not supported; write it as a cast, or name the operand";
}

}  // namespace

void verify_operands(Program& program) {
  const auto verify = [](const auto& self, Expr* expr) -> void {
    if (expr == nullptr) return;
    for (Expr* operand : expr->operands) self(self, operand);
    if (!operands_fit(*expr)) give_up(*expr);
  };
  for (const Function& function : program.functions) {
    for (const Initializer& initializer : function.initializers) verify(verify, initializer.value);
    if (function.body == nullptr) continue;
    for_each_stmt(*function.body, [&](const Stmt& stmt) {
      verify(verify, stmt.value);
      verify(verify, stmt.step);
      const Variable* target = stmt.is(StmtKind::Return) ? function.result : stmt.variable;
      if (stmt.value != nullptr && target != nullptr && !initializes(*stmt.value, target->type)) give_up(*stmt.value);
    });
  }
}

}  // namespace stagecraft::front
