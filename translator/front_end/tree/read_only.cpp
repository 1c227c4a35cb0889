#include "translator/front_end/tree/read_only.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

/// Whether one can write through a reference, a pointer or an iterator of this type.
bool can_write_through(const Type* type) {
  type = type->plain;
  if (type->is_reference() || type->is(TypeKind::Pointer))
    return !type->element->is_read_only() || has_mutable_member(type->element) || type->element->is_view;
  return may_hold_pointers(type);
}

bool has_writing_parameter(const Function* callback) {
  return llvm::any_of(callback->parameters, [](const Variable* each) { return can_write_through(each->type); });
}

class ReadProver {
 public:
  explicit ReadProver(const Variable& capture) : aliases_{&capture} {}

  void look(const Function& function) {
    for_each_stmt(*function.body, [&](const Stmt& stmt) {
      if (stmt.step != nullptr) look(*stmt.step, true);
      if (stmt.value == nullptr) return;
      const Variable* target = stmt.is(StmtKind::Return) ? function.result : stmt.variable;
      const bool is_kept = target != nullptr && can_write_through(target->type);
      const Type* type = is_kept ? target->type->plain : nullptr;
      const bool is_alias = is_kept && stmt.is(StmtKind::Declare) && (!type->is_class() || type->is_view);
      look(*stmt.value, !is_kept || is_alias);
      if (is_alias && llvm::any_of(aliases_, [&](const Variable* each) { return mentions(*stmt.value, *each); }))
        aliases_.insert(target);
    });
  }

  bool holds = true;

 private:
  /// `is_safe`: nothing is written through the result.
  void look(const Expr& expr, bool is_safe) {
    if (expr.is(ExprKind::Local) && aliases_.contains(expr.variable)) holds &= is_safe;
    is_safe |= !expr.is_glvalue() && !can_write_through(expr.type);
    for (const auto& [index, operand] : llvm::enumerate(expr.operands))
      look(*operand, keeps_safe(expr, index, is_safe));
  }

  static bool keeps_safe(const Expr& expr, std::size_t index, bool is_safe) {
    if (expr.is(ExprKind::Lambda)) {
      const Variable& inner = *expr.type->record->fields[index];
      return !can_write_through(inner.type) || (inner.type->is_reference() && is_only_read_by_lambda(inner));
    }
    if (expr.is(ExprKind::Increment))
      return is_safe && expr.operand().is(ExprKind::Local) && can_write_through(expr.type) &&
             !expr.operand().variable->type->is_reference();
    if (expr.is(ExprKind::Assign)) return index == 1 && !can_write_through(expr.type);
    if (expr.has_callee()) return is_safe_argument(expr, index, is_safe);
    const bool passes_on = expr.kind < ExprKind::Call && !expr.is(ExprKind::Move) &&
                           ((!expr.is(ExprKind::Cast) && !expr.is(ExprKind::Convert)) || expr.is_implicit ||
                            expr.operand().type->is_arithmetic());
    return passes_on && is_safe;
  }

  static bool is_safe_argument(const Expr& call, std::size_t index, bool is_safe) {
    const Function& callee = *call.function;
    const Variable* parameter = parameter_for(call, index);
    if (parameter == nullptr) return false;
    if (!can_write_through(parameter->type)) return true;
    const bool only_finds =
        callee.only_looks || (parameter == callee.self ? callee.has_const_overload || is_iterator(callee.owner)
                                                       : is_iterator(call.operand(index).type) &&
                                                             (callee.is_copy_or_move || !callee.symbol.empty()));
    return is_safe && callee.is_library && only_finds && callee.symbol != "=" &&
           llvm::none_of(callee.callbacks, has_writing_parameter);
  }

  std::set<const Variable*> aliases_;
};

class LoanFinder {
 public:
  LoanFinder(const Variable& local, Access access) : local_(local), access_(access) {}

  void look(const Function& function) {
    for (const Initializer& initializer : function.initializers)
      if (initializer.value != nullptr) look(*initializer.value, Loan::Any);
    if (function.body == nullptr) return;
    for_each_stmt(*function.body, [&](const Stmt& stmt) {
      if (stmt.step != nullptr) look(*stmt.step, Loan::None);
      if (stmt.value != nullptr)
        look(*stmt.value, loan_to(stmt.is(StmtKind::Return) ? function.result : stmt.variable));
    });
  }

  Loan widest = Loan::None;
  bool is_assigned = false;

 private:
  Loan loan_to(const Variable* holder) const {
    if (holder == nullptr || !holder->type->is_reference()) return Loan::None;
    return access_ == Access::Read || can_write_through(holder->type) ? Loan::Any : Loan::None;
  }

  Loan loan_to_lambda(const Variable& capture) const {
    if (loan_to(&capture) == Loan::None) return Loan::None;
    LoanFinder inner(capture, access_);
    for (const WrittenMember& member : capture.record->members)
      if (member.method != nullptr) inner.look(*member.method);
    return std::max(inner.widest, access_ == Access::Read || inner.is_assigned ? Loan::ToLambda : Loan::None);
  }

  /// `use` is what becomes of the place that `expr` gives.
  void look(const Expr& expr, Loan use, bool is_target = false) {
    if (expr.is(ExprKind::Local) && expr.variable == &local_) {
      widest = std::max(widest, use);
      is_assigned |= is_target;
    }
    if (!expr.is_glvalue()) use = Loan::None, is_target = false;
    for (const auto& [index, operand] : llvm::enumerate(expr.operands)) {
      if (expr.is(ExprKind::Assign) || expr.is(ExprKind::Increment)) {
        look(*operand, index == 0 ? use : Loan::None, index == 0);
      } else if (expr.is(ExprKind::Lambda) && operand->variable == &local_) {
        look(*operand, loan_to_lambda(*expr.type->record->fields[index]));
      } else if (expr.has_callee() && parameter_for(expr, index) != nullptr) {
        look(*operand, loan_to(parameter_for(expr, index)));
      } else if (llvm::is_contained({ExprKind::Load, ExprKind::Discard, ExprKind::Member, ExprKind::Subscript,
                                     ExprKind::Comma, ExprKind::Conditional},
                                    expr.kind)) {
        look(*operand, use, is_target);
      } else {
        look(*operand, Loan::Any);
      }
    }
  }

  const Variable& local_;
  Access access_;
};

}  // namespace

Loan loan_of(const Function& function, const Variable& local, Access access) {
  LoanFinder finder(local, access);
  finder.look(function);
  return finder.widest;
}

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

bool is_only_read_by_lambda(const Variable& capture) {
  ReadProver prover(capture);
  for (const WrittenMember& member : capture.record->members)
    if (member.method != nullptr && member.method->body != nullptr) prover.look(*member.method);
  return prover.holds;
}

}  // namespace stagecraft::front
