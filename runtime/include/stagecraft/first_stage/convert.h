// Crossings. The first-stage, mixed and second-stage forms of a type are one type in the plain build and different
// types here, so they are copied into each other part by part.
#pragma once

#include <stagecraft/first_stage/calls.h>

namespace stage {

template <class To, class From>
To convert(From&& from);
template <class To, class From>
To&& assign(To&& to, const From& from);

namespace detail {

/// Field `i` of a struct in any of its forms.
template <Size i, class T>
  requires(!second_stage<T>)
auto& field_of(T& object) {
  return fields<__remove_cv(T)>::of(object).template get<i>();
}
template <Size i, second_stage X, class Field = typename tied_fields<plain<X>>::template type<i>>
auto& field_of(X& object, holder<Field>&& place = {}) {
  return place.point(Action::FieldAt, i, by_address(detail::operand_of(object)));
}

/// Element `i` of an array in any of its forms, or of what a pointer of either stage points to.
template <class E>
E& element_of(E* array, int i) {
  return array[i];
}
template <class P>
auto& element_of(const code<P>& array, int i, holder<element<P>>&& place = {}) {
  return place.point(Action::Element, 0, detail::operand_of(array), lift(i));
}

/// The value of an accessor of a second-stage library object.
template <class R, class X>
code<R> read(const char* form, const X& object, Operand argument = {}) {
  return {Action::Accessor, intern_text(form), detail::operand_of(object), argument};
}

/// The place that an accessor designates.
template <class T, class X>
code<__remove_cv(T)>& access(const char* form, const X& object, Operand argument = {}, holder<T>&& place = {}) {
  return place.point(Action::Accessor, intern_text(form), detail::operand_of(object), argument);
}

/// How the forms of T are copied into each other, where one of the two sides is a T or a code<T>. The adapters
/// specialize it. They may add `make<To>(from)`, for a To that is better not made empty first.
template <class T>
struct crossing {
  template <class To, class From>
  static void assign(To& to, const From& from) {
    if constexpr (__is_array(T)) {
      for (int i = 0; i < static_cast<int>(extent<T>); ++i) stage::assign(element_of(to, i), element_of(from, i));
    } else if constexpr (has_fields<T>) {
      [&]<Size... i>(indices<Size, i...>) {
        (stage::assign(detail::field_of<i>(to), detail::field_of<i>(from)), ...);
      }(indices_below<tied_fields<T>::size>());
    } else {
      static_assert(false,
                    "stagecraft: this type does not convert between its mixed and ordinary forms; copy it member by "
                    "member, or declare the whole object dyn");
    }
  }
};

template <class To, class From>
To make_by_assignment(const From& from) {
  To to = [] {
    if constexpr (second_stage<To>) {
      return To(uninitialized);
    } else {
      return To();
    }
  }();
  stage::assign(to, from);
  return to;
}

}  // namespace detail

/// Copies `from` into an existing object or place.
template <class To, class From>
To&& assign(To&& to, const From& from) {
  using T = detail::plain<To>;
  using F = detail::plain<From>;
  if constexpr (detail::scalar<T> && detail::second_stage<To>) {
    to = stage::second<T>(from);
  } else if constexpr (detail::scalar<T>) {
    to = stage::first(from);
  } else if constexpr (__is_same(T, F) &&
                       (detail::second_stage<To> || (!detail::second_stage<From> && !__is_array(T)))) {
    to = from;
  } else {
    detail::crossing<T>::assign(to, from);
  }
  return static_cast<To&&>(to);
}

template <class To, class From>
To convert(From&& from) {
  using T = detail::plain<To>;
  using F = detail::plain<From>;
  if constexpr (detail::scalar<T> && detail::second_stage<To>) {
    return stage::second<T>(from);
  } else if constexpr (detail::scalar<T>) {
    return stage::first(from);
  } else if constexpr (__is_same(T, F) && (detail::second_stage<To> || !detail::second_stage<From>)) {
    return To(static_cast<From&&>(from));
  } else if constexpr (requires { detail::crossing<T>::template make<To>(from); }) {
    return detail::crossing<T>::template make<To>(from);
  } else {
    return detail::make_by_assignment<__remove_cv(To)>(from);
  }
}

}  // namespace stage
