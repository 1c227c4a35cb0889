// Writes the values that `specialize` is given.
#pragma once

#include <stagecraft/specialize/values.h>

#include <type_traits>

namespace stage::values {

/// Stands for a string, whose header is too heavy for stage.h.
struct Sink {
  void* string;
  void (*append_to)(void* string, const char* bytes, Size count);
  bool has_pointers = false;

  void append(const char* bytes, Size count) const { append_to(string, bytes, count); }
};

template <class T>
void write(Writer<Sink>& out, const T& value);

template <class... Part>
void write_parts(Writer<Sink>& out, Kind kind, const Part&... parts) {
  out.begin(kind, sizeof...(parts));
  (values::write(out, parts), ...);
}

/// Each `{}` initializes one whole member, so the longest list that an aggregate takes counts its members.
template <class T>
void write_aggregate(Writer<Sink>& out, const T& value) {
  // clang-format off
#define STAGECRAFT_MEMBERS(...) { const auto& [__VA_ARGS__] = value; write_parts(out, Kind::record, __VA_ARGS__); }
  if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l)
  else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g, h, i, j, k)
  else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g, h, i, j)
  else if constexpr (requires { T{{},{},{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g, h, i)
  else if constexpr (requires { T{{},{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g, h)
  else if constexpr (requires { T{{},{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f, g)
  else if constexpr (requires { T{{},{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e, f)
  else if constexpr (requires { T{{},{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d, e)
  else if constexpr (requires { T{{},{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c, d)
  else if constexpr (requires { T{{},{},{}}; }) STAGECRAFT_MEMBERS(a, b, c)
  else if constexpr (requires { T{{},{}}; }) STAGECRAFT_MEMBERS(a, b)
  else if constexpr (requires { T{{}}; }) STAGECRAFT_MEMBERS(a)
  else write_parts(out, Kind::record);
#undef STAGECRAFT_MEMBERS
  // clang-format on
}

template <class... Part, template <class...> class Tuple>
void write_tuple(Writer<Sink>& out, const Tuple<Part...>& value) {
  out.begin(Kind::list, sizeof...(Part));
  const auto write_from = [&]<Size i>(const auto& self) {
    if constexpr (i < sizeof...(Part)) {
      values::write(out, get<i>(value));
      self.template operator()<i + 1>(self);
    }
  };
  write_from.template operator()<0>(write_from);
}

template <class T>
void write(Writer<Sink>& out, const T& value) {
  // A range that can be copied as bytes, and is no array, leads to the caller's own memory.
  constexpr bool is_view = std::is_trivially_copyable_v<T> && !std::is_aggregate_v<T> && requires { value.begin(); };
  out.bytes.has_pointers |= std::is_pointer_v<T> || is_view;
  if constexpr (std::is_same_v<T, bool>) {
    out.scalar(Kind::boolean, value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    static_assert(std::is_floating_point_v<T> || sizeof(T) <= 8, "stagecraft: an integer travels in 64 bits");
    out.scalar(std::is_enum_v<T> ? Kind::enumerator : Kind::number, static_cast<long double>(value));
  } else if constexpr (std::is_same_v<T, const char*>) {
    if (value == nullptr) return out.begin(Kind::null, 0);
    out.text(value, __builtin_strlen(value));
  } else if constexpr (requires { requires std::is_same_v<typename T::traits_type::char_type, char>; }) {
    out.text(value.data(), value.size());
  } else if constexpr (std::is_array_v<T>) {
    out.begin(Kind::list, std::extent_v<T>);
    for (const auto& element : value) values::write(out, element);
  } else if constexpr (requires(typename T::value_type) { value.begin(), value.size(); }) {
    out.begin(Kind::list, value.size());
    for (const auto& element : value) values::write<typename T::value_type>(out, element);
  } else if constexpr (requires { value.has_value(), *value; }) {
    if (!value.has_value()) return out.begin(Kind::null, 0);
    values::write(out, *value);
  } else if constexpr (std::is_aggregate_v<T>) {
    write_aggregate(out, value);
  } else if constexpr (requires { write_tuple(out, value), get<0>(value); }) {
    write_tuple(out, value);
  } else {
    static_assert(sizeof(T) == 0,
                  "stagecraft: specialize takes numbers, strings, enums, and containers and aggregates of them");
  }
}

}  // namespace stage::values
