// Names, members, elements and addresses.
#include <llvm/ADT/StringRef.h>

#include <llvm/ADT/StringExtras.h>

#include "passes/structure/form_text.h"
#include "translator/front_end/print/printer.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

Text place(std::string text, Precedence precedence = Precedence::Postfix) {
  return {std::move(text), precedence, Holding::Place};
}

Text of_binding(const Binding* binding, Text text) {
  if (binding != nullptr && binding->is_reference && is_second(binding->shape)) text.holding = Holding::Reference;
  return text;
}

Text print_local(Body& body, const Expr& expr) {
  const Variable& variable = *expr.variable;
  const Variable* self = body.instance.function().self;
  const Binding* binding = body.fact(expr).binding;
  if (variable.storage == Storage::Capture)
    return of_binding(binding, place(body.names.at(self) + "." + field_name(variable)));
  if (&variable == self && body.is_in_class) return place("*this", Precedence::Unary);
  const auto found = body.names.find(&variable);
  if (found == body.names.end()) {
    throw InputError(
        expr.place,
        "'" + variable.name +
            "' is used where it is neither declared nor captured; capture it, or make it a global constant");
  }
  return of_binding(binding, place(found->second));
}

/// Succeeds for a declaration of numbers whose initializer holds literals alone.
bool reword_for_c(std::string& declaration, const std::string& name) {
  for (const auto& [type, in_c] : {std::pair("char8_t", "unsigned char"), std::pair("char16_t", "unsigned short"),
                                   std::pair("char32_t", "unsigned"), std::pair("wchar_t", "int")})
    declaration = rename_word(declaration, type, in_c);
  static const std::set<std::string_view> keywords = {"static", "volatile", "signed", "unsigned", "char",
                                                      "short",  "int",      "long",   "float",    "double",
                                                      "bool",   "true",     "false"};
  for (const structure::FormToken& token : structure::tokenize_form(declaration)) {
    if (token.kind == structure::FormToken::Kind::Word && token.text != name && !keywords.contains(token.text))
      return false;
  }
  declaration = llvm::join(llvm::split(declaration, "{}"), "{0}");
  if (const std::size_t start = declaration.find_first_of("=({");
      start != std::string::npos && declaration[start] != '=')
    declaration.insert(start, " = ");
  return true;
}

/// The body of the entry declares it again, as it does a local class. Returns the form that designates it.
std::string declare_static(Printer& printer, const Variable& variable) {
  if (const auto known = printer.declared_statics.find(&variable); known != printer.declared_statics.end())
    return known->second;
  std::string text = variable.declaration;
  for (const Variable* other : variable.named_statics)
    text = rename_word(text, other->name, declare_static(printer, *other));
  std::map<std::string, std::string>& declarations = printer.result.module.local_types;
  std::string name = variable.name;
  for (unsigned number = 2; declarations.contains(name); ++number) name = variable.name + std::to_string(number);
  ir::Form form{.text = name, .effects = ir::Effects::None, .is_lvalue = true};
  if (variable.is_made_on_first_use && !printer.options.self_contained) {
    // A function around it keeps it from being made at the top.
    const std::string inner = name + "_object";
    declarations[name] = "const auto " + name + " = []() -> auto& { " + rename_word(text, variable.name, inner) +
                         "; return " + inner + "; };";
    form = {.text = name + "()", .is_lvalue = true};
  } else {
    declarations[name] = rename_word(text, variable.name, name);
    if (printer.options.self_contained && reword_for_c(declarations[name], name)) form.c_text = name;
  }
  if (variable.is_thread_local) printer.result.module.thread_bound.insert(form.text);
  return printer.declared_statics[&variable] = register_form(printer, std::move(form));
}

Text print_mutable_static(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  const std::string name = declare_static(printer, *expr.variable);
  return call("stage::call<" + plain_text(printer, printer.types.reference_to(expr.type)) + ">", {string_literal(name)},
              Holding::Place);
}

Text first_stage_global(Body& body, const Variable& variable) {
  return place(variable.storage == Storage::StaticLocal ? constant_name(body.printer, variable) : "::" + variable.name);
}

/// For a constant that the first stage cannot take apart, such as a union. False if the compiler cannot either.
bool add_table(Printer& printer, const Expr& global, const std::string& name) {
  ir::Module& module = printer.result.module;
  const ir::TypeId type = printer.source.ir_type(global.type, module);
  std::optional<ir::Data> contents = printer.source.ir_data(*global.variable, module);
  if (!contents) return false;
  const auto is_it = [&](const ir::Global& other) { return other.name == name && other.type == type; };
  const auto [owner, is_new] = printer.tables.try_emplace(name, global.variable);
  if (std::ranges::none_of(module.globals, is_it) && is_new)
    module.globals.push_back({.name = name, .type = type, .is_table = true, .contents = std::move(*contents)});
  return owner->second == global.variable;
}

Text print_global(Body& body, const Expr& expr) {
  const Variable& variable = *expr.variable;
  const bool is_local = variable.storage == Storage::StaticLocal;
  if (!body.is_second(expr)) return first_stage_global(body, variable);
  // C cannot link to a constant of C++, so it gets its own copy.
  const bool is_copied = body.printer.options.self_contained && !body.printer.options.is_loaded && !variable.is_mutable;
  if (is_copied && is_liftable(expr.type) && !is_mixed(expr.type)) {
    notice_crossing(body.printer, expr.type);
    return call("stage::constant", {first_stage_global(body, variable), table_name(expr)}, Holding::Place);
  }
  const std::string name = name_in_second_stage(body.printer.program, variable.name);
  const bool is_table = is_copied && add_table(body.printer, expr, name);
  if (is_local && !is_table) return print_mutable_static(body, expr);
  if (body.printer.options.self_contained && !is_table && (variable.type->is_reference() || variable.is_thread_local)) {
    throw InputError(expr.place, "C cannot link to '" + variable.name +
                                     "', which is a reference or thread-local; pass it as a parameter");
  }
  if (variable.is_thread_local) body.printer.result.module.thread_bound.insert(name);
  if (variable.is_made_on_first_use) {
    const std::string form = register_form(body.printer, {.text = name, .is_lvalue = true});
    return call("stage::call<" + plain_text(body.printer, body.printer.types.reference_to(expr.type)) + ">",
                {string_literal(form)}, Holding::Place);
  }
  return call("stage::global<" + plain_text(body.printer, expr.type) + ">", {string_literal(name)}, Holding::Place);
}

Text print_function_address(Body& body, const Expr& name) {
  Printer& printer = body.printer;
  if (body.is_second(name)) {
    std::string text = Speller(printer.program).function_name(name);
    if (name.function->is_overloaded && !printer.options.self_contained)
      text = "static_cast<" + spell_in_second_stage(printer.program, printer.types.reference_to(name.type)) + ">(" +
             text + ")";
    return call("stage::function<" + plain_text(printer, name.type) + ">", {string_literal(text)});
  }
  // The cast chooses among overloads.
  return call("static_cast<" + type_text(printer, printer.types.pointer_to(name.type)) + ">",
              {{callee_text(body, name)}});
}

Text print_member(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  const Variable& field = *expr.variable;
  if (field.constant != nullptr && body.is_second(expr.operand()) && !body.is_second(expr))
    return first_stage_global(body, *field.constant);
  if (field.alternative != 0 && !body.is_second(expr.operand())) {
    const Text object = call("stage::lvalue", {print_value(body, expr.operand())});
    return place(call(expr.is_overwritten ? "stage::begin_member" : "stage::use_member",
                      {object, {std::to_string(field.alternative)}})
                     .text +
                 "." + field.name);
  }
  if (!body.is_second(expr.operand()))
    return of_binding(body.fact(expr).binding, place(print_access(body, expr.operand()) + field.name));
  const Text object = print_value(body, expr.operand());
  if (!field.type->is_reference()) {
    return call("stage::field<" + plain_text(printer, expr.type->unqualified) + ">",
                {object, string_literal(field.name)}, Holding::Place);
  }
  const std::string form = "$&0." + field.name;
  register_form(printer, {.text = form, .effects = ir::Effects::ReadsMemory, .is_lvalue = true});
  return call("stage::call<" + plain_text(printer, printer.types.reference_to(expr.type)) + ">",
              {string_literal(form), object}, Holding::Place);
}

Text print_subscript(Body& body, const Expr& expr) {
  const Expr& array = expr.operand();
  Text base = print_value(body, array);
  const Text index = print_loose(body, without_promotion(body, expr.operand(1)));
  if (body.fact(expr).mode == Mode::Table) {
    notice_crossing(body.printer, array.type);
    base = call("stage::table", {base, table_name(array)});
  } else if (!is_second(crossed_shape(body, array))) {
    return place(apply_operator("[]", false, {base, index}).text);
  }
  return call("stage::at", {read_now(array, base, expr.operand(1).has_side_effects), index}, Holding::Place);
}

Text print_address(Body& body, const Expr& expr) {
  if (expr.operand().is(ExprKind::FunctionName)) return print_function_address(body, expr.operand());
  Text object = print_value(body, expr.operand());
  if (!body.is_second(expr)) {
    if (expr.is(ExprKind::Decay)) return {object.text, object.precedence};
    return object.text == "*this" ? Text{"this"} : prefix("&", object);
  }
  const std::string function = expr.is(ExprKind::Decay) ? "stage::decay<" : "stage::address<";
  return call(function + plain_text(body.printer, expr.type->element) + ">", {object});
}

Text print_cast(Body& body, const Expr& expr) {
  Printer& printer = body.printer;
  Text operand = print_value(body, expr.operand());
  if (!body.is_second(expr)) {
    const TypeKind kind = expr.category == Category::Xvalue ? TypeKind::RvalueReference : TypeKind::Reference;
    const std::string type = type_text(printer, printer.types.reference_to(body.fact(expr).shape, kind));
    return expr.text.empty() ? place(prefix("(" + type + ")", operand).text, Precedence::Unary)
                             : call(expr.text + "<" + type + ">", {operand}, Holding::Place);
  }
  const Type* from = expr.operand().type;
  if (expr.category == Category::Lvalue && expr.operand().category == Category::Xvalue)
    operand = call("stage::lvalue", {operand}, Holding::Place);
  const bool keeps_volatile = expr.type->innermost()->is_volatile == from->innermost()->is_volatile;
  if (expr.type->bare() == from->bare() && keeps_volatile) return operand;
  const Text address = call("stage::address<" + plain_text(printer, from) + ">", {operand});
  return call("stage::deref",
              {call("stage::cast<" + plain_text(printer, printer.types.pointer_to(expr.type)) + ">", {address})},
              Holding::Place);
}

/// Empty for anything but a known member, or a member of one. Staging by value finds its table by this name.
std::string name_of_known_member(const Expr& expr) {
  if (!expr.is(ExprKind::Member)) return "";
  const std::string outer = name_of_known_member(expr.operand());
  if (!outer.empty()) return outer + "." + expr.variable->name;
  return expr.variable->constant != nullptr && !expr.variable->constant->is_mutable ? expr.variable->constant->name
                                                                                    : "";
}

}  // namespace

Text table_name(const Expr& expr) {
  if (const std::string member = name_of_known_member(*without_base_casts(&expr)); !member.empty())
    return string_literal(member);
  const Expr* named = &expr;
  while (named->variable == nullptr && !named->operands.empty()) named = named->operands[0];
  if (named->variable == nullptr || named->variable->name == "self") return string_literal("");
  const llvm::StringRef name = llvm::StringRef(named->variable->name).split('<').first;
  return string_literal(name.drop_front(name.rfind(':') + 1));
}

std::string print_access(Body& body, const Expr& object) {
  if (object.is(ExprKind::Deref) && body.fact(object).crossing == Crossing::None) {
    const Expr& pointer = object.operand();
    const bool is_overloaded =
        pointer.is(ExprKind::Call) && pointer.function->symbol == "->" && body.fact(pointer).callee == nullptr;
    return print_value(body, is_overloaded ? pointer.operand() : pointer).at(Precedence::Postfix) + "->";
  }
  const Text text = print_value(body, object);
  return text.text == "*this" ? "this->" : text.at(Precedence::Postfix) + ".";
}

Text print_place(Body& body, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Local:
      return print_local(body, expr);
    case ExprKind::Global:
      return print_global(body, expr);
    case ExprKind::Member:
      return print_member(body, expr);
    case ExprKind::Subscript:
      return print_subscript(body, expr);
    case ExprKind::AddressOf:
    case ExprKind::Decay:
      return print_address(body, expr);
    case ExprKind::Cast:
      return print_cast(body, expr);
    default:
      break;
  }
  const bool is_function = expr.is(ExprKind::FunctionName);
  const Text pointer = is_function ? print_function_address(body, expr) : print_value(body, expr.operand());
  if (body.is_second(is_function ? expr : expr.operand())) return call("stage::deref", {pointer}, Holding::Place);
  return place(prefix("*", pointer).text, Precedence::Unary);
}

}  // namespace stagecraft::front
