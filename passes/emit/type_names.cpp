#include <llvm/ADT/StringExtras.h>

#include "passes/emit/spelling.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::TypeKind;

void Spelling::refuse_in_c(const std::string& what, const std::string& advice) const {
  if (is_cuda()) throw InputError(module_.places[place_], "the CUDA output cannot express " + what + "; " + advice);
  throw InputError(module_.places[place_], "C cannot express " + what + "; " + advice + ", or use --emit=cpp");
}

std::string Spelling::library_name(std::string_view header, std::string_view name) {
  need_header(is_c() ? std::string(header) + ".h" : "c" + std::string(header));
  return (is_c() || llvm::isUpper(name[0]) ? "" : "std::") + std::string(name);
}

bool Spelling::is_fixed_width(TypeId type) {
  const bool is_long = type == ir::builtin::Long || type == ir::builtin::UnsignedLong;
  if (!is_c() || !is_long) return false;
  named_builtins_.insert(ir::builtin::Long);
  return module_.semantics.word_use == ir::WordUse::None && types_[type].bits == 64;
}

std::string Spelling::c_base_name(TypeId id) {
  const ir::Type& type = types_[id];
  if (is_fixed_width(id)) return library_name("stdint", type.is_signed ? "int64_t" : "uint64_t");
  if (id == ir::builtin::LongDouble) named_builtins_.insert(id);
  switch (id) {
    case ir::builtin::Bool:
      need_header("stdbool.h");
      return type.name;
    case ir::builtin::WideChar:
      need_header("stddef.h");
      return type.name;
    case ir::builtin::Char8:
      return "unsigned char";
    case ir::builtin::Char16:
      return "unsigned short";
    case ir::builtin::Char32:
      return "unsigned";
    case ir::builtin::Int128:
    case ir::builtin::UnsignedInt128:
      refuse_in_c("a 128-bit integer", "use two 64-bit halves");
    case ir::builtin::NullPointer:
      return "void*";
    default:
      break;
  }
  if (type.kind == TypeKind::Enum) return c_base_name(type.element);
  if (type.kind == TypeKind::Opaque) refuse_in_c("the type '" + type.name + "'", "use a plain pointer or an index");
  if (type.kind != TypeKind::Record) return type.name;
  if (const TypeId part = ir::complex_part(types_, id); part != ir::builtin::Void) {
    if (is_cuda()) refuse_in_c("'" + type.name + "' as a whole", "pass its two parts");
    return types_[part].name + " _Complex";
  }
  std::string& tag = named_types_[id];
  if (tag.empty()) {
    tag = to_identifier(type.name);
    while (!tags_.insert(tag).second) tag += '_';
  }
  return (type.is_union ? "union " : "struct ") + tag;
}

std::string Spelling::member_name(const ir::Field& field) const {
  if (is_c() && field.name == "restrict") return "restrict_";
  // The one member of a std::array.
  return is_c() && field.name == "_M_elems" ? "elements" : field.name;
}

void Spelling::need_definition(TypeId record) {
  const ir::Type& body = types_.body(record);
  if (body.kind != TypeKind::Record || ir::complex_part(types_, record) != ir::builtin::Void) return;
  if (!body.is_c_compatible) refuse_in_c("the class '" + body.name + "'", "use a plain struct");
  c_base_name(body.unqualified);
}

std::string Spelling::base_name(TypeId id) {
  if (is_c()) return c_base_name(id);
  if (id >= ir::builtin::Count) named_types_.try_emplace(id);
  return types_[id].name;
}

std::string Spelling::declare(TypeId id, const std::string& declarator) {
  const ir::Type& type = types_[id];
  const std::string qualifiers = cpp::qualifiers(type.is_const, type.is_volatile);
  if (type.kind == TypeKind::Pointer)
    return declare(type.element, cpp::pointer_declarator("*", qualifiers, declarator));
  if (type.kind == TypeKind::Array) return declare(type.element, cpp::array_declarator(declarator, type.count));
  if (type.kind == TypeKind::Function) {
    std::vector<std::string> parameters;
    parameters.reserve(type.parameters.size() + 1);
    for (const TypeId parameter : type.parameters) parameters.push_back(type_name(parameter));
    if (type.is_variadic) parameters.emplace_back("...");
    if (parameters.empty() && is_c()) parameters.emplace_back("void");
    return declare(type.element, cpp::function_declarator(declarator, parameters, type.is_noexcept && !is_c()));
  }
  const std::string base = base_name(type.unqualified);
  // A qualifier before the name of a member pointer would belong to its pointee.
  if (type.kind == TypeKind::Opaque && !qualifiers.empty()) return base + " " + qualifiers + declarator;
  return cpp::declaration(qualifiers + base, declarator);
}

Text Spelling::cast(std::string_view keyword, TypeId type, const Text& operand) {
  if (is_c() || keyword.empty()) return cpp::prefix("(" + type_name(type) + ")", operand);
  return cpp::call(std::string(keyword) + "<" + type_name(type) + ">", {operand});
}

}  // namespace stagecraft::emit
