// The built-in operators. On second-stage operands the first-stage header overloads them, so most look as they did.
#include <algorithm>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

Text print_arithmetic(Body& body, const Expr& expr) {
  std::vector<Text> operands;
  for (const auto& [index, operand] : llvm::enumerate(expr.operands)) {
    const bool is_disturbed =
        body.is_second(*operand) && std::ranges::any_of(expr.operands, [&, operand = operand](const Expr* other) {
          return other != operand && other->has_side_effects;
        });
    // With no second-stage operand left, the first stage would compute it.
    const bool is_lifted = body.is_second(expr) &&
                           std::ranges::none_of(expr.operands, [&](const Expr* each) { return body.is_second(*each); });
    operands.push_back(is_lifted ? print_value(body, *operand)
                                 : read_now(*operand, print_loose(body, as_operand(body, expr, index)), is_disturbed));
  }
  return apply_operator(expr.text, false, operands);
}

Text print_choice(Body& body, const Expr& expr) {
  std::vector<Text> operands;
  for (const Expr* operand : expr.operands) {
    const bool is_disturbed = std::ranges::any_of(expr.operands, &Expr::has_side_effects);
    operands.push_back(read_now(*operand, print_unlifted(body, *operand), is_disturbed));
  }
  if (body.is_second(expr)) return call("stage::" + expr.text, operands);
  return call("std::" + expr.text + "<" + type_text(body.printer, expr.type) + ">", operands, Holding::Place);
}

/// Each arm makes the second-stage result itself, so that the paths can merge right after them.
Text print_logical(Body& body, const Expr& expr) {
  if (!body.is_second(expr)) return print_condition(body, expr);
  const Text test = print_condition(body, expr.operand());
  const std::string type = type_text(body.printer, body.fact(expr).shape);
  const Text right = body.is_second(expr.operand(1))
                         ? ended_early(body, expr.operand(1), print_copy(body, expr.operand(1)))
                         : call(type, {print_value(body, expr.operand(1))});
  return expr.text == "&&" ? conditional(test, right, {type + "(false)"}) : conditional(test, {type + "(true)"}, right);
}

Text print_conditional(Body& body, const Expr& expr, bool is_on_some_paths);

Text print_arm(Body& body, const Expr& choice, const Expr& arm) {
  const bool must_be_throw =
      arm.is(ExprKind::Throw) && body.fact(arm).mode == Mode::Opaque && !choice.type->is(TypeKind::Void);
  if (must_be_throw) return {"throw (" + print_value(body, arm).text + ", 0)", Precedence::Assignment};
  if (arm.type->is(TypeKind::Void) || !body.is_second(choice)) return print_value(body, arm);
  if (!choice.is_glvalue() && arm.is(ExprKind::Conditional) && body.is_second(arm))
    return print_conditional(body, arm, true);
  if (!choice.is_glvalue()) return ended_early(body, arm, print_copy(body, arm));
  return ended_early(body, arm,
                     call("stage::ref<" + plain_text(body.printer, choice.type) + ">", {print_value(body, arm)}));
}

Text print_conditional(Body& body, const Expr& expr, bool is_on_some_paths) {
  const Text test = print_condition(body, expr.operand(), is_on_some_paths);
  const Text if_true = print_arm(body, expr, expr.operand(1));
  Text text = conditional(test, if_true, print_arm(body, expr, expr.operand(2)));
  if (!body.is_second(expr) && (expr.is_glvalue() || expr.type->is_scalar())) text.holding = Holding::Place;
  if (body.is_second(expr) && expr.is_glvalue()) text.holding = Holding::Reference;
  return text;
}

/// A narrow bit-field computes as an `int`, whatever type it is declared with.
bool is_promoted_bit_field(const Body& body, const Expr& target) {
  constexpr unsigned int_bits = 32;
  return target.is(ExprKind::Member) && body.is_second(target.operand()) && target.type->is(TypeKind::Integer) &&
         target.variable->bit_width != 0 && target.variable->bit_width < int_bits;
}

Text print_update(Body& body, const Expr& expr) {
  const Expr& target = expr.operand();
  const bool is_promoted = expr.text != "=" && is_promoted_bit_field(body, target);
  const Text left = is_promoted ? call("stage::field<int>",
                                       {print_value(body, target.operand()), string_literal(target.variable->name)})
                                : print_value(body, target);
  if (expr.is(ExprKind::Increment)) {
    Text text = apply_operator(expr.text, expr.is_postfix, {left});
    if (!expr.is_postfix) text.holding = Holding::Place;
    return is_promoted && expr.is_postfix ? call("stage::cast<" + plain_text(body.printer, expr.type) + ">", {text})
                                          : text;
  }
  const Expr& source = expr.operand(1);
  const bool is_emptied = source.is(ExprKind::Move) && is_emptied_by_move(source.type);
  if (body.fact(source).crossing == Crossing::Convert && source.type->bare() == target.type->bare() && !is_emptied) {
    notice_crossing(body.printer, body.fact(source).shape);
    notice_crossing(body.printer, body.fact(source).wanted);
    return call("stage::assign", {left, print_uncrossed(body, source)}, Holding::Place);
  }
  return binary(
      left, expr.text,
      read_now(source, print_loose(body, expr.text == "=" ? without_widening(body, source) : as_operand(body, expr, 1)),
               body.is_second(target) && target.has_side_effects));
}

Text print_comma(Body& body, const Expr& expr) {
  Text left = print_value(body, expr.operand());
  // A library's comma operator must not apply where the source had none.
  if (expr.operand().type->is_class()) left = call("static_cast<void>", {left});
  const Text right = print_value(body, expr.operand(1));
  Text text = binary(left, ",", right);
  text.holding = right.holding;
  return text;
}

}  // namespace

Text print_operator(Body& body, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Logical:
      return print_logical(body, expr);
    case ExprKind::Conditional:
      return print_conditional(body, expr, false);
    case ExprKind::Assign:
    case ExprKind::Increment:
      return print_update(body, expr);
    case ExprKind::Comma:
      return print_comma(body, expr);
    case ExprKind::Choice:
      return print_choice(body, expr);
    default:
      return print_arithmetic(body, expr);
  }
}

}  // namespace stagecraft::front
