// How first-stage values reach the second stage. Lifting emits nothing: it only makes operands.
#pragma once

#include <stagecraft/first_stage/cell.h>

namespace stage {

/// The two-stage program specializes this for each struct that crosses, with `static auto of(auto& r)`, which returns
/// `tie` of the fields in order.
template <class T>
struct fields;

namespace detail {

template <class... T>
struct tied {
  static constexpr Size size = sizeof...(T);
  template <Size i>
  using type = __type_pack_element<i, T...>;

  template <Size i>
  type<i>& get() const {
    return *static_cast<type<i>*>(const_cast<void*>(addresses[i]));
  }

  const void* addresses[size + 1];
};

template <class T>
concept has_fields = requires { sizeof(fields<T>); };
template <class T>
using tied_fields = decltype(fields<T>::of(declval<T&>()));

template <class, Size... i>
struct indices {};
template <Size count>
using indices_below = __make_integer_seq<indices, Size, count>;

inline Operand scalar_operand(Word type, const void* bytes, Size size) noexcept {
  Word bits[2] = {};
  if (size > sizeof bits) return {Kind::WideBits, 0, type, engine::intern(bytes, size), 0};
  __builtin_memcpy(bits, bytes, size);
  return {Kind::Bits, 0, type, bits[0], bits[1]};
}

inline Operand text_operand(Word type, const char* begin, Size size, Size offset = 0) noexcept {
  return {Kind::Text, 0, type, engine::intern(begin, size), static_cast<Word>(offset)};
}

/// Takes the whole object that `text` points into, as the second stage may look past a zero or before the pointer.
inline Operand lift_text(Word type, const char* text) noexcept {
  const void* object = nullptr;
  Size size = 0;
  if (!engine::find_object(text, &object, &size)) return text_operand(type, text, __builtin_strlen(text));
  const char* begin = static_cast<const char*>(object);
  // A short std::string holds its characters itself, after a pointer to them and their count.
  constexpr Size word = sizeof(void*), short_capacity = 2 * word;
  for (const char* at = text - reinterpret_cast<Size>(text) % word; at > text - short_capacity && at - begin >= 16;
       at -= word) {
    const auto* header = reinterpret_cast<const Size*>(at) - 2;
    if (header[0] == reinterpret_cast<Size>(at) && header[1] < short_capacity && text <= at + header[1])
      return text_operand(type, at, header[1], static_cast<Size>(text - at));
  }
  if (size != 0 && begin[size - 1] == '\0' && text != begin + size) --size;
  return text_operand(type, begin, size, static_cast<Size>(text - begin));
}

inline Operand list_operand(Word type, const Operand* elements, Size count) noexcept {
  return {Kind::List, 0, type, engine::intern(elements, count * sizeof(Operand)), 0};
}

/// Where the second stage can compare the addresses of its constants, each `object` has a copy of its own.
inline Operand table_operand(Operand data, const char* name, [[maybe_unused]] const void* object = nullptr) noexcept {
  encoding::TableContents contents = {data, intern_text(name)};
#ifdef STAGECRAFT_SHOWS_ADDRESSES
  if (object != nullptr) contents.identity = 1 + engine::intern(&object, sizeof object);
#endif
  return {Kind::Table, 0, data.type, engine::intern(&contents, sizeof contents), 0};
}

/// `describe(x)` gives what stands between the braces of a constant T. The adapters specialize it.
template <class T>
struct contents {
  static Operand describe(const T& object);
};

template <class T>
Operand lift(const T& value);

template <class T>
Operand describe(const T& value) {
  if constexpr (second_stage<T>) {
    static_assert(false,
                  "stagecraft: an object with dyn cells is not memory, so it cannot be indexed or passed in the second "
                  "stage; make it one second-stage object, such as dyn<int[4]>, or use stage::split on the index");
  } else if constexpr (scalar<T>) {
    return lift(value);
  } else {
    return contents<T>::describe(value);
  }
}

template <class Iterator>
Operand describe_each(Word type, Iterator at, Size count) {
  auto* elements = static_cast<Operand*>(__builtin_malloc((count + 1) * sizeof(Operand)));
  for (Size i = 0; i < count; ++i, ++at) elements[i] = detail::describe(*at);
  const Operand list = list_operand(type, elements, count);
  __builtin_free(elements);
  return list;
}

template <class E>
Operand describe_array(Word type, const E* begin, Size count) {
  if constexpr ((__is_arithmetic(E) || __is_enum(E)) && sizeof(E) <= sizeof(long long)) {
    return {Kind::Packed, 0, type, engine::intern(begin, count * sizeof(E)), type_of<E>()};
  } else {
    return describe_each(type, begin, count);
  }
}

template <class... Part>
Operand describe_parts(Word type, const Part&... parts) {
  const Operand elements[] = {detail::describe(parts)..., {}};
  return list_operand(type, elements, sizeof...(Part));
}

template <class Tied, Size... i>
Operand describe_tied(Word type, const Tied& parts, indices<Size, i...>) {
  return detail::describe_parts(type, parts.template get<i>()...);
}

template <class T>
Operand contents<T>::describe(const T& object) {
  if constexpr (__is_array(T)) {
    return describe_array(type_of<T>(), object, extent<T>);
  } else if constexpr (has_fields<T>) {
    return describe_tied(type_of<T>(), fields<T>::of(object), indices_below<tied_fields<T>::size>());
  } else if constexpr (__is_empty(T) && __is_trivial(T)) {
    return describe_parts(type_of<T>());
  } else {
    static_assert(
        false,
        "stagecraft: a first-stage object of this type cannot reach the second stage, as only numbers, enums, "
        "strings, and aggregates and containers of them can; declare the object dyn");
  }
}

/// A pointer to element `offset` of a table.
template <class E>
Operand lift_array(const E* begin, Size count, Size offset = 0, const char* name = "") {
  const Word type = describe_type(TypeForm::Array, type_of<E>(), static_cast<Word>(count));
  const Operand table = table_operand(describe_array(type, begin, count), name, begin);
  return {Kind::TableElement, 0, type_of<const E*>(), table.low, static_cast<Word>(offset)};
}

template <class T>
inline constexpr bool is_table_element =
    __is_arithmetic(T) || __is_enum(T) || __is_same(T, const char*) || has_fields<T>;
template <class T, Size count>
inline constexpr bool is_table_element<T[count]> = is_table_element<T>;

template <class E>
Operand lift_pointer(E* pointer) {
  static_assert(!second_stage<E>,
                "stagecraft: dyn cells are not memory, so their address cannot reach the second stage; use one "
                "second-stage array, such as dyn<int[4]>, or stage::split");
  // No object lies this low. The number of a label may.
  constexpr Size first_address = __is_void(E) ? 4096 : 1;
  if (const auto address = reinterpret_cast<Size>(pointer); address < first_address)
    return {Kind::Bits, 0, type_of<E*>(), static_cast<Word>(address), 0};
  if constexpr (__is_same(E, const char)) {
    return lift_text(type_of<E*>(), pointer);
  } else if constexpr (__is_const(E) && !__is_volatile(E) && is_table_element<__remove_cv(E)>) {
    const void* object = nullptr;
    if (Size size = 0; engine::find_object(pointer, &object, &size)) {
      const auto before = static_cast<Size>(reinterpret_cast<const char*>(pointer) - static_cast<const char*>(object));
      const Size offset = before / sizeof(E);
      return lift_array(pointer - offset, offset + (size - before) / sizeof(E), offset);
    }
  }
  engine::fail("a pointer to first-stage memory reaches the second stage; declare the object that it points to dyn");
}

/// An array decays, and a class becomes a constant object.
template <class T>
Operand lift(const T& value) {
  if constexpr (__is_arithmetic(T) || __is_enum(T)) {
    constexpr bool is_padded = __is_same(T, long double) && __LDBL_MANT_DIG__ == 64;
    return scalar_operand(type_of<T>(), &value, is_padded ? 10 : sizeof value);
  } else if constexpr (__is_pointer(T)) {
    return lift_pointer(value);
  } else if constexpr (scalar<T>) {
    if (value != nullptr) engine::fail("a first-stage member pointer reaches the second stage; declare it dyn");
    return {Kind::Bits, 0, type_of<T>(), 0, 0};
  } else if constexpr (__is_same(__remove_extent(T), char)) {
    return text_operand(type_of<const char*>(), value, sizeof value - (value[sizeof value - 1] == '\0' ? 1 : 0));
  } else if constexpr (__is_array(T)) {
    return lift_array(value, extent<T>);
  } else {
    return table_operand(detail::describe(value), "");
  }
}

template <class X>
[[gnu::always_inline]] inline Operand operand_of(const X& x) {
  if constexpr (second_stage<X>) {
    return x.operand(type_of<plain<X>>());
  } else {
    return detail::lift(x);
  }
}

/// Converts a first-stage number to T now, which saves the second stage a conversion.
template <class T, class X>
[[gnu::always_inline]] inline Operand operand_as(const X& x) {
  if constexpr (__is_arithmetic(T) && __is_arithmetic(X)) {
    return detail::lift(static_cast<T>(x));
  } else if constexpr (__is_same(T, bool) && (__is_pointer(X) || __is_member_pointer(X))) {
    return detail::lift(x != nullptr);
  } else if constexpr (__is_array(T) && !second_stage<X>) {
    return table_operand(detail::describe(x), "");
  } else {
    return detail::operand_of(x);
  }
}

}  // namespace detail

/// For a function that reads no further than the first zero, so that nothing else of the object reaches the output.
template <class Char, class Pointer = Char*>
code<Pointer> c_string(Char* text) {
  if (text == nullptr) return text;
  return {detail::Action::Copy, 0, detail::text_operand(detail::type_of<const char*>(), text, __builtin_strlen(text))};
}

template <class... T>
detail::tied<T...> tie(T&... parts) {
  return {{__builtin_addressof(parts)...}};
}

}  // namespace stage
