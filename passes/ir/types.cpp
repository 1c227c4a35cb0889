#include "passes/ir/types.h"

#include <climits>
#include <type_traits>
#include <utility>

namespace stagecraft::ir {
namespace {

template <class T>
Type arithmetic(const char* name) {
  return {.kind = std::is_floating_point_v<T> ? TypeKind::Floating : TypeKind::Integer,
          .name = name,
          .bits = sizeof(T) * CHAR_BIT,
          .is_signed = static_cast<T>(-1) < T{}};
}

}  // namespace

TypeTable::TypeTable(const DataModel& model) {
  const Type builtins[] = {{.kind = TypeKind::Void, .name = "void"},
                           {.kind = TypeKind::Bool, .name = "bool", .bits = 1},
                           arithmetic<char>("char"),
                           arithmetic<signed char>("signed char"),
                           arithmetic<unsigned char>("unsigned char"),
                           arithmetic<short>("short"),
                           arithmetic<unsigned short>("unsigned short"),
                           arithmetic<int>("int"),
                           arithmetic<unsigned>("unsigned"),
                           arithmetic<long>("long"),
                           arithmetic<unsigned long>("unsigned long"),
                           arithmetic<long long>("long long"),
                           arithmetic<unsigned long long>("unsigned long long"),
                           arithmetic<__int128_t>("__int128_t"),
                           arithmetic<__uint128_t>("__uint128_t"),
                           arithmetic<wchar_t>("wchar_t"),
                           arithmetic<char8_t>("char8_t"),
                           arithmetic<char16_t>("char16_t"),
                           arithmetic<char32_t>("char32_t"),
                           arithmetic<float>("float"),
                           arithmetic<double>("double"),
                           arithmetic<long double>("long double"),
                           {.kind = TypeKind::Opaque, .name = "decltype(nullptr)"}};
  static_assert(std::extent_v<decltype(builtins)> == builtin::Count);
  for (const Type& type : builtins) intern(type.name, type);
  types_[builtin::Long].bits = types_[builtin::UnsignedLong].bits = model.word_bits;
  types_[builtin::Char].is_signed = model.is_char_signed;
  types_[builtin::WideChar].is_signed = model.is_wide_char_signed;
}

TypeId TypeTable::intern(const std::string& key, Type type) {
  const auto [found, is_new] = by_key_.try_emplace(key, static_cast<TypeId>(types_.size()));
  if (is_new) {
    if (!type.is_const && !type.is_volatile) type.unqualified = found->second;
    types_.push_back(std::move(type));
  }
  return found->second;
}

TypeId TypeTable::qualified(TypeId type, bool is_const, bool is_volatile) {
  Type result = body(type);
  if (result.kind == TypeKind::Array) return array_of(qualified(result.element, is_const, is_volatile), result.count);
  if ((!is_const && !is_volatile) || result.kind == TypeKind::Function) return result.unqualified;
  result.is_const = is_const;
  result.is_volatile = is_volatile;
  const std::string key = std::string("#") + (is_const ? "c" : "") + (is_volatile ? "v" : "");
  return intern(key + std::to_string(result.unqualified), result);
}

TypeId TypeTable::pointer_to(TypeId pointee) {
  return intern("*" + std::to_string(pointee),
                {.kind = TypeKind::Pointer, .bits = types_[builtin::Long].bits, .element = pointee});
}

TypeId TypeTable::array_of(TypeId element, std::uint64_t count) {
  return intern("[" + std::to_string(count) + "]" + std::to_string(element),
                {.kind = TypeKind::Array, .element = element, .count = count});
}

TypeId TypeTable::function(TypeId result, std::vector<TypeId> parameters, bool is_variadic, bool is_noexcept) {
  std::string key = std::string(is_variadic ? "(..." : "(") + (is_noexcept ? "!" : "") + std::to_string(result);
  for (const TypeId parameter : parameters) key += "," + std::to_string(parameter);
  return intern(key, {.kind = TypeKind::Function,
                      .element = result,
                      .parameters = std::move(parameters),
                      .is_variadic = is_variadic,
                      .is_noexcept = is_noexcept});
}

TypeId TypeTable::named(TypeKind kind, const std::string& name) { return intern(name, {.kind = kind, .name = name}); }

}  // namespace stagecraft::ir
