#include "translator/front_end/tree/spelling.h"

#include <llvm/ADT/StringExtras.h>

#include "passes/structure/form_text.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

std::string spell_list(const std::vector<const Type*>& types, const NameOfType& special, const GlobalName& global) {
  std::string text;
  for (const Type* type : types) text += (text.empty() ? "" : ", ") + spell(type, "", special, global);
  return text;
}

/// What people call the library's types whose own names they never write.
std::optional<std::string> familiar_name(const Type* type, const NameOfType& special, const GlobalName& global) {
  if (!type->is(TypeKind::Library)) return std::nullopt;
  // The iterators of views are private.
  if (type->element != nullptr && (type->name == "_Iterator" || type->name == "_Sentinel")) {
    const bool is_const = !type->arguments.empty() && type->arguments[0]->name == "true";
    return std::string(type->name == "_Iterator" ? "std::ranges::iterator_t<" : "std::ranges::sentinel_t<") +
           (is_const ? "const " : "") + spell(type->element, "", special, global) + ">";
  }
  if (type->arguments.empty()) return std::nullopt;
  if (type->name.starts_with("std::basic_") && type->arguments.size() == 1 && type->arguments[0]->name == "char") {
    return "std::" + type->name.substr(std::string_view("std::basic_").size());
  }
  if (type->name == "__gnu_cxx::__normal_iterator") {
    const bool is_const = type->arguments[0]->element->is_const && !type->arguments[1]->is_library("std::span");
    return spell(type->arguments[1], "", special, global) + (is_const ? "::const_iterator" : "::iterator");
  }
  return std::nullopt;
}

std::string spell_name(const Type* type, const NameOfType& special, const GlobalName& global) {
  if (const auto name = special(type)) return *name;
  if (const auto name = familiar_name(type, special, global)) return *name;
  const bool is_scoped = (type->is_class() || type->is(TypeKind::Enum)) && !type->name.starts_with("decltype(");
  std::string text = type->element != nullptr ? spell(type->element, "", special, global) + "::" + type->name
                     : is_scoped              ? global(type->name)
                                              : type->name;
  if (type->is_template) text += "<" + spell_list(type->arguments, special, global) + ">";
  return text;
}

/// A captured lambda is made anew where it is passed, so it has to be held by value.
const Type* maker_parameter(const Variable& capture) {
  if (capture.copied_as != nullptr && has_visible_moves(capture.type)) return capture.copied_as;
  const Type* type = capture.type->plain;
  return type->referred()->is(TypeKind::Closure) ? type->referred()->unqualified : type;
}

/// A prvalue that must not be moved comes to the maker as a function that makes it.
bool is_made_on_call(const Variable& capture) {
  return capture.copied_as == nullptr && !capture.type->is_reference() && has_visible_moves(capture.type);
}

std::string declare_parameter(const Program& program, const Variable& capture, const std::string& name) {
  if (!is_made_on_call(capture)) return spell_in_second_stage(program, maker_parameter(capture), name);
  return "std::function<" + spell_in_second_stage(program, capture.type->plain) + "()> " + name;
}

std::string closure_type(const Program& program, const Record& closure) {
  if (closure.global != nullptr)
    return "std::remove_const_t<decltype(" + name_in_second_stage(program, closure.global->name) + ")>";
  if (closure.fields.empty()) return "decltype(" + closure_name(closure) + ")";
  std::vector<std::string> arguments;
  for (const Variable* field : closure.fields) {
    if (field->name != "self") arguments.push_back("std::declval<" + declare_parameter(program, *field, "") + ">()");
  }
  return "decltype(" + closure_name(closure) + "(" + llvm::join(arguments, ", ") + "))";
}

}  // namespace

std::string spell(const Type* type, const std::string& declarator, const NameOfType& special,
                  const GlobalName& global) {
  const std::string qualifiers = std::string(type->is_const ? "const " : "") + (type->is_volatile ? "volatile " : "");
  if (type->is(TypeKind::Array)) {
    const std::string bound = type->count != 0 ? std::to_string(type->count) : "";
    return spell(type->element, declarator + "[" + bound + "]", special, global);
  }
  if (type->is(TypeKind::Function)) {
    const char* rest = !type->is_variadic ? "" : type->arguments.empty() ? "..." : ", ...";
    return spell(type->element,
                 declarator + "(" + spell_list(type->arguments, special, global) + rest + ")" +
                     (type->is_noexcept ? " noexcept" : ""),
                 special, global);
  }
  if (type->is(TypeKind::Pointer) || type->is_reference()) {
    std::string inner = type->is(TypeKind::Pointer) ? "*" : type->is(TypeKind::Reference) ? "&" : "&&";
    const bool starts_with_word = !declarator.empty() && (std::isalpha(declarator[0]) != 0 || declarator[0] == '_');
    inner += (starts_with_word || !qualifiers.empty() ? " " : "") + qualifiers + declarator;
    const bool binds_weaker = type->element->is(TypeKind::Array) || type->element->is(TypeKind::Function);
    return spell(type->element, binds_weaker ? "(" + inner + ")" : inner, special, global);
  }
  const bool needs_space =
      !declarator.empty() && std::string_view("*&[(").find(declarator[0]) == std::string_view::npos;
  return qualifiers + spell_name(type->unqualified, special, global) + (needs_space ? " " : "") + declarator;
}

std::string name_in_second_stage(const Program& program, const std::string& qualified) {
  const bool is_hidden = program.hidden_names.contains(qualified.substr(0, qualified.find_first_of(":<")));
  return is_hidden ? "::" + qualified : qualified;
}

std::string keyword_of(const Expr& expr) {
  const char* word = expr.is(ExprKind::New) ? "new " : expr.is_array ? "delete[] " : "delete ";
  return std::string(expr.is_qualified ? "::" : "") + word;
}

std::string closure_name(const Record& closure) {
  return "lambda_" + std::to_string(closure.place.line) + "_" + std::to_string(closure.place.column);
}

std::string closure_declaration(const Program& program, const Record& closure) {
  const std::string start = "auto " + closure_name(closure) + " = ";
  if (closure.fields.empty()) return start + "[]" + closure.source + ";";
  std::string object;
  std::vector<std::string> parameters;
  std::vector<std::string> captures;
  for (const Variable* field : closure.fields) {
    const std::string& name = field->name;
    if (name == "self") {
      captures.push_back(object = "this");
      continue;
    }
    const Type* type = maker_parameter(*field);
    // A parameter with the capture's own name would hide one of the entry's.
    const std::string given = "given_" + name;
    parameters.push_back(declare_parameter(program, *field, given));
    const bool is_copied = type == field->copied_as;
    const bool refers = type->is_reference() && !is_copied && !is_made_on_call(*field);
    const bool is_moved = !refers && !type->is_scalar() && !(is_copied && type->is(TypeKind::Reference));
    captures.push_back((refers ? "&" : "") + name + " = " +
                       (is_made_on_call(*field) ? given + "()"
                        : is_moved              ? "std::move(" + given + ")"
                                                : given));
  }
  return start + "[" + object + "](" + llvm::join(parameters, ", ") + ") { return [" + llvm::join(captures, ", ") +
         "]" + closure.source + "; };";
}

std::string spell_in_second_stage(const Program& program, const Type* plain, const std::string& declarator) {
  const auto local_name = [&](const Type* type) -> std::optional<std::string> {
    if (type->is(TypeKind::Closure)) return closure_type(program, *type->record);
    return type->record != nullptr && type->record->is_local ? std::optional(type->name) : std::nullopt;
  };
  return spell(plain, declarator, local_name,
               [&](const std::string& name) { return name_in_second_stage(program, name); });
}

std::string rename_word(const std::string& text, const std::string& from, const std::string& to) {
  std::string renamed;
  for (const structure::FormToken& token : structure::tokenize_form(text))
    renamed += token.text == from ? to : token.text;
  return renamed;
}

}  // namespace stagecraft::front
