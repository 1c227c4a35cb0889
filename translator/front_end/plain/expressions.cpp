#include "translator/front_end/plain/expressions.h"

#include <llvm/ADT/STLExtras.h>

namespace stagecraft::front {
namespace {

bool converts_its_operands(const Expr& expr) {
  return llvm::is_contained(
      {ExprKind::Unary, ExprKind::Binary, ExprKind::Logical, ExprKind::Assign, ExprKind::Subscript}, expr.kind);
}

/// Whether it would mean something else if an lvalue stood for one of its prvalues.
bool minds_categories(const Expr& expr) {
  return expr.is(ExprKind::Materialize) ||
         (expr.has_callee() && expr.function->is_overloaded && !expr.function->is_library);
}

}  // namespace

cpp::Text ExpressionWriter::write(const Expr& expr) {
  if (expr.original != nullptr) return write(*expr.original);
  if (std::optional<cpp::Text> text = write_leaf(expr)) return *text;
  if (expr.is(ExprKind::New)) return write_allocation(expr);
  if (expr.is(ExprKind::Construct) && !expr.type->is(TypeKind::Array))
    return {type_name(expr.type) + write_own_initializer(expr)};
  return write_operation(*this, expr, write_operands(expr));
}

cpp::Text ExpressionWriter::write_loosely(const Expr& expr) {
  if (expr.is(ExprKind::Zero) && expr.type->is(TypeKind::Pointer)) return {"nullptr"};
  const bool goes_unsaid =
      expr.is_implicit && (expr.is(ExprKind::Convert) || expr.is(ExprKind::Cast) || is_plain_copy(expr));
  return write(goes_unsaid ? expr.operand() : expr);
}

cpp::Text ExpressionWriter::write_operand(const Expr& parent, std::size_t index) {
  const Expr& operand = parent.operand(index);
  // A derived class may hide the member that the source has named through its base.
  const bool needs_base = parent.is(ExprKind::Member) || (parent.is_qualified && index == 0);
  const bool is_loose = operand.is(ExprKind::Cast) ? !needs_base && parent.has_callee()
                        : is_plain_copy(operand)   ? parent.has_callee()
                        : operand.is(ExprKind::Zero)
                            ? parent.is(ExprKind::Assign)
                            : converts_its_operands(parent) || (parent.is(ExprKind::Conditional) && index == 0);
  const cpp::Text text = is_loose ? write_loosely(operand) : write(operand);
  const bool has_lost_category =
      !operand.is_glvalue() && operand.type->is_scalar() && text.holding != cpp::Holding::Value;
  return has_lost_category && minds_categories(parent)
             ? cpp::call("static_cast<" + type_name(operand.type) + ">", {text})
             : text;
}

std::vector<cpp::Text> ExpressionWriter::write_operands(const Expr& expr, std::size_t first) {
  std::vector<cpp::Text> parts;
  for (std::size_t i = first; i < expr.operands.size() && !expr.operand(i).is_default_argument; ++i)
    parts.push_back(write_operand(expr, i));
  return parts;
}

std::string ExpressionWriter::write_own_initializer(const Expr& made) {
  const std::vector<cpp::Text> parts = write_operands(made);
  // Only braces give arguments an order.
  if (made.is_listed && parts.size() > 1 && llvm::any_of(made.operands, std::mem_fn(&Expr::has_side_effects)))
    return "{" + cpp::comma_list(parts) + "}";
  return write_initializer(made, parts);
}

std::string ExpressionWriter::write_direct_initializer(const Expr& value) {
  if (value.is(ExprKind::List) || value.is(ExprKind::Construct)) return write_own_initializer(value);
  return value.is(ExprKind::Zero) ? "()" : cpp::call("", {write(value)}).text;
}

cpp::Text ExpressionWriter::write_allocation(const Expr& expr) {
  const std::size_t own_operands = expr.operands.size() - expr.placement;
  const Expr* value = own_operands > (expr.is_array ? 1U : 0U) ? expr.operands[own_operands - 1] : nullptr;
  if (value != nullptr && value->is(ExprKind::Construct) && value->operands.empty() && !value->is_zeroed)
    value = nullptr;
  const std::vector<cpp::Text> placement = write_operands(expr, own_operands);
  const std::string count = expr.is_array ? write(expr.operand()).text : "";
  return write_new(*this, expr, placement, count, value != nullptr ? write_direct_initializer(*value) : "");
}

}  // namespace stagecraft::front
