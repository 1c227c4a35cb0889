#include "translator/front_end/plain/operations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

using cpp::call;
using cpp::Holding;
using cpp::Precedence;
using cpp::prefix;
using cpp::Text;

Text as_place(Text text) { return {std::move(text.text), text.precedence, Holding::Place}; }

Text write_cast(Speller& speller, const Expr& expr, const Type* type, const Text& operand) {
  const std::string name = speller.type_name(type);
  if (!expr.text.empty()) return call(expr.text + "<" + name + ">", {operand});
  const bool is_of_numbers = type->is_arithmetic() && expr.operand().type->is_arithmetic();
  return is_of_numbers ? call("static_cast<" + name + ">", {operand}) : prefix("(" + name + ")", operand);
}

Text write_reference_cast(Speller& speller, const Expr& expr, const Text& operand) {
  const std::string name = speller.type_name(expr.type, expr.category == Category::Xvalue ? "&&" : "&");
  return as_place(expr.text.empty() ? prefix("(" + name + ")", operand)
                                    : call(expr.text + "<" + name + ">", {operand}));
}

Text write_zero(Speller& speller, const Type* type) {
  if (type->is(TypeKind::Array)) return {"{}"};
  if (!type->is_scalar()) return call(speller.type_name(type), {});
  const bool is_number = type->is_arithmetic() || type->is(TypeKind::Enum);
  return call("static_cast<" + speller.type_name(type) + ">", {{is_number ? "0" : "nullptr"}});
}

std::string access_to(const Text& object) {
  if (object.text == "*this") return "this->";
  return object.at(Precedence::Postfix) + ".";
}

Text write_call(Speller& speller, const Expr& expr, const std::vector<Text>& parts) {
  const Function& callee = *expr.function;
  if (is_written_as_operator(expr)) return cpp::apply_operator(expr.text, expr.is_postfix, parts);
  const bool names_class = expr.is_qualified && callee.is_virtual;
  if (callee.kind == FunctionKind::Conversion && !expr.is_glvalue() && expr.type->is_scalar() && !names_class)
    return call("static_cast<" + speller.type_name(expr.type) + ">", parts);
  const std::string name = speller.function_name(expr);
  if (callee.self != nullptr) return call(access_to(parts[0]) + name, {parts.begin() + 1, parts.end()});
  // The source has kept argument-dependent lookup away.
  const bool needs_scope = expr.is_qualified && !callee.is_member && callee.qualified_name == callee.name &&
                           !name.starts_with("::") && !callee.is_library;
  return call((needs_scope ? "::" : "") + name, parts);
}

Text write_place(Speller& speller, const Expr& expr, const std::vector<Text>& parts) {
  switch (expr.kind) {
    case ExprKind::Member:
      return {access_to(parts[0]) + speller.escaped(expr.variable->name)};
    case ExprKind::Subscript:
      return cpp::subscript(parts[0], parts[1]);
    case ExprKind::Deref:
      return prefix("*", parts[0]);
    case ExprKind::Cast:
      return write_reference_cast(speller, expr, parts[0]);
    default:
      return call("std::move", parts);
  }
}

}  // namespace

std::string Speller::type_name(const Type* type, const std::string& declarator) {
  any_part(type->plain, [this](const Type* part) {
    if (part->record != nullptr && is_written_as_struct(*part->record)) note_struct(*part->record);
    return false;
  });
  // The declarator may hold holes.
  const std::string mark = declarator.empty() ? "" : declarator.substr(0, 1) + '\3';
  std::string text = escaped(spell_in_second_stage(program, type->plain, mark));
  return mark.empty() ? text : text.replace(text.find('\3'), 1, declarator.substr(1));
}

std::string Speller::function_name(const Expr& use) {
  const Function& callee = *use.function;
  std::string text = escaped(callee.owner != nullptr || callee.is_hidden_if_qualified
                                 ? callee.name
                                 : name_in_second_stage(program, callee.qualified_name));
  if (callee.kind == FunctionKind::Conversion) text = "operator " + type_name(callee.result->type);
  if (callee.is_member && (callee.self == nullptr || (use.is_qualified && callee.is_virtual)))
    text.insert(0, type_name((use.written != nullptr ? use.written : callee.owner)->bare()) + "::");
  std::vector<Text> arguments;
  arguments.reserve(use.template_arguments.size());
  for (const Type* argument : use.template_arguments) arguments.push_back({type_name(argument)});
  return arguments.empty() ? text : text + "<" + cpp::comma_list(arguments) + ">";
}

bool is_written_as_operator(const Expr& call) {
  const Function& callee = *call.function;
  if (!call.is_operator) return false;
  if (callee.is_library || callee.owner != nullptr || callee.name == callee.qualified_name) return true;
  const llvm::StringRef space = llvm::StringRef(callee.qualified_name).drop_back(callee.name.size());
  return llvm::any_of(call.operands, [&](const Expr* operand) {
    llvm::StringRef type = operand->type->name;
    return type.consume_front(space) && !type.contains("::");
  });
}

std::string write_initializer(const Expr& made, const std::vector<Text>& parts) {
  if (made.is(ExprKind::Construct)) {
    if (made.type->is(TypeKind::Array)) return "()";
    if (made.is_braced && parts.size() == 1 && parts[0].text.starts_with('{')) return parts[0].text;
    return call("", parts).text;
  }
  if (!made.text.empty()) return fill_pattern(made.text, parts, "").text;
  const bool is_designated = made.variable != nullptr && !parts.empty();
  return "{" + (is_designated ? "." + made.variable->name + " = " : "") + cpp::comma_list(parts) + "}";
}

Text write_new(Speller& speller, const Expr& expr, const std::vector<Text>& placement, const std::string& count,
               const std::string& initializer) {
  return {keyword_of(expr) + (placement.empty() ? "" : call("", placement).text + " ") +
              speller.type_name(expr.type->element, expr.is_array ? "[" + count + "]" : "") + initializer,
          Precedence::Unary};
}

Text write_operation(Speller& speller, const Expr& expr, const std::vector<Text>& parts) {
  switch (expr.kind) {
    case ExprKind::Member:
    case ExprKind::Subscript:
    case ExprKind::Deref:
    case ExprKind::Cast:
    case ExprKind::Move:
      return as_place(write_place(speller, expr, parts));
    case ExprKind::AddressOf:
      if (parts[0].text == "*this") return {"this"};
      return expr.operand().type->is_class() ? call("__builtin_addressof", parts) : prefix("&", parts[0]);
    case ExprKind::Decay:
    case ExprKind::Load:
      return as_place(parts[0]);
    case ExprKind::Convert:
      return write_cast(speller, expr, expr.type, parts[0]);
    case ExprKind::Materialize:
      return expr.is_cast_to_lvalue ? call("static_cast<" + speller.type_name(expr.type, "&") + ">", parts) : parts[0];
    case ExprKind::Discard:
      return call("static_cast<void>", parts);
    case ExprKind::Conditional:
      return as_place(cpp::conditional(parts[0], parts[1], parts[2]));
    case ExprKind::Comma:
      // A library's comma operator must not apply where the source had none.
      return as_place(cpp::binary(expr.operand().type->is_class() ? call("static_cast<void>", {parts[0]}) : parts[0],
                                  ",", parts[1]));
    case ExprKind::Call:
      return write_call(speller, expr, parts);
    case ExprKind::IndirectCall:
      return cpp::apply_operator("()", false, parts);
    case ExprKind::Choice:
      return call("std::" + expr.text, parts, Holding::Place);
    case ExprKind::Zero:
      return write_zero(speller, expr.type);
    case ExprKind::InitializerList:
      return {write_initializer(expr, parts)};
    case ExprKind::List:
    case ExprKind::Construct:
      if (expr.type->is(TypeKind::Array)) return {expr.is(ExprKind::List) ? write_initializer(expr, parts) : "{}"};
      return {speller.type_name(expr.type) + write_initializer(expr, parts)};
    case ExprKind::Delete:
      return prefix(keyword_of(expr), parts[0]);
    case ExprKind::Throw:
      return {parts.empty() ? "throw" : "throw " + parts[0].as_argument(), Precedence::Assignment};
    case ExprKind::Builtin:
      return fill_pattern(expr.text, parts, expr.written != nullptr ? speller.type_name(expr.written) : "",
                          speller.escaped("$"));
    default:
      return cpp::apply_operator(expr.text, expr.is_postfix, parts);
  }
}

Text fill_pattern(std::string_view pattern, const std::vector<Text>& operands, const std::string& type,
                  std::string_view dollar) {
  std::string text;
  for (llvm::StringRef rest = pattern; !rest.empty();) {
    std::size_t index = 0;
    if (rest.consume_front("@@")) {
      text += '@';
    } else if (rest.consume_front("$$")) {
      text += dollar;
    } else if (rest.consume_front("@")) {
      text += type;
    } else if (rest.consume_front("$") && !rest.consumeInteger(10, index)) {
      text += operands.at(index).at(Precedence::Unary);
    } else {
      text += rest.front();
      rest = rest.drop_front();
    }
  }
  return {text};
}

}  // namespace stagecraft::front
