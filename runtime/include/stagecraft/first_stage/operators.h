// The operators of code<T>. Either operand may be of the first stage, and is then taken by value.
#pragma once

#include <stagecraft/first_stage/code.h>

namespace stage {
namespace detail {

template <class T>
struct ordered_type : identity<T> {};
template <class T>
  requires(__is_enum(T))
struct ordered_type<T> : identity<__underlying_type(T)> {};

/// The type that `a < b` compares in.
template <class A, class B>
struct comparison_type : arithmetic_type<typename ordered_type<A>::type, typename ordered_type<B>::type> {};
template <class A, class B>
  requires(!__is_arithmetic(A) && !__is_enum(A))
struct comparison_type<A, B> : identity<bare<decltype(true ? declval<A>() : declval<B>())>> {};
template <class A, class B>
using comparison = typename comparison_type<A, B>::type;
template <class A, class B>
using equality = conditional<__is_enum(A) && __is_same(A, B), A, comparison<A, B>>;

/// Computes in C, and gives an R.
template <class R, class C, class A, class B>
code<R> compute(Action action, const A& a, const B& b) {
  return {action, type_of<C>(), detail::operand_as<C>(a), detail::operand_as<C>(b)};
}

template <class C, class A, class B>
void update(Action action, const code<A>& a, const B& b) {
  const Operand target = detail::operand_of(a);
  emit(action, type_of<C>(), target, target, detail::operand_as<C>(b));
}

/// For a library template that applies an overloaded operator to second-stage objects.
template <class R, class A, class B>
code<bare<R>> apply_overloaded(const char* form, const A& a, const B& b) {
  return {Action::Form, intern_text(form), detail::operand_of(a), detail::operand_of(b)};
}

template <class A, class B>
concept has_enum = __is_enum(A) || __is_enum(B);

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and template names.
#define STAGECRAFT_OVERLOAD(op, action, computed, parameters, operands)                                    \
  template <parameters>                                                                                    \
  auto operator op                                                                                         \
      operands->code<detail::bare<decltype(detail::declval<const A&>() op detail::declval<const B&>())>> { \
    using R = detail::bare<decltype(detail::declval<const A&>() op detail::declval<const B&>())>;          \
    if constexpr (!detail::scalar<A> || !detail::scalar<B> || requires(A x, B y) {                         \
                    requires detail::has_enum<A, B>;                                                       \
                    operator op(x, y);                                                                     \
                  }) {                                                                                     \
      return detail::apply_overloaded<R>("$c0 " #op " $c1", a, b);                                         \
    } else {                                                                                               \
      return detail::compute<R, detail::computed<A, B>>(detail::Action::action, a, b);                     \
    }                                                                                                      \
  }
#define STAGECRAFT_LIST(...) __VA_ARGS__

#define STAGECRAFT_BINARY(op, action, computed)                                                                      \
  STAGECRAFT_OVERLOAD(op, action, computed, STAGECRAFT_LIST(class A, class B), (const code<A>& a, const code<B>& b)) \
  STAGECRAFT_OVERLOAD(op, action, computed, STAGECRAFT_LIST(class A, detail::scalar B), (const code<A>& a, B b))     \
  STAGECRAFT_OVERLOAD(op, action, computed, STAGECRAFT_LIST(detail::scalar A, class B), (A a, const code<B>& b))

// clang-format off
// The left side may be an rvalue, as a ref<T> that a function returns is.
#define STAGECRAFT_COMPOUND(op, action, computed)                                                   \
  STAGECRAFT_BINARY(op, action, computed)                                                           \
  template <detail::second_stage X, class B, class A = detail::plain<X>>                            \
    requires requires(A& x, const detail::plain<B>& y) { x op##= y; }                              \
  code<A>& operator op##=(X&& a, const B& b) {                                                      \
    if constexpr (!detail::scalar<A> || __is_enum(A)) {                                             \
      detail::emit_assignment("$&0 " #op "= $c1", detail::operand_of(a), detail::operand_of(b));    \
    } else {                                                                                        \
      detail::update<detail::computed<A, detail::plain<B>>>(detail::Action::action, a, b);          \
    }                                                                                               \
    return a;                                                                                       \
  }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

STAGECRAFT_COMPOUND(+, Add, arithmetic)
STAGECRAFT_COMPOUND(-, Subtract, arithmetic)
STAGECRAFT_COMPOUND(*, Multiply, arithmetic)
STAGECRAFT_COMPOUND(/, Divide, arithmetic)
STAGECRAFT_COMPOUND(%, Remainder, arithmetic)
STAGECRAFT_COMPOUND(&, And, bitwise)
STAGECRAFT_COMPOUND(|, Or, bitwise)
STAGECRAFT_COMPOUND(^, Xor, bitwise)
STAGECRAFT_COMPOUND(<<, ShiftLeft, shifted)
STAGECRAFT_COMPOUND(>>, ShiftRight, shifted)
STAGECRAFT_BINARY(==, Equal, equality)
STAGECRAFT_BINARY(!=, NotEqual, equality)
STAGECRAFT_BINARY(<, Less, comparison)
STAGECRAFT_BINARY(<=, LessEqual, comparison)
STAGECRAFT_BINARY(>, Greater, comparison)
STAGECRAFT_BINARY(>=, GreaterEqual, comparison)

#undef STAGECRAFT_COMPOUND
#undef STAGECRAFT_BINARY
#undef STAGECRAFT_LIST
#undef STAGECRAFT_OVERLOAD

template <detail::scalar T>
code<detail::promoted<T>> operator+(const code<T>& x) noexcept {
  return {detail::Action::Copy, 0, detail::operand_of(x)};
}
template <detail::scalar T>
code<detail::promoted<T>> operator-(const code<T>& x) noexcept {
  return {detail::Action::Negate, detail::type_of<detail::promoted<T>>(), detail::operand_of(x)};
}
template <detail::scalar T>
code<detail::promoted<T>> operator~(const code<T>& x) noexcept {
  return {detail::Action::Complement, detail::type_of<detail::promoted<T>>(), detail::operand_of(x)};
}
template <detail::scalar T>
code<bool> operator!(const code<T>& x) noexcept {
  return {detail::Action::Not, detail::type_of<bool>(), detail::operand_of(x)};
}

template <detail::second_stage X>
code<detail::plain<X>>& operator++(X&& x) {
  return x += 1;
}
template <detail::second_stage X>
code<detail::plain<X>>& operator--(X&& x) {
  return x -= 1;
}
template <detail::second_stage X>
code<detail::plain<X>> operator++(X&& x, int) {
  code<detail::plain<X>> before = x;
  x += 1;
  return before;
}
template <detail::second_stage X>
code<detail::plain<X>> operator--(X&& x, int) {
  code<detail::plain<X>> before = x;
  x -= 1;
  return before;
}

}  // namespace stage
