// Expressions that make an object in the first stage, or copy one in either.
#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

bool is_made_here(const Body& body, const Expr& expr) {
  const Fact& fact = body.fact(expr);
  return fact.crossing == Crossing::None && fact.mode != Mode::Opaque && !body.is_second(expr);
}

std::string print_braces(Body& body, const Expr& list) {
  std::vector<Text> parts;
  for (const Expr* operand : list.operands) {
    if (operand->is_default_argument) break;
    if (!operand->type->is(TypeKind::Array) || operand->is_glvalue() || !is_made_here(body, *operand)) {
      parts.push_back(print_value(body, *operand));
    } else {
      const std::string inner = print_initializer(body, *operand);
      parts.push_back({inner.starts_with('{') ? inner : "{}"});
    }
  }
  return write_initializer(list, parts);
}

Text print_new(Body& body, const Expr& expr) {
  const Type* element = body.fact(expr).shape->element;
  const std::string count = expr.is_array ? "[" + print_value(body, expr.operand()).text + "]" : "";
  const bool has_value = expr.operands.size() > (expr.is_array ? 1U : 0U);
  return {keyword_of(expr) + type_text(body.printer, element, count) +
              (has_value ? print_initializer(body, *expr.operands.back()) : ""),
          Precedence::Unary};
}

Text print_zero(Body& body, const Expr& expr) {
  const Type* shape = body.fact(expr).crossing == Crossing::None ? crossed_shape(body, expr) : body.fact(expr).shape;
  if (shape->name == "decltype(nullptr)") return {"nullptr"};
  if (shape->is(TypeKind::Void)) return {"void()"};
  if (shape->is_scalar())
    return call("static_cast<" + type_text(body.printer, shape) + ">",
                {{shape->is(TypeKind::Pointer) ? "nullptr" : "0"}});
  return {constructor_text(body.printer, shape) + (shape->is(TypeKind::Array) ? "{}" : "()")};
}

/// The same as print_initializer, for an object that is known to be made by `expr` itself.
std::string own_initializer(Body& body, const Expr& expr) {
  if (expr.is(ExprKind::Literal)) return "{" + expr.text + "}";
  if (expr.is(ExprKind::Zero)) return "{}";
  if (!expr.is(ExprKind::Construct)) return print_braces(body, expr);
  if (expr.operands.empty() || expr.type->is(TypeKind::Array)) return expr.is_zeroed ? "{}" : "";
  return call("", print_arguments(body, expr)).text;
}

}  // namespace

std::string print_initializer(Body& body, const Expr& expr) {
  const bool is_own = expr.is(ExprKind::List) || (expr.is(ExprKind::Construct) && !is_plain_copy(expr)) ||
                      (expr.type->is(TypeKind::Array) && !expr.is_glvalue());
  return is_own && is_made_here(body, expr) ? own_initializer(body, expr)
                                            : "(" + print_loose(body, expr).as_argument() + ")";
}

Text print_object(Body& body, const Expr& expr) {
  if (expr.is(ExprKind::Zero)) return print_zero(body, expr);
  if (expr.is(ExprKind::New)) return print_new(body, expr);
  if (expr.is(ExprKind::Delete)) return prefix(keyword_of(expr), print_value(body, expr.operand()));
  if (is_plain_copy(expr)) {
    const Text source = print_value(body, expr.operand());
    const Crossing crossing = body.fact(expr.operand()).crossing;
    if (crossing == Crossing::Lift || crossing == Crossing::Convert) return source;
    return call("static_cast<" + type_text(body.printer, body.fact(expr).shape->unqualified) + ">", {source});
  }
  const std::string type = constructor_text(body.printer, body.fact(expr).shape);
  const std::string initializer = own_initializer(body, expr);
  const bool is_default = expr.is(ExprKind::Construct) && expr.operands.empty() && !expr.type->is(TypeKind::Array);
  return {type + (is_default ? "()" : initializer.empty() ? "{}" : initializer)};
}

}  // namespace stagecraft::front
