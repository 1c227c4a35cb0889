// The way from an expression to the file that prints it, and the crossings between stages.
#include <algorithm>
#include <array>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

bool is_all_zero(const Expr& expr) {
  if (expr.is(ExprKind::Zero)) return true;
  if (expr.is(ExprKind::Literal)) return expr.constant == 0 || expr.text == "0.0" || expr.text == "0.0f";
  const bool has_defaults = expr.type->record != nullptr && !expr.type->record->defaults->initializers.empty();
  return expr.is(ExprKind::List) && !has_defaults &&
         std::ranges::all_of(expr.operands, [](const Expr* part) { return is_all_zero(*part); });
}

/// An array is lifted with its size, which a pointer to it has lost.
const Expr& lifted_source(const Expr& expr) {
  const bool adds_const = expr.is(ExprKind::Convert) && expr.operand().is(ExprKind::Decay) &&
                          expr.type->is(TypeKind::Pointer) &&
                          expr.type->element->bare() == expr.operand().type->element->bare();
  return adds_const ? expr.operand() : expr;
}

/// Whether it makes second-stage objects, none of which has a destructor that the program could see.
bool has_quiet_temporaries(Body& body, const Expr& root) {
  bool has_any = false;
  bool are_quiet = true;
  for_each_expr(root, [&](const Expr& expr) {
    if (expr.is_glvalue() || !expr.type->is_class() || !body.instance.facts.contains(&expr)) return;
    has_any |= is_second(crossed_shape(body, expr)) && !is_trivial_at_run_time(body.printer, expr.type);
    are_quiet &= destruction_effect(expr.type) == nullptr && (expr.function == nullptr || !expr.function->has_effect);
  });
  return has_any && are_quiet;
}

/// The first stage finds the name of a function by its address.
Text lift_function(Body& body, const Expr& expr, const Text& pointer) {
  Printer& printer = body.printer;
  const std::string type = plain_text(printer, expr.type->element);
  std::vector<Text> arguments{pointer};
  for (Function* function : printer.program.address_taken) {
    if (function->type != expr.type->element || function->is_template || function->self != nullptr) continue;
    const Expr name{.kind = ExprKind::FunctionName, .type = function->type, .function = function};
    const Text text = string_literal(Speller(printer.program).function_name(name));
    arguments.push_back({"stage::known_function<" + type + ">{" + callee_text(body, name) + ", " + text.text + "}"});
  }
  return call("stage::function_among<" + type + ">", arguments);
}

Text print_conversion(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  const bool rounds = printer.program.semantics.rounds_dynamically;
  const Text operand = rounds ? print_value(body, expr.operand()) : print_unlifted(body, expr.operand());
  if (body.is_second(expr)) return call("stage::cast<" + plain_text(printer, expr.type) + ">", {operand});
  const std::string type = type_text(printer, body.fact(expr).shape->unqualified);
  const bool has_pointer = expr.type->is(TypeKind::Pointer) || expr.operand().type->is(TypeKind::Pointer);
  return has_pointer ? prefix("(" + type + ")", operand) : call("static_cast<" + type + ">", {operand});
}

/// A stage::ref is always copied from, so it is what it designates that moves.
Text moved(Body& body, const Text& place) {
  body.printer.headers.insert("utility");
  return call("std::move", {place.holding == Holding::Reference ? call("stage::target", {place}) : place},
              Holding::Place);
}

Text print_move(Body& body, const Expr& expr) {
  Text operand = print_value(body, expr.operand());
  // An assignment to a reference gives that reference.
  if (body.is_second(expr) && expr.operand().is(ExprKind::Assign)) operand.holding = Holding::Reference;
  return body.is_second(expr) && (expr.type->is_scalar() || expr.type->is_read_only()) ? operand : moved(body, operand);
}

Text print_throw(Body& body, const Expr& expr) {
  return {expr.operands.empty() ? "throw" : "throw " + print_value(body, expr.operand()).as_argument(),
          Precedence::Assignment};
}

Text print_builtin(Body& body, const Expr& expr) {
  std::vector<Text> operands;
  operands.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands) operands.push_back(print_value(body, *operand));
  if (expr.is(ExprKind::IndirectCall)) return apply_operator("()", false, operands);
  return fill_pattern(
      expr.text, operands,
      expr.written != nullptr ? type_text(body.printer, body.instance.bindings.shape_of(expr.written)) : "");
}

/// A global lambda without captures is made afresh for the first stage, but is itself for the second.
const Variable* global_lambda(const Expr& object) {
  return object.is(ExprKind::Materialize) && object.operand().is(ExprKind::Lambda) ? object.operand().variable
                                                                                   : nullptr;
}

Text print_global_lambda(Body& body, const Expr& object, const Variable& global) {
  const std::string name = name_in_second_stage(body.printer.program, global.name);
  return call("stage::global<" + plain_text(body.printer, object.type) + ">", {string_literal(name)}, Holding::Place);
}

Text print_node(Body& body, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Literal:
      if (expr.type->is(TypeKind::Array) && !expr.is_glvalue()) return print_object(body, expr);
      return {expr.is_pretty_name ? pretty_name(body, expr.place) : expr.text};
    case ExprKind::Local:
    case ExprKind::Global:
    case ExprKind::FunctionName:
    case ExprKind::Member:
    case ExprKind::Subscript:
    case ExprKind::Deref:
    case ExprKind::AddressOf:
    case ExprKind::Decay:
    case ExprKind::Cast:
      return print_place(body, expr);
    case ExprKind::Load:
      return read_now(expr, print_value(body, expr.operand()),
                      body.is_second(expr) && expr.operand().type->is_volatile);
    case ExprKind::Convert:
      return print_conversion(body, expr);
    case ExprKind::Move:
      return print_move(body, expr);
    case ExprKind::Materialize:
      if (const Variable* global = global_lambda(expr); global != nullptr && body.is_second(expr))
        return print_global_lambda(body, expr, *global);
      return print_copy(body, expr.operand());
    case ExprKind::Discard:
      return call("static_cast<void>", {print_value(body, expr.operand())});
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::Logical:
    case ExprKind::Assign:
    case ExprKind::Increment:
    case ExprKind::Conditional:
    case ExprKind::Comma:
    case ExprKind::Choice:
      return print_operator(body, expr);
    case ExprKind::Call:
      return print_call(body, expr);
    case ExprKind::Block:
      return print_statement_expression(body, expr);
    case ExprKind::Throw:
      return print_throw(body, expr);
    case ExprKind::IndirectCall:
    case ExprKind::Builtin:
      return print_builtin(body, expr);
    default:
      return print_object(body, expr);
  }
}

}  // namespace

std::string pretty_name(const Body& body, const Place& use) {
  return cpp::quoted(pretty_name_of(body.instance.function(), body.printer.options.pretty_names, use));
}

const Type* crossed_shape(const Body& body, const Expr& expr) {
  const Fact& fact = body.fact(expr);
  return fact.wanted != nullptr ? fact.wanted : fact.shape;
}

Text read_now(const Expr& expr, Text text, bool is_disturbed) {
  const bool is_late_read = !expr.is_glvalue() && expr.type->is_scalar() && text.holding != Holding::Value;
  return is_disturbed && is_late_read ? call("stage::load", {std::move(text)}) : text;
}

Text print_uncrossed(Body& body, const Expr& expr) {
  notice(body.printer, body.fact(expr).shape);
  const Text text =
      as_suspect(body, expr, body.fact(expr).mode == Mode::Opaque ? print_opaque(body, expr) : print_node(body, expr));
  // Second-stage places are lvalues of the first stage, whatever they are in the source.
  const bool lacks_category = expr.category == Category::Xvalue && body.is_second(expr) && expr.type->is_class() &&
                              !expr.type->is_read_only() && !expr.is(ExprKind::Move) && !expr.is(ExprKind::Materialize);
  return lacks_category ? moved(body, text) : text;
}

Text print_value(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  const Fact& fact = body.fact(expr);
  if (fact.crossing == Crossing::None) return print_uncrossed(body, expr);
  if (const Variable* global = global_lambda(expr); global != nullptr && fact.crossing == Crossing::Verbatim)
    return print_global_lambda(body, expr, *global);
  if (fact.crossing == Crossing::Verbatim) return print_closure_object(body, expr);
  if (fact.crossing == Crossing::Cells) return fact.algebra->print_cells(body, expr);
  if (fact.crossing == Crossing::Text) return call("stage::c_string", {print_uncrossed(body, expr)});
  const std::string wanted = type_text(printer, fact.wanted);
  if (fact.crossing == Crossing::Lift && !expr.type->is_arithmetic() && is_all_zero(expr)) return call(wanted, {});
  notice_crossing(printer, fact.shape);
  notice_crossing(printer, fact.wanted);
  Text source = print_uncrossed(body, lifted_source(expr));
  // Crossing only copies, so the move is made first.
  if (expr.is(ExprKind::Move) && is_emptied_by_move(expr.type) && !is_second(fact.shape))
    source = call("static_cast<" + type_text(printer, fact.shape->unqualified) + ">", {source});
  if (fact.crossing == Crossing::Lift && expr.type->is_function_pointer()) return lift_function(body, expr, source);
  if (fact.crossing == Crossing::Lift && expr.type->is_member_pointer)
    return lift_member_pointer(printer, expr.type->bare(), source);
  if (fact.crossing == Crossing::Constant) return call("stage::constant", {source, table_name(expr)}, Holding::Place);
  if (is_second(fact.wanted) && printer.program.reserves && expr.type->has(Trait::Capacity) &&
      expr.category != Category::Lvalue)
    return call("stage::with_capacity<" + wanted + ">", {source});
  return call(fact.crossing == Crossing::Lift ? wanted : "stage::convert<" + wanted + ">", {source});
}

Text print_unlifted(Body& body, const Expr& expr) {
  const bool is_number = expr.type->is_arithmetic() || expr.type->is(TypeKind::Enum);
  if (body.fact(expr).crossing != Crossing::Lift || !is_number || expr.is_glvalue()) return print_value(body, expr);
  notice(body.printer, body.fact(expr).wanted);
  return print_uncrossed(body, expr);
}

Text print_loose(Body& body, const Expr& expr) {
  const Fact& fact = body.fact(expr);
  if (fact.crossing != Crossing::None || fact.mode == Mode::Opaque) return print_unlifted(body, expr);
  if (expr.is(ExprKind::Zero) && expr.type->is(TypeKind::Pointer) && !body.is_second(expr)) return {"nullptr"};
  if (expr.is(ExprKind::Cast) && expr.is_implicit && !body.is_second(expr)) return print_loose(body, expr.operand());
  const bool is_copy = is_plain_copy(expr) && !expr.function->is_explicit && expr.observed == nullptr;
  return is_copy ? print_value(body, expr.operand()) : print_uncrossed(body, expr);
}

Text print_copy(Body& body, const Expr& expr) {
  const Text text = print_value(body, expr);
  if (text.holding == Holding::Value || expr.type->is(TypeKind::Void)) return text;
  const Type* shape = crossed_shape(body, expr);
  return expr.type->is_scalar() ? call("stage::load", {text}) : call(constructor_text(body.printer, shape), {text});
}

Text print_condition(Body& body, const Expr& expr, bool is_on_some_paths) {
  if (expr.is(ExprKind::Logical))
    return binary(print_condition(body, expr.operand(), is_on_some_paths), expr.text,
                  print_condition(body, expr.operand(1), true));
  if (expr.is(ExprKind::Unary) && expr.text == "!")
    return prefix("!", print_condition(body, expr.operand(), is_on_some_paths));
  const bool is_test = expr.is(ExprKind::Convert) && expr.is_implicit && expr.type->is(TypeKind::Bool);
  const Expr& tested = is_test && body.is_second(expr) == body.is_second(expr.operand()) ? expr.operand() : expr;
  const Text text = print_uncrossed(body, tested);
  if (!body.is_second(tested)) return text;
  if (!has_quiet_temporaries(body, tested)) {
    const Text branch = call("stage::branch", {text});
    return is_on_some_paths ? ended_early(body, tested, branch) : branch;
  }
  // Temporaries that ended on each side of the branch would not have a scope in the second stage.
  return call("stage::branch", {{"[&] { return " + call("stage::load", {text}).text + "; }()"}});
}

}  // namespace stagecraft::front
