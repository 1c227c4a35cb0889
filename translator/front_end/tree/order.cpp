#include "translator/front_end/tree/order.h"

#include <llvm/ADT/STLExtras.h>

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

/// Whether what `writer` does could change what `reader` finds.
bool disturbs(const Expr& writer, const Expr& reader) {
  bool evaluates = false;
  bool reads_memory = false;
  for_each_expr(reader, [&](const Expr& node) {
    const bool is_load = node.is(ExprKind::Load) || node.is(ExprKind::Increment) || node.is(ExprKind::Assign);
    const bool calls = (node.has_callee() && !node.function->is_implicit) || node.is(ExprKind::IndirectCall);
    evaluates |= is_load || calls;
    reads_memory |= calls || (is_load && !is_own(root_of(node.operand())));
  });
  bool found = false;
  for_each_expr(writer, [&](const Expr& node) {
    for_each_write(node, [&](const Expr& root) {
      if (root.is(ExprKind::Materialize)) return;
      found |= is_own(root) ? evaluates && mentions(reader, *root.variable) : reads_memory;
    });
  });
  return found;
}

bool shows_order(const Expr& assignment) {
  return disturbs(assignment.operand(), assignment.operand(1)) || disturbs(assignment.operand(1), assignment.operand());
}

}  // namespace

bool changes_state(const Expr& node) {
  bool found = false;
  for_each_write(node, [&](const Expr& root) { found |= !is_own(root); });
  return found;
}

bool needs_right_side_first(const Expr& expr) {
  const bool is_assignment = expr.is(ExprKind::Call) && expr.is_operator && expr.text.ends_with('=') &&
                             !llvm::is_contained({"==", "!=", "<=", ">="}, expr.text);
  return is_assignment && shows_order(expr);
}

bool has_disputed_order(const Expr& expr) {
  if (!expr.is(ExprKind::Assign)) return false;
  if (expr.type->is_scalar() && expr.text != "=") return disturbs(expr.operand(), expr.operand(1));
  // GCC finds the place before it makes a call whose result goes straight there.
  if (expr.type->is_scalar()) return expr.operand(1).has_callee() && shows_order(expr);
  return expr.function != nullptr && expr.function->is_implicit && shows_order(expr);
}

}  // namespace stagecraft::front
