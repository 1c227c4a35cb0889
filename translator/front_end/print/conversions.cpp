// Every conversion of the source is printed, unless the first stage's compiler is sure to make the same one.
#include <algorithm>
#include <array>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

/// Orders the arithmetic types as the usual conversions do: 0 is narrower than `int`. Negative for any other type.
int rank_of(const Type* type) {
  constexpr std::array<std::string_view, 11> wide = {
      "int",        "unsigned",    "long",  "unsigned long", "long long",  "unsigned long long",
      "__int128_t", "__uint128_t", "float", "double",        "long double"};
  const auto* found = std::ranges::find(wide, type->name);
  if (found != wide.end()) return static_cast<int>(found - wide.begin()) + 1;
  const bool is_narrow = type->is(TypeKind::Bool) || type->name.ends_with("char") || type->name.ends_with("short");
  return type->is_arithmetic() && is_narrow ? 0 : -1;
}

bool is_widening(const Body& body, const Expr& expr) {
  if (!expr.is(ExprKind::Convert) || !expr.is_implicit || rank_of(expr.operand().type) < 0) return false;
  // Together, these two give a third type.
  if (expr.operand().type->name == "unsigned long" && expr.type->name == "long long") return false;
  if (expr.operand().type->name == "unsigned" && expr.type->name == "long" &&
      body.printer.program.data_model.word_bits == 32)
    return false;
  const bool is_rounded = expr.type->is(TypeKind::Floating) && body.printer.program.semantics.rounds_dynamically;
  return rank_of(expr.operand().type) < rank_of(expr.type) && !is_rounded;
}

bool is_promotion(const Body& body, const Expr& expr) { return is_widening(body, expr) && expr.type->name == "int"; }

}  // namespace

const Expr& without_widening(const Body& body, const Expr& expr) {
  return is_widening(body, expr) ? expr.operand() : expr;
}

const Expr& without_promotion(const Body& body, const Expr& expr) {
  return is_promotion(body, expr) ? expr.operand() : expr;
}

const Expr& as_operand(const Body& body, const Expr& operation, std::size_t index) {
  const Expr& operand = operation.operand(index);
  const bool is_shift = operation.text.starts_with("<<") || operation.text.starts_with(">>");
  if (operation.operands.size() == 1 || is_shift) return without_promotion(body, operand);
  const Expr& other = operation.operand(1 - index);
  const bool other_has_type = other.type->bare() == operand.type && !is_widening(body, other) &&
                              !(other.is(ExprKind::Member) && other.variable->bit_width != 0);
  return without_promotion(body, other_has_type ? without_widening(body, operand) : operand);
}

}  // namespace stagecraft::front
