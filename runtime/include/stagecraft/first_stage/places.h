// Second-stage memory. A place is an lvalue that lasts to the end of the full-expression: its pointer lives in the
// temporary that each function has as a default argument. Nothing is loaded until the place is read.
#pragma once

#include <stagecraft/first_stage/code.h>

namespace stage {
namespace detail {

template <class T>
class holder : public code<__remove_cv(T)> {
 public:
  holder() noexcept : code<__remove_cv(T)>(unborn()) {}

  /// Designates what the outcome of the operation points to.
  code<__remove_cv(T)>& point(Action action, Word index, Operand a = {}, Operand b = {}) noexcept {
    emit(action, index, this->begin_place(type_of<T>()), a, b);
    return *this;
  }
};

/// What a pointer or array of either stage holds.
template <class P>
using element = __remove_cv(__remove_pointer(__decay(plain<P>)));

template <class P>
Operand base_operand(const P& base) {
  if constexpr (__is_pointer(P)) {
    return lift_pointer(static_cast<const element<P>*>(base));
  } else {
    return detail::operand_of(base);
  }
}

}  // namespace detail

template <class P, class I, class E = detail::element<P>>
  requires(!detail::second_stage<E>)
code<E>& at(const P& base, const I& index, detail::holder<E>&& place = {}) {
  return place.point(detail::Action::Element, 0, detail::base_operand(base), detail::operand_of(index));
}

/// Of a mixed array.
template <detail::second_stage E, class I>
E& at(E* cells, const I& index) {
  static_assert(!detail::second_stage<I>,
                "stagecraft: an array of dyn cells cannot be indexed with a second-stage value; use one second-stage "
                "array, such as dyn<int[4]>, or stage::split on the index");
  return cells[index];
}

template <class P, class E = detail::element<P>>
  requires(!detail::second_stage<E>)
code<E>& deref(const P& pointer, detail::holder<E>&& place = {}) {
  if constexpr (__is_array(detail::plain<P>)) {
    return place.point(detail::Action::Element, 0, detail::base_operand(pointer), detail::lift(0));
  } else {
    return place.point(detail::Action::Copy, 0, detail::base_operand(pointer));
  }
}

template <class T, class Record>
code<__remove_cv(T)>& field(const code<Record>& object, const char* name, detail::holder<T>&& place = {}) noexcept {
  return place.point(detail::Action::Field, detail::intern_text(name), detail::by_address(detail::operand_of(object)));
}

template <class T>
code<__remove_cv(T)>& global(const char* name, detail::holder<T>&& place = {}) noexcept {
  return place.point(detail::Action::Global, detail::intern_text(name));
}

template <class T = void, class U, class Pointee = detail::conditional<__is_same(T, void), U, T>>
code<Pointee*> address(const code<U>& object) noexcept {
  return {detail::Action::Copy, 0, detail::by_address(detail::operand_of(object))};
}

template <class T = void, class Array, class E = detail::conditional<__is_same(T, void), __remove_extent(Array), T>>
code<E*> decay(const code<Array>& array) noexcept {
  return {detail::Action::Copy, 0, detail::operand_of(array)};
}

template <class F>
code<F*> function(const char* name) noexcept {
  return stage::address(stage::global<F>(name));
}

template <class F>
struct known_function {
  F* address;
  const char* name;
};

/// Lifts a first-stage pointer to one of these functions, or a null one.
template <class F, class... Known>
code<F*> function_among(F* pointer, const Known&... known) {
  const known_function<F> all[] = {known..., {}};
  for (const known_function<F>& function : all)
    if (pointer != nullptr && pointer == function.address) return stage::function<F>(function.name);
  return pointer;
}

template <class M>
struct known_member {
  M pointer;
  const char* form;
};

/// The form that goes with a first-stage pointer to one of these members.
template <class M, class... Known>
const char* form_for_member(M pointer, const Known&... known) {
  const known_member<M> all[] = {known..., {}};
  for (const known_member<M>& member : all)
    if (pointer != nullptr && pointer == member.pointer) return member.form;
  if (pointer == nullptr) engine::fault("a null pointer to a member is used");
  engine::fail("it is not known which member this first-stage pointer stands for; declare it dyn");
}

/// Lifts such a pointer, or a null one.
template <class M, class... Known>
code<M> member_among(M pointer, const Known&... known) {
  if (pointer == nullptr) return pointer;
  return {detail::Action::Form, detail::intern_text(stage::form_for_member(pointer, known...))};
}

/// A pointer to a static table with the elements of a first-stage array or contiguous container.
template <class E, detail::Size count>
code<const E*> table(const E (&array)[count], const char* name = "") {
  return {detail::Action::Copy, 0, detail::lift_array(array, count, 0, name)};
}
template <class Container, class E = typename Container::value_type>
code<const E*> table(const Container& container, const char* name = "") {
  // The terminator of a string may be read.
  constexpr detail::Size terminator = requires { container.c_str(); } ? 1 : 0;
  const detail::Size count = static_cast<detail::Size>(container.size()) + terminator;
  if constexpr (requires { container.data(); }) {
    return {detail::Action::Copy, 0, detail::lift_array(container.data(), count, 0, name)};
  } else {
    const detail::Word type = detail::describe_type(detail::TypeForm::Array, detail::type_of<E>(), count);
    return {detail::Action::Copy, 0,
            detail::table_operand(detail::describe_each(type, container.begin(), count), name)};
  }
}

/// A second-stage array or struct with these first elements or fields. The others are zero.
template <class T, class... Part>
code<T> list(const Part&... parts) {
  code<T> whole = __is_array(T) && sizeof...(Part) < detail::extent<T> ? code<T>() : code<T>(uninitialized);
  int index = 0;
  const auto store = [&]<class P>(const P& part) {
    if constexpr (__is_array(T)) {
      stage::at(whole, index++) = part;
    } else {
      detail::holder<detail::plain<P>> place;
      place.point(detail::Action::FieldAt, index++, detail::by_address(detail::operand_of(whole))) = part;
    }
  };
  (store(parts), ...);
  return whole;
}

/// The members of a union of cells are kept apart, so only the one that was written last may be read.
template <class Object>
Object& use_member(Object& object, unsigned number) noexcept {
  if (object.stagecraft_member != number)
    engine::fail("this reads a dyn member of a union after another was written; take dyn off the union's members");
  return object;
}
template <class Object>
Object& begin_member(Object& object, unsigned number) noexcept {
  object.stagecraft_member = number;
  return object;
}

/// A second-stage union with this member.
template <class T, class Member, class Part>
code<T> alternative(const char* name, const Part& part) {
  code<T> whole;
  stage::field<Member>(whole, name) = part;
  return whole;
}

/// A static const copy of a first-stage object.
template <class T>
code<T>& constant(const T& object, const char* name = "", detail::holder<T>&& place = {}) {
#ifdef STAGECRAFT_SHOWS_ADDRESSES
  // It may be an element, and then lies in the one copy of its array.
  if constexpr (__is_arithmetic(T) && !__is_same(T, char)) {
    const void* whole = nullptr;
    if (detail::Size size = 0; engine::find_object(&object, &whole, &size))
      return place.point(detail::Action::Copy, 0, detail::lift_pointer(&object));
  }
#endif
  return place.point(
      detail::Action::Copy, 0,
      detail::by_address(detail::table_operand(detail::describe(object), name, __builtin_addressof(object))));
}

}  // namespace stage
