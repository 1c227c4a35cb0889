// Values as bytes, for another process of the same build of the tool. An aggregate needs no code of its own.
#pragma once

#include <boost/preprocessor/repetition.hpp>

#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "passes/ir/ir.h"

namespace stagecraft::run {

template <class T, class Visitor>
void visit_members(T& value, const Visitor& visit) {
  using Plain = std::remove_const_t<T>;
  // Each `{}` initializes one whole member, so the longest list that an aggregate takes counts its members.
#define STAGECRAFT_BRACES(z, n, unused) \
  {                                     \
  }
#define STAGECRAFT_WITH_MEMBERS(z, n, unused)                                                          \
  if constexpr (!requires { Plain{BOOST_PP_ENUM_##z(BOOST_PP_INC(n), STAGECRAFT_BRACES, unused)}; }) { \
    auto& [BOOST_PP_ENUM_PARAMS_Z(z, n, member)] = value;                                              \
    visit(BOOST_PP_ENUM_PARAMS_Z(z, n, member));                                                       \
  } else
  BOOST_PP_REPEAT_FROM_TO(1, 32, STAGECRAFT_WITH_MEMBERS, ~) static_assert(sizeof(T) == 0, "too many members");
#undef STAGECRAFT_WITH_MEMBERS
#undef STAGECRAFT_BRACES
}

class Packer {
 public:
  template <class... T>
  void operator()(const T&... values) {
    (put(values), ...);
  }

  std::string bytes;

 private:
  void put(const std::string& text);
  void put(const llvm::APInt& number);
  void put(const ir::TypeTable& types);
  void put(const ir::Data& data);
  void put(const Diagnostic& error) { (*this)(error.place, error.message, error.notes, error.fixes); }

  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<T>) {
      put(std::size_t{value.size()});
      for (const auto& element : value) put(element);
    } else if constexpr (requires { value.first, value.second; } && !std::is_aggregate_v<T>) {
      (*this)(value.first, value.second);
    } else {
      visit_members(value, [this](const auto&... members) { (*this)(members...); });
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T next() {
    T value = T();
    get(value);
    return value;
  }

 private:
  std::string_view take(std::size_t count);

  void get(std::string& text) { text = take(next<std::size_t>()); }
  void get(llvm::APInt& number);
  void get(ir::TypeTable& types);
  void get(ir::Data& data);
  void get(Diagnostic& error) { get_each(error.place, error.message, error.notes, error.fixes); }

  template <class... T>
  void get_each(T&... values) {
    (get(values), ...);
  }

  template <class T>
  void get(std::optional<T>& value) {
    if (next<bool>()) value = next<T>();
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<T>) {
      value.clear();
      for (auto count = next<std::size_t>(); count != 0; --count) {
        if constexpr (requires { typename T::mapped_type; })
          value.insert(value.end(), next<std::pair<typename T::key_type, typename T::mapped_type>>());
        else
          value.insert(value.end(), next<typename T::value_type>());
      }
    } else if constexpr (requires { value.first, value.second; } && !std::is_aggregate_v<T>) {
      get_each(value.first, value.second);
    } else {
      visit_members(value, [this](auto&... members) { this->get_each(members...); });
    }
  }

  std::string_view rest_;
};

template <class... T>
std::string pack(const T&... values) {
  Packer packer;
  packer(values...);
  return std::move(packer.bytes);
}

}  // namespace stagecraft::run
