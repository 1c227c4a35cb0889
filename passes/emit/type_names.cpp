#include <llvm/ADT/StringExtras.h>

#include "passes/emit/spelling.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::TypeKind;

std::string to_identifier(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c))
      result += c;
    else if (!result.empty() && result.back() != '_')
      result += '_';
  }
  if (!result.empty() && result.back() == '_' && name.back() != '_') result.pop_back();
  return !result.empty() && llvm::isDigit(result[0]) ? "n" + result : result;
}

void Spelling::refuse_in_c(const std::string& what, const std::string& advice) const {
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
  if (const TypeId part = ir::complex_part(types_, id); part != ir::builtin::Void)
    return types_[part].name + " _Complex";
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

std::string Spelling::declare(TypeId id, std::string declarator) {
  const ir::Type& type = types_[id];
  const std::string qualifiers = std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "");
  const bool is_prefixed = declarator.starts_with('*') || declarator.starts_with('&');
  if (type.kind == TypeKind::Pointer) {
    std::string rest = qualifiers + declarator;
    if (rest.ends_with(' ')) rest.pop_back();
    return declare(type.element, (rest.empty() || (is_prefixed && qualifiers.empty()) ? "*" : "* ") + rest);
  }
  if (type.kind == TypeKind::Array || type.kind == TypeKind::Function) {
    if (is_prefixed) {
      if (const std::size_t space = declarator.find_first_not_of("*&");
          space != std::string::npos && declarator[space] == ' ')
        declarator.erase(space, 1);
      declarator = "(" + declarator + ")";
    }
    if (type.kind == TypeKind::Array)
      return declare(type.element, declarator + "[" + (type.count == 0 ? "" : std::to_string(type.count)) + "]");
    std::vector<std::string> parameters;
    parameters.reserve(type.parameters.size() + 1);
    for (const TypeId parameter : type.parameters) parameters.push_back(type_name(parameter));
    if (type.is_variadic) parameters.emplace_back("...");
    if (parameters.empty() && is_c()) parameters.emplace_back("void");
    return declare(type.element, declarator + "(" + llvm::join(parameters, ", ") + ")" +
                                     (type.is_noexcept && !is_c() ? " noexcept" : ""));
  }
  const std::string base = base_name(type.unqualified);
  const bool needs_space = !declarator.empty() && !is_prefixed && !declarator.starts_with('[');
  // A qualifier before the name of a member pointer would belong to its pointee.
  if (type.kind == TypeKind::Opaque && !qualifiers.empty()) return base + " " + qualifiers + declarator;
  return qualifiers + base + (needs_space ? " " : "") + declarator;
}

Text Spelling::cast(std::string_view keyword, TypeId type, const Text& operand) {
  if (is_c() || keyword.empty())
    return {"(" + type_name(type) + ")" + operand.at(Precedence::Unary), Precedence::Unary};
  return {std::string(keyword) + "<" + type_name(type) + ">(" + operand.text + ")"};
}

}  // namespace stagecraft::emit
