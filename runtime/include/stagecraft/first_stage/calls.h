// Calls that remain in the second stage, and the functions that it consists of.
#pragma once

#include <stagecraft/first_stage/control.h>
#include <stagecraft/first_stage/places.h>

namespace stage {
namespace detail {

/// The text of a form that gives an lvalue, with the temporary that holds the place.
template <class T>
struct place_form {
  place_form(const char* text) noexcept : text(text) {}
  const char* text;
  holder<T> place;
};

template <class X>
inline constexpr bool is_ref = false;
template <class T>
inline constexpr bool is_ref<ref<T>> = true;

/// What a printed parameter or result of type X designates, with its qualifiers.
template <class X>
struct referent : identity<conditional<__is_const(__remove_reference_t(X)), const plain<X>, plain<X>>> {};
template <class T>
struct referent<ref<T>> : identity<T> {};

/// Whether the second-stage function takes a pointer to the object. The caller makes the copy of a class.
template <class P>
inline constexpr bool is_passed_by_address =
    __is_reference(P) || is_ref<bare<P>> || !__is_trivially_copyable(conditional<__is_reference(P), int, plain<P>>);

/// The bytes that a function is requested with: its interned name, then its first-stage arguments.
template <class... P>
struct request {
  template <class X>
  static constexpr Size size_of = second_stage<X> ? 0 : sizeof(X);
  static constexpr Size sizes[sizeof...(P) + 1] = {size_of<bare<P>>..., 0};

  static constexpr Size offset(Size parameter) {
    Size total = sizeof(Word);
    for (Size i = 0; i < parameter; ++i) total += sizes[i];
    return total;
  }
  /// Among the parameters of the second-stage function.
  static constexpr Word position(Size parameter) {
    Word count = 0;
    for (Size i = 0; i < parameter; ++i) count += sizes[i] == 0 ? 1 : 0;
    return count;
  }
};

template <class P>
auto receive(const void* statics, Size offset, Word position) noexcept {
  if constexpr (!second_stage<P>) {
    struct {
      unsigned char bytes[sizeof(P)];
    } copy;
    __builtin_memcpy(&copy, static_cast<const char*>(statics) + offset, sizeof copy);
    return __builtin_bit_cast(bare<P>, copy);
  } else if constexpr (is_passed_by_address<P>) {
    Operand result[1];
    return ref<typename referent<P>::type>(Action::Parameter, position, result, 1);
  } else {
    return bare<P>(Action::Parameter, position);
  }
}

template <class P, class X>
[[gnu::always_inline]] inline decltype(auto) pass(X& received) noexcept {
  if constexpr (__is_lvalue_reference(P)) {
    return (received);
  } else {
    return static_cast<X&&>(received);
  }
}

template <auto function, bool is_entry, class R, class... P, Size... i>
void trace_function(const void* statics, R (*)(P...), indices<Size, i...>) {
  using Request = request<P...>;
  if constexpr (!is_entry) {
    Word name = 0;
    __builtin_memcpy(&name, statics, sizeof name);
    emit(Action::Signature, name, {Kind::None, is_ref<R>, type_of<typename referent<R>::type>(), 0, 0});
  }
  [](auto&&... received) {
    if constexpr (__is_same(R, void)) {
      function(detail::pass<P>(received)...);
      emit(Action::Return);
      engine::end_path();
    } else {
      const R& result = function(detail::pass<P>(received)...);
      emit(Action::Return, 0, {}, detail::operand_of(result));
      engine::end_path();
    }
  }(detail::receive<P>(statics, Request::offset(i), Request::position(i))...);
}

template <class R, class... P>
indices_below<sizeof...(P)> parameter_indices(R (*)(P...));

template <auto function, bool is_entry>
void body_of(const void* statics) {
  detail::trace_function<function, is_entry>(statics, function, decltype(detail::parameter_indices(function))());
}

extern "C" const char __executable_start[], _end[];

/// A second-stage function is traced after the caller's locals and heap objects have gone.
inline void require_lasting(const void* pointer) noexcept {
  if (pointer != nullptr && (pointer < __executable_start || pointer > _end))
    engine::fail(
        "a static_ argument of a recursive or noinline function points into a local or heap object; point to a literal "
        "or a constant global, or pass the object by reference with an index");
}

/// Collects the arguments of a second-stage function.
template <Size capacity, Size static_bytes>
struct arguments {
  template <class P>
  void add(const bare<P>& argument) noexcept {
    if constexpr (second_stage<P>) {
      operands[count] = detail::operand_of(argument);
      operands[count++].by_address = is_passed_by_address<P>;
    } else {
      static_assert(__is_trivially_copyable(bare<P>),
                    "stagecraft: a function that stays a call in the second stage takes only numbers, enums and plain "
                    "structs as static_ arguments");
      if constexpr (__is_pointer(bare<P>)) {
        require_lasting(reinterpret_cast<const void*>(argument));
      } else if constexpr (requires { argument.remove_prefix(0); }) {
        require_lasting(argument.data());
      }
      __builtin_memcpy(statics + size, &argument, sizeof argument);
      size += sizeof argument;
    }
  }

  Operand operands[capacity + 1] = {};
  Size count = 1;
  unsigned char statics[static_bytes] = {};
  Size size = 0;
};

template <auto function, class Signature>
struct outlined;

template <auto function, class R, class... P>
struct outlined<function, R (*)(P...)> {
  static R call(const char* name, P... argument) {
    arguments<sizeof...(P), request<P...>::offset(sizeof...(P))> all;
    all.template add<Word>(intern_text(name));
    (all.template add<P>(argument), ...);
    may_throw();
    const Word number = engine::request_function(&body_of<function, false>, all.statics, all.size);
    if constexpr (__is_same(R, void)) {
      emit(Action::CallFunction, number, all.operands, all.count);
    } else {
      return R(Action::CallFunction, number, all.operands, all.count);
    }
  }
};
template <auto function, class R, class... P>
struct outlined<function, R (*)(P...) noexcept> : outlined<function, R (*)(P...)> {};

}  // namespace detail

/// One operation that the passes do not look into: the expression `text`, with `$0`, `$&0` or `$c0` for each hole.
template <class R, class... Hole>
  requires(!__is_reference(R))
auto call(const char* text, const Hole&... holes) {
  may_throw();
  detail::Operand operands[] = {{}, detail::operand_of(holes)...};
  if constexpr (__is_same(R, void)) {
    detail::emit(detail::Action::Form, detail::intern_text(text), operands, 1 + sizeof...(Hole));
  } else {
    return code<__remove_cv(R)>(detail::Action::Form, detail::intern_text(text), operands, 1 + sizeof...(Hole));
  }
}

template <class R, class... Hole>
  requires(__is_reference(R))
code<detail::bare<R>>& call(detail::place_form<__remove_reference_t(R)>&& form, const Hole&... holes) {
  may_throw();
  detail::Operand operands[] = {form.place.begin_place(detail::type_of<__remove_reference_t(R)>()),
                                detail::operand_of(holes)...};
  detail::emit(detail::Action::Form, detail::intern_text(form.text), operands, 1 + sizeof...(Hole));
  return form.place;
}

/// A call that does not return.
template <class... Hole>
[[noreturn]] void raise(const char* text, const Hole&... holes) {
  stage::call<void>(text, holes...);
  unreachable();
}

/// Calls the second-stage function that `function` gives for the first-stage arguments among these.
template <auto function>
inline constexpr auto& outline = detail::outlined<function, decltype(function)>::call;

template <auto function>
void entry() {
  engine::request_function(&detail::body_of<function, true>, "", 0);
}

}  // namespace stage
