#include "translator/front_end/tree/order.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/front_end/tree/read_only.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

/// The variable or temporary that a place lies in, or whatever else leads to it.
const Expr& root_of(const Expr& place) {
  const bool is_part = (place.is(ExprKind::Member) && !place.variable->type->is_reference()) ||
                       place.is(ExprKind::Cast) || place.is(ExprKind::Move) ||
                       (place.is(ExprKind::Subscript) && place.operand().type->is(TypeKind::Array));
  return is_part ? root_of(place.operand()) : place;
}

bool is_own(const Expr& root) {
  return root.is(ExprKind::Materialize) || (root.is(ExprKind::Local) && !root.variable->type->is_reference() &&
                                            root.variable->storage != Storage::Capture);
}

/// Visits the root of each place that one node may write, and the node itself if it may write any.
template <class Visit>
void for_each_write(const Expr& node, const Visit& visit) {
  if (node.is(ExprKind::Assign) || node.is(ExprKind::Increment)) return visit(root_of(node.operand()));
  if (node.is(ExprKind::IndirectCall)) return visit(node);
  if (!node.has_callee() || node.function->only_reads || node.function->is_pure) return;
  if (node.function->summary.effect || node.function->summary.changes_state) return visit(node);
  for (std::size_t i = 0; i < node.operands.size() && node.function->is_library; ++i) {
    const Variable* parameter = parameter_for(node, i);
    const Type* type = parameter != nullptr ? parameter->type->plain : node.operand(i).type;
    if ((type->is_reference() || type->is(TypeKind::Pointer)) && !type->element->is_read_only() &&
        (parameter != node.function->self || !node.function->has_const_overload))
      visit(root_of(node.operand(i)));
  }
}

bool is_call(const Expr& node) {
  return (node.has_callee() && !node.function->is_implicit) || node.is(ExprKind::IndirectCall);
}

/// Whether a call can get at a local that is lent so.
bool may_reach(const Expr& call, Loan loan) {
  if (loan == Loan::None) return false;
  if (!call.has_callee() || (!call.function->is_library && call.function->summary.effect)) return true;
  return llvm::any_of(call.operands, [&](const Expr* operand) {
    const Type* type = operand->type->plain;
    if (loan == Loan::Any && (operand->is_glvalue() || type->is(TypeKind::Pointer))) return true;
    while (type->is(TypeKind::Pointer) || type->is(TypeKind::Array)) type = type->element;
    return type->is(TypeKind::Void) || (type->is_class() && may_hold_pointers(type));
  });
}

/// Whether what `writer` does could change what `reader` finds.
bool disturbs(const Function& function, const Expr& writer, const Expr& reader, IsSteady is_steady = {}) {
  bool evaluates = false;
  bool reads_memory = false;
  std::vector<const Expr*> calls;
  std::vector<const Variable*> locals;
  for_each_expr(reader, [&](const Expr& node) {
    const bool is_load = node.is(ExprKind::Load) || node.is(ExprKind::Increment) || node.is(ExprKind::Assign);
    evaluates |= is_load || is_call(node);
    if (is_steady && is_steady(node)) return;
    if (is_call(node)) calls.push_back(&node);
    reads_memory |= is_call(node) || (is_load && !is_own(root_of(node.operand())));
    if (is_load && root_of(node.operand()).is(ExprKind::Local)) locals.push_back(root_of(node.operand()).variable);
  });
  const auto changes_what_is_read = [&](const Expr& root) {
    if (is_own(root))
      return (evaluates && mentions(reader, *root.variable)) || llvm::any_of(calls, [&](const Expr* call) {
               return may_reach(*call, loan_of(function, *root.variable, Access::Read));
             });
    return reads_memory || llvm::any_of(locals, [&](const Variable* local) {
             const Loan loan = loan_of(function, *local, Access::Write);
             return is_call(root) ? may_reach(root, loan) : loan == Loan::Any;
           });
  };
  bool found = false;
  for_each_expr(writer, [&](const Expr& node) {
    for_each_write(node,
                   [&](const Expr& root) { found |= !root.is(ExprKind::Materialize) && changes_what_is_read(root); });
  });
  return found;
}

bool shows_order(const Function& function, const Expr& assignment, IsSteady is_steady = {}) {
  return disturbs(function, assignment.operand(), assignment.operand(1)) ||
         disturbs(function, assignment.operand(1), assignment.operand(), is_steady);
}

}  // namespace

bool changes_state(const Expr& node) {
  bool found = false;
  for_each_write(node, [&](const Expr& root) { found |= !is_own(root); });
  return found;
}

bool needs_right_side_first(const Function& function, const Expr& expr) {
  const bool is_assignment = expr.is(ExprKind::Call) && expr.is_operator && expr.text.ends_with('=') &&
                             !llvm::is_contained({"==", "!=", "<=", ">="}, expr.text);
  return is_assignment && shows_order(function, expr);
}

bool has_disputed_order(const Function& function, const Expr& expr, IsSteady is_steady) {
  if (!expr.is(ExprKind::Assign)) return false;
  if (expr.type->is_scalar() && expr.text != "=") return disturbs(function, expr.operand(), expr.operand(1));
  // GCC finds the place before it makes a call whose result goes straight there.
  if (expr.type->is_scalar()) return expr.operand(1).has_callee() && shows_order(function, expr, is_steady);
  return expr.function != nullptr && expr.function->is_implicit && shows_order(function, expr, is_steady);
}

}  // namespace stagecraft::front
