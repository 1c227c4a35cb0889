// How a first stage speaks of types. The traits are the compiler's own, which cost nothing to include.
#pragma once

#include <stagecraft/first_stage/encoding.h>

namespace stage {

/// The ir::TypeId of a type. The two-stage program gives one to each record, enum and opaque type.
template <class T>
inline constexpr unsigned type_number = 0;

template <class T>
class code;

namespace detail {

using encoding::Action;
using encoding::Kind;
using encoding::Operand;
using encoding::TypeForm;
using engine::Size;
using engine::Word;

template <class T>
using bare = __remove_cvref(T);

template <class T>
struct identity {
  using type = T;
};
template <class T>
using undeduced = typename identity<T>::type;

template <bool condition, class Then, class Else>
using conditional = __type_pack_element<condition ? 0 : 1, Then, Else>;

template <class T>
T&& declval() noexcept;

template <class T>
inline constexpr Size extent = 0;
template <class T, Size count>
inline constexpr Size extent<T[count]> = count;

template <class T>
concept scalar = __is_scalar(T);

/// A `code`, or a class derived from one.
template <class X>
concept second_stage = requires { typename bare<X>::second_stage_type; };

template <class X>
struct plain_type : identity<X> {};
template <second_stage X>
struct plain_type<X> : identity<typename X::second_stage_type> {};
/// The type of the value that an X of either stage stands for.
template <class X>
using plain = typename plain_type<bare<X>>::type;

template <class... T>
consteval Word position_of_first() {
  constexpr bool matches[] = {__is_same(__type_pack_element<0, T...>, T)...};
  for (Word i = 1; i < sizeof...(T); ++i)
    if (matches[i]) return i;
  return 0;
}

#ifndef __SIZEOF_INT128__
enum __int128_t {};   // NOLINT(bugprone-reserved-identifier): they keep their places in the list.
enum __uint128_t {};  // NOLINT(bugprone-reserved-identifier)
#endif

/// In the order of ir::builtin.
template <class T>
inline constexpr Word builtin_number =
    position_of_first<T, bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long,
                      unsigned long, long long, unsigned long long, __int128_t, __uint128_t, wchar_t, decltype(u8'0'),
                      char16_t, char32_t, float, double, long double, decltype(nullptr)>();

inline Word intern_text(const char* text) noexcept { return engine::intern(text, __builtin_strlen(text)); }

// No description is cached: a cache would be first-stage state, and would keep paths apart.
inline Word describe_type(TypeForm form, Word first, Word second = 0, Word third = 0) noexcept {
  const Word words[] = {static_cast<Word>(form), first, second, third};
  return encoding::described | engine::intern(words, sizeof words);
}

template <class T>
const char* type_text() noexcept {
  return __PRETTY_FUNCTION__;
}

template <class T>
Word described_type() noexcept;

template <class T>
inline constexpr Word known_number = builtin_number<T> + type_number<T>;

template <class T>
[[gnu::always_inline]] inline Word type_of() noexcept {
  if constexpr (known_number<T> != 0 || __is_same(T, void)) {
    return known_number<T>;
  } else {
    return described_type<T>();
  }
}

template <class R, class... P>
Word function_type(Word traits) noexcept {
  const Word words[] = {static_cast<Word>(TypeForm::Function), type_of<R>(), traits, type_of<P>()...};
  return encoding::described | engine::intern(words, sizeof words);
}
template <class R, class... P, bool is_noexcept>
Word function_type(R (*)(P...) noexcept(is_noexcept)) noexcept {
  return function_type<R, P...>(is_noexcept ? encoding::noexcept_function : 0);
}

template <class R, class... P, bool is_noexcept>
Word function_type(R (*)(P..., ...) noexcept(is_noexcept)) noexcept {
  return function_type<R, P...>(encoding::variadic_function | (is_noexcept ? encoding::noexcept_function : 0));
}

template <class T>
Word described_type() noexcept {
  if constexpr (__is_array(T)) {
    return describe_type(TypeForm::Array, type_of<__remove_extent(T)>(), extent<T>);
  } else if constexpr (__is_const(T) || __is_volatile(T)) {
    return describe_type(TypeForm::Qualified, type_of<__remove_cv(T)>(), __is_const(T), __is_volatile(T));
  } else if constexpr (__is_pointer(T)) {
    return describe_type(TypeForm::Pointer, type_of<__remove_pointer(T)>());
  } else if constexpr (__is_function(T)) {
    return function_type(static_cast<T*>(nullptr));
  } else if constexpr (__is_enum(T)) {
    return describe_type(TypeForm::Enum, intern_text(type_text<T>()), type_of<__underlying_type(T)>());
  } else {
    return describe_type(__is_class(T) || __is_union(T) ? TypeForm::Record : TypeForm::Opaque,
                         intern_text(type_text<T>()));
  }
}

}  // namespace detail
}  // namespace stage
