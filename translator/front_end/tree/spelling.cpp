#include "translator/front_end/tree/spelling.h"

#include <llvm/ADT/StringExtras.h>

#include "passes/structure/form_text.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {
namespace {

std::string spell_list(const std::vector<const Type*>& types, const NameOfType& special, const GlobalName& global) {
  std::string text;
  for (const Type* type : types) text += (text.empty() ? "" : ", ") + spell(type, "", special, global);
  return text;
}

std::string spell_name(const Type* type, const NameOfType& special, const GlobalName& global) {
  if (const auto name = special(type)) return *name;
  const auto spell_part = [&](const Type* part) { return spell(part, "", special, global); };
  if (type->is(TypeKind::Library))
    if (const auto name = ask_adapters(&Adapter::familiar_name, *type, spell_part)) return *name;
  const bool is_scoped = (type->is_class() || type->is(TypeKind::Enum)) && !type->name.starts_with("decltype(") &&
                         !type->name.starts_with("__typeof__(");
  std::string text = type->element != nullptr ? spell(type->element, "", special, global) + "::" + type->name
                     : is_scoped              ? global(type->name)
                                              : type->name;
  if (type->is_template) text += "<" + spell_list(type->arguments, special, global) + ">";
  return text;
}

}  // namespace

std::string spell(const Type* type, const std::string& declarator, const NameOfType& special,
                  const GlobalName& global) {
  const std::string qualifiers = cpp::qualifiers(type->is_const, type->is_volatile);
  if (type->is(TypeKind::Array))
    return spell(type->element, cpp::array_declarator(declarator, type->count), special, global);
  if (type->is(TypeKind::Function)) {
    std::vector<std::string> parameters;
    for (const Type* parameter : type->arguments) parameters.push_back(spell(parameter, "", special, global));
    if (type->is_variadic) parameters.emplace_back("...");
    return spell(type->element, cpp::function_declarator(declarator, parameters, type->is_noexcept), special, global);
  }
  if (type->is(TypeKind::Pointer) || type->is_reference()) {
    const char* symbol = type->is(TypeKind::Pointer) ? "*" : type->is(TypeKind::Reference) ? "&" : "&&";
    return spell(type->element, cpp::pointer_declarator(symbol, qualifiers, declarator), special, global);
  }
  return cpp::declaration(qualifiers + spell_name(type->unqualified, special, global), declarator);
}

std::string name_in_second_stage(const Program& program, const std::string& qualified) {
  const bool is_hidden = program.hidden_names.contains(qualified.substr(0, qualified.find_first_of(":<")));
  return is_hidden ? "::" + qualified : qualified;
}

std::string keyword_of(const Expr& expr) {
  const char* word = expr.is(ExprKind::New) ? "new " : expr.is_array ? "delete[] " : "delete ";
  return std::string(expr.is_qualified ? "::" : "") + word;
}

bool is_written_as_struct(const Record& record) {
  return record.is_local || (record.is_closure && record.global == nullptr && record.wrapped == nullptr);
}

std::string name_of_callable(const Program& program, const Record& closure) {
  return name_in_second_stage(program,
                              closure.global != nullptr ? closure.global->name : closure.wrapped->qualified_name);
}

std::string field_name(const Variable& field) {
  if (field.storage != Storage::Capture) return field.name;
  // The elements of a captured pack share their name.
  const std::vector<Variable*>& captures = field.record->fields;
  const auto namesakes = std::count_if(captures.begin(), std::ranges::find(captures, &field),
                                       [&](const Variable* other) { return other->name == field.name; });
  return (field.name == "self" ? "this_" : field.name) + (namesakes == 0 ? "" : "_" + std::to_string(namesakes + 1));
}

std::string pretty_name_of(const Function& function, const PrettyNames& names, const Place& use) {
  const std::optional<std::string> name = names(function.linker_name, function.place);
  if (!name) throw InputError(use, "the compiler does not say how it names this function; use __func__");
  return *name;
}

std::string as_pattern(std::string_view text) {
  return llvm::join(llvm::split(llvm::join(llvm::split(text, '$'), "$$"), '@'), "@@");
}

std::string take_name(std::set<std::string>& taken, const std::string& wanted) {
  std::string name = wanted;
  for (unsigned number = 2; !taken.insert(name).second; ++number) name = wanted + "_" + std::to_string(number);
  return name;
}

std::string spell_in_second_stage(const Program& program, const Type* plain, const std::string& declarator) {
  const auto local_name = [&](const Type* type) -> std::optional<std::string> {
    if (type->record != nullptr && is_written_as_struct(*type->record)) return type->record->struct_name;
    if (!type->is(TypeKind::Closure)) return std::nullopt;
    const std::string name = name_of_callable(program, *type->record);
    return type->record->global != nullptr ? "std::remove_const_t<decltype(" + name + ")>" : "decltype(&" + name + ")";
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
