// code<T>, a variable of the second stage, and ref<T>, a reference to one or to second-stage memory.
#pragma once

#include <stagecraft/first_stage/lift.h>

namespace stage {

struct uninitialized_t {};
inline constexpr uninitialized_t uninitialized;

namespace detail {

/// The constructor leaves it to its caller to begin the cell's life.
struct unborn {};

template <class From, class To>
concept converts = __is_convertible(const From&, To);

/// A first-stage value that a T can be made from.
template <class U, class T>
concept lifts_to = !second_stage<U> && (__is_same(U, T) || ((scalar<U> || __is_array(U)) && converts<U, T>));

template <class T>
using promoted = decltype(+declval<T>());

/// The type that `a + b` is computed in. Arithmetic on a pointer needs none.
template <class A, class B>
struct arithmetic_type : identity<decltype(declval<promoted<A>>() + declval<promoted<B>>())> {};
template <class A, class B>
  requires(__is_pointer(A) || __is_pointer(B))
struct arithmetic_type<A, B> : identity<void> {};
template <class A, class B>
using arithmetic = typename arithmetic_type<A, B>::type;
template <class A, class B>
using bitwise = conditional<__is_same(A, bool) && __is_same(B, bool), bool, arithmetic<A, B>>;
template <class A, class>
using shifted = promoted<A>;

inline void emit_assignment(const char* form, Operand to, Operand from) noexcept {
  emit(Action::Form, intern_text(form), {}, to, from);
}

}  // namespace detail

template <class T>
class ref;

/// Holds no value: its address names the variable, and whatever is done to it is appended to the trace.
template <class T>
class code : public detail::cell {
  using Action = detail::Action;
  using Operand = detail::Operand;

 public:
  using second_stage_type = T;

  code() noexcept { detail::emit(Action::Zero, is_zeroed(), begin()); }
  code(uninitialized_t) noexcept { detail::emit(Action::Declare, 0, begin()); }
  code(const code& other) noexcept : cell() { detail::emit(Action::Copy, 0, begin(), other.self()); }
  code(code&& other) noexcept { detail::emit(Action::Move, 0, begin(), other.self()); }

  /// A reference that is about to end says nothing of what it designates, so that is copied.
  template <class U>
    requires(__is_same(__remove_cv(U), T))
  code(ref<U>&& other) noexcept : code(static_cast<const code&>(other)) {}
  template <detail::lifts_to<T> U>
  code(const U& value) {
    const Operand from = detail::operand_as<T>(value);
    detail::emit(Action::Copy, 0, begin(), from);
  }

  template <class U>
    requires(!__is_same(U, T) && (detail::converts<U, T> || (detail::scalar<U> && detail::scalar<T>)))
  explicit(!detail::converts<U, T>) code(const code<U>& other) noexcept {
    detail::emit(Action::Copy, 0, begin(), detail::operand_of(other));
  }

  /// The result of an operation. A function that returns one of these is sure not to move it.
  code(Action action, detail::Word index, Operand a = {}, Operand b = {}) noexcept {
    detail::emit(action, index, begin(), a, b);
  }
  /// Fills in operands[0].
  code(Action action, detail::Word index, Operand* operands, detail::Size count) noexcept {
    operands[0] = begin();
    detail::emit(action, index, operands, count);
  }
  explicit code(detail::unborn) noexcept {}

  ~code() {
    if constexpr (!detail::scalar<T> && !__is_function(T)) end_object(detail::type_of<T>());
  }

  code& operator=(const code& other) noexcept { return update(Action::Copy, 0, other.self()); }
  code& operator=(code&& other) noexcept { return update(Action::Move, 0, other.self()); }
  template <class U>
    requires(__is_same(__remove_cv(U), T))
  code& operator=(ref<U>&& other) noexcept {
    return update(Action::Copy, 0, other.self());
  }
  template <detail::lifts_to<T> U>
  code& operator=(const U& value) {
    return update(Action::Copy, 0, detail::operand_as<T>(value));
  }
  template <detail::converts<T> U>
    requires(!__is_same(U, T))
  code& operator=(const code<U>& other) noexcept {
    return update(Action::Copy, 0, detail::operand_of(other));
  }

  /// Returns twice. It is implicit for code<bool> alone, which libraries need.
  explicit(!__is_same(T, bool)) operator bool() const noexcept
    requires detail::scalar<T>
  {
    detail::emit(Action::Branch, 0, {}, self());
    return engine::branch();
  }

 private:
  Operand begin() noexcept { return begin_variable(detail::type_of<T>()); }
  Operand self() const noexcept { return operand(detail::type_of<T>()); }
  code& update(Action action, detail::Word index, Operand from) noexcept {
    detail::emit(action, index, self(), from);
    return *this;
  }
  /// Whether `T()` is all zeros, with no constructor to run.
  static constexpr bool is_zeroed() { return __is_trivially_constructible(T); }
};

/// Copying it gives another reference to the same object, and assigning to it writes that object.
template <class T>
class ref : public code<__remove_cv(T)> {
  using base = code<__remove_cv(T)>;

 public:
  ref(const base& target) noexcept : base(detail::unborn()) {
    if constexpr (__is_volatile(T)) {
      // The accesses are volatile even if the object is not, and only a pointer's type can say that.
      const code<T*> pointer(detail::Action::Copy, 0, detail::by_address(detail::operand_of(target)));
      detail::emit(detail::Action::Copy, 0, this->begin_place(detail::type_of<T>()), detail::operand_of(pointer));
    } else {
      this->begin_reference(target, detail::type_of<__remove_cv(T)>());
    }
  }
  ref(const ref& other) noexcept : ref(static_cast<const base&>(other)) {}
  /// Fills in operands[0], and designates what the outcome of the operation points to.
  ref(detail::Action action, detail::Word index, detail::Operand* operands, detail::Size count) noexcept
      : base(detail::unborn()) {
    operands[0] = this->begin_place(detail::type_of<T>());
    detail::emit(action, index, operands, count);
  }

  ref& operator=(const ref& other) noexcept {
    base::operator=(other);
    return *this;
  }
  using base::operator=;
};

template <class T>
void name(const code<T>& variable, const char* text) noexcept {
  detail::emit(detail::Action::Name, detail::intern_text(text), {}, detail::operand_of(variable));
}

/// The variable is volatile in the second stage. Its cell is not, since the first stage may optimize its own work.
template <class T>
void keep_volatile(const code<T>& variable) noexcept {
  detail::emit(detail::Action::Volatile, 0, {}, detail::operand_of(variable));
}

/// The variable's address is a multiple of `bytes`, a power of two.
template <class T>
void align(const code<T>& variable, unsigned bytes) noexcept {
  detail::emit(detail::Action::Align, __builtin_ctz(bytes), {}, detail::operand_of(variable));
}

/// Initializes a variable that has this name in the source. With a deduced result type, Clang would move the variable.
template <class T = void, class X,
          class U = detail::conditional<!__is_same(T, void), T,
                                        detail::conditional<__is_array(X), __decay(const X), detail::plain<X>>>>
code<U> named(const char* text, const X& value) {
  code<U> variable(value);
  stage::name(variable, text);
  return variable;
}

template <class T>
code<T> load(const code<T>& x) noexcept {
  return x;
}
template <detail::scalar T>
T load(T x) noexcept {
  return x;
}

template <class T, class X>
code<T> cast(const X& x) {
  return {detail::Action::Copy, 0, detail::operand_as<T>(x)};
}

/// What a reference designates, for a template that must not deduce the reference's own type.
template <class T>
code<T>& target(const code<T>& reference) noexcept {
  return const_cast<code<T>&>(reference);
}

template <class T>
T& lvalue(T&& x) noexcept {
  return static_cast<T&>(x);
}

/// Takes a value of either stage. An rvalue is moved, so that the result does not dangle.
template <class T, class X>
decltype(auto) second(X&& x) {
  if constexpr (!detail::second_stage<X> || !__is_same(detail::plain<X>, T)) {
    if constexpr (__is_class(detail::bare<X>) && !detail::second_stage<X> && !__is_same(detail::bare<X>, T)) {
      // A proxy, such as an element of a vector<bool> or an inner product of Eigen's.
      if constexpr (requires { x.operator code<T>(); } || !__is_convertible(X, T)) {
        return [&]() -> code<T> { return static_cast<X&&>(x); }();
      } else {
        return code<T>(static_cast<T>(x));
      }
    } else {
      return code<T>(x);
    }
  } else if constexpr (__is_lvalue_reference(X)) {
    return x;
  } else if constexpr (detail::scalar<T>) {
    return detail::bare<X>(static_cast<X&&>(x));
  } else {
    return static_cast<X&&>(x);
  }
}

/// The same for a glvalue, which a reference may be bound to: it is never copied.
template <class T, class X>
decltype(auto) second_place(X&& x) {
  if constexpr (detail::second_stage<X> && __is_same(detail::plain<X>, T)) {
    return static_cast<X&&>(x);
  } else {
    return stage::second<T>(static_cast<X&&>(x));
  }
}

/// Takes a value that has to be of the first stage.
template <class X>
decltype(auto) first(X&& x) {
  if constexpr (!detail::second_stage<X>) {
    return static_cast<X>(static_cast<X&&>(x));
  } else {
    static_assert(__is_same(detail::plain<X>, bool),
                  "stagecraft: this value is known only in the second stage, but the first stage needs it; declare "
                  "the variable that takes it dyn");
    return static_cast<bool>(x);
  }
}

}  // namespace stage
