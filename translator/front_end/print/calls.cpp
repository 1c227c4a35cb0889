// Calls that run in the first stage.
#include <algorithm>

#include "translator/front_end/print/printer.h"
#include "translator/front_end/tree/order.h"

namespace stagecraft::front {
namespace {

/// Null unless an expression template runs on cells.
const Algebra* algebra_on_cells(const Body& body, const Expr& call) {
  const Algebra* algebra = algebra_of(call);
  return algebra != nullptr && body.fact(call).mode == Mode::Library ? algebra : nullptr;
}

const Type* shape_in_callee(Body& body, const Expr& call, const Type* written) {
  const Type* shape = body.instance.bindings.shape_of(written);
  // A constant of a class, such as numeric_limits<T>::epsilon(), is the same for the scalars of either stage.
  if (call.is(ExprKind::Call) && call.function->is_library && call.operands.empty() && call.type->is_arithmetic() &&
      body.fact(call).mode == Mode::Native)
    return shape->plain;
  const Algebra* algebra = algebra_on_cells(body, call);
  return algebra != nullptr ? algebra->on_cells(body.printer.types, shape) : shape;
}

/// For a function that we did not print, whose parameters may be deduced.
Text library_argument(Body& body, const Expr& operand) {
  const bool is_base = operand.is(ExprKind::Cast) && operand.is_implicit;
  const Text text = is_base ? print_loose(body, operand) : print_value(body, operand);
  // A template that copied a stage::ref would get another reference, and not a value.
  return text.holding == Holding::Reference ? call("stage::target", {text}, Holding::Place) : text;
}

/// `p + n`, with a first-stage n, keeps the two apart, so that the first stage can tell the length of a range.
Text print_cursor(Body& body, const Expr& pointer) {
  body.printer.headers.insert("stagecraft/first_stage/cursor.h");
  const bool has_offset = pointer.is(ExprKind::Binary) && pointer.text == "+" &&
                          pointer.operand().type == pointer.type && !body.is_second(pointer.operand(1));
  std::vector<Text> arguments{print_value(body, has_offset ? pointer.operand() : pointer)};
  if (has_offset) arguments.push_back(print_unlifted(body, pointer.operand(1)));
  return call("stage::cursor<" + plain_text(body.printer, pointer.type->element) + ">", arguments);
}

Text written_argument(Body& body, const Expr& expr, std::size_t index) {
  const Expr& operand = expr.operand(index);
  const Variable* parameter = parameter_for(expr, index);
  const bool is_iterator = expr.function->is_library && parameter != nullptr && parameter->is_deduced &&
                           !operand.is_glvalue() && operand.type->is(TypeKind::Pointer) && body.is_second(operand) &&
                           expr.function->takes_ranges;
  return is_iterator ? print_cursor(body, operand) : library_argument(body, operand);
}

Text printed_argument(Body& body, const Expr& operand, const Binding& parameter, bool is_overloaded) {
  if (is_passed_in_place(parameter)) return print_copy(body, operand);
  const bool is_exact = is_overloaded || (parameter.is_reference && is_second(parameter.shape));
  const Text text = is_exact ? print_value(body, operand) : print_loose(body, without_widening(body, operand));
  const bool needs_lvalue =
      parameter.variable->type->plain->is(TypeKind::Reference) && !is_second(parameter.shape) &&
      !parameter.shape->is_read_only() &&
      (operand.category != Category::Lvalue || without_base_casts(&operand)->is(ExprKind::Materialize) ||
       body.fact(operand).crossing != Crossing::None);
  return needs_lvalue ? call("stage::lvalue", {text}) : text;
}

Holding holding_of(const Expr& expr, const Binding& result) {
  if (!expr.is_glvalue()) return Holding::Value;
  return is_second(result.shape) ? Holding::Reference : Holding::Place;
}

Text print_printed_call(Body& body, const Expr& expr) {
  const Fact& fact = body.fact(expr);
  const std::string name = body.printer.program.generated_namespace + "::" + function_name(body.printer, *fact.callee);
  std::vector<Text> arguments = print_arguments(body, expr);
  const Holding holding = holding_of(expr, *fact.callee->result);
  if (fact.mode == Mode::Unfolded && needs_right_side_first(body.instance.function(), expr)) {
    const Text right = std::exchange(arguments[1], {"static_cast<decltype(stagecraft_right)>(stagecraft_right)"});
    return call("[&](auto&& stagecraft_right) -> decltype(auto) { return " + call(name, arguments).text + "; }",
                {read_now(expr.operand(1), right, true)}, holding);
  }
  if (fact.is_budgeted) {
    body.printer.result.watched_loops.insert(expr.number | over_budget);
    return {"(stage::budget(" + std::to_string(expr.number) + "), " + call(name, arguments).text + ")",
            Precedence::Postfix, holding};
  }
  if (fact.mode == Mode::Unfolded) return call(name, arguments, holding);
  arguments.insert(arguments.begin(), string_literal(identifier_for(expr.function->name)));
  return call("stage::outline<&" + name + ">", arguments, holding);
}

bool names_a_local(const Expr& root) {
  bool found = false;
  for_each_expr(root, [&](const Expr& part) { found |= part.is(ExprKind::Local); });
  return found;
}

Text print_math(Body& body, const Expr& expr) {
  std::vector<Text> operands;
  const bool is_disturbed = std::ranges::any_of(expr.operands, &Expr::has_side_effects);
  for (const Expr* operand : expr.operands)
    operands.push_back(body.printer.program.semantics.rounds_dynamically
                           ? print_copy(body, *operand)
                           : read_now(*operand, print_unlifted(body, *operand), is_disturbed));
  const std::string& name = expr.function->math_name;
  // The plain build's compiler never sees the values of `specialize`, so it cannot make a product of this power.
  const StagingOptions& options = body.printer.options;
  if (name == "pow" && !options.only_entry.empty() && !options.is_algebraic)
    for (auto [operand, text] : llvm::zip(expr.operands, operands))
      if (!body.is_second(*operand) && names_a_local(*operand)) text = call("stage::hidden", {text});
  const Text text = call("stage::" + name, operands);
  // C's classifications give an int.
  const bool is_test = name.starts_with("is") || name == "signbit";
  return is_test && !expr.type->is(TypeKind::Bool) ? call("stage::cast<int>", {text}) : text;
}

Text print_table_element(Body& body, const Expr& expr) {
  notice_crossing(body.printer, expr.operand().type);
  const Text table = call("stage::table", {print_value(body, expr.operand()), table_name(expr.operand())});
  return call("stage::at", {table, print_loose(body, without_widening(body, expr.operand(1)))}, Holding::Place);
}

Text print_as_written(Body& body, const Expr& expr) {
  const Function& callee = *expr.function;
  if (callee.kind == FunctionKind::Conversion && expr.is_qualified && callee.is_virtual) {
    return {print_access(body, expr.operand()) + type_text(body.printer, callee.owner) + "::operator " +
            type_text(body.printer, callee.result->type->plain) + "()"};
  }
  if (callee.kind == FunctionKind::Conversion) {
    const Text object = library_argument(body, expr.operand());
    if (body.is_second(expr)) return object;
    const Type* shape = body.fact(expr).shape;
    if (shape->is_scalar() && !expr.is_glvalue())
      return call("static_cast<" + type_text(body.printer, shape) + ">", {object});
    if (expr.is_glvalue()) shape = body.printer.types.reference_to(shape);
    return {object.at(Precedence::Postfix) + ".operator " + type_text(body.printer, shape) + "()"};
  }
  // The user's operator may stand in a namespace that a using-directive had opened.
  if (expr.is_operator && (callee.owner != nullptr || (callee.is_library && !expr.has_later_overload) ||
                           (callee.is_library && expr.text != callee.symbol)))
    return apply_operator(expr.text, expr.is_postfix, print_arguments(body, expr));
  // The two-stage program follows the whole file, where a later overload could be the better one.
  if (expr.has_later_overload && body.fact(expr).mode == Mode::Native && !is_generated(callee.type) &&
      expr.operands.size() >= callee.parameters.size()) {
    const std::string type = type_text(body.printer, body.printer.types.pointer_to(callee.type));
    return call(call("static_cast<" + type + ">", {{callee_text(body, expr)}}).text, print_arguments(body, expr));
  }
  if (callee.self == nullptr) return call(callee_text(body, expr), print_arguments(body, expr));
  const std::string object =
      print_access(body, *(expr.is_virtual ? without_base_casts(&expr.operand()) : &expr.operand()));
  std::vector<Text> arguments;
  for (std::size_t i = 1; i < expr.operands.size(); ++i) arguments.push_back(written_argument(body, expr, i));
  return call(object + callee_text(body, expr), arguments);
}

/// What a library gives is known only to the first-stage compiler.
Text settle_stage(Body& body, const Expr& expr, Text text) {
  const Fact& fact = body.fact(expr);
  if (expr.is_glvalue()) text.holding = Holding::Place;
  if (fact.mode != Mode::Library || expr.function->is_intrinsic) return text;
  if (fact.callee != nullptr) return {text.text, text.precedence, holding_of(expr, *fact.callee->result)};
  if (fact.is_guess)
    return call((expr.is_glvalue() ? "stage::second_place<" : "stage::second<") +
                    plain_text(body.printer, expr.type->bare()) + ">",
                {text}, Holding::Place);
  const bool may_be_second =
      !body.is_second(expr) && expr.type->is_arithmetic() && !expr.is_glvalue() &&
      (expr.type->is(TypeKind::Floating) || expr.type->is(TypeKind::Bool) || !expr.function->is_member);
  return may_be_second ? call("stage::first", {text}) : text;
}

}  // namespace

std::string callee_text(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  const Function& callee = *expr.function;
  std::string text = callee.name;
  if (callee.is_member && (callee.self == nullptr || (expr.is_qualified && callee.is_virtual))) {
    text.insert(
        0, type_text(printer,
                     shape_in_callee(body, expr, expr.written != nullptr ? expr.written : callee.owner)->unqualified) +
               "::");
  } else if (callee.owner == nullptr) {
    const bool is_familiar =
        callee.qualified_name.starts_with("std::") || callee.is_intrinsic || callee.name.starts_with("__builtin");
    text = (is_familiar ? "" : "::") + callee.qualified_name;
  }
  std::vector<Text> arguments;
  arguments.reserve(expr.template_arguments.size());
  for (const Type* argument : expr.template_arguments)
    arguments.push_back({type_text(printer, shape_in_callee(body, expr, argument))});
  return arguments.empty() ? text : text + "<" + comma_list(arguments) + ">";
}

std::vector<Text> print_arguments(Body& body, const Expr& expr) {
  const Fact& fact = body.fact(expr);
  const bool is_printed = fact.mode == Mode::Unfolded || fact.mode == Mode::Outlined;
  const bool is_constructor = expr.is(ExprKind::Construct);
  std::vector<Text> arguments;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    arguments.push_back(is_printed
                            ? printed_argument(body, expr.operand(i),
                                               *fact.callee->parameters[i + (is_constructor ? 1 : 0)], is_constructor)
                            : written_argument(body, expr, i));
  }
  return arguments;
}

Text print_call(Body& body, const Expr& expr) {
  if (expr.function->qualified_name == "stage::detail::try_few_paths")
    return call("stage::engine::enter_attempt", {{std::to_string(expr.number)}});
  if (expr.function->qualified_name == "stage::detail::end_few_paths") return call("stage::engine::leave_attempt", {});
  if (const Algebra* algebra = algebra_on_cells(body, expr))
    if (const std::optional<Text> text = algebra->print_call(body, expr)) return *text;
  switch (body.fact(expr).mode) {
    case Mode::Unfolded:
    case Mode::Outlined:
      return print_printed_call(body, expr);
    case Mode::Math:
      return print_math(body, expr);
    case Mode::Table:
      return print_table_element(body, expr);
    default:
      return settle_stage(body, expr, print_as_written(body, expr));
  }
}

}  // namespace stagecraft::front
