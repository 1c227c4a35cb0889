// A `try` of the second stage:
//
//   if (stage::attempt()) {
//     try {
//       const stage::region region;
//       const stage::rehearsed rehearsed;
//       stage::may_throw();
//       ...
//     } catch (stage::rehearsal) {
//       goto handlers;
//     }
//   } else {
//   handlers:
//     stage::engine::reach_handlers();
//     if (stage::catches<const X>()) {
//       const stage::region region;
//       stage::ref<const X> error = stage::caught<const X>();
//       ...
//     } else {
//       stage::may_throw();
//       stage::unreachable();
//     }
//   }
//
// Each handler is traced from the state in which the `try` began, so the body must change no first-stage state that a
// handler, or what follows one, can read. Each second-stage call in the body checks that, by a rehearsal.
#pragma once

#include <stagecraft/first_stage/control.h>

namespace stage {
namespace detail {

/// The exception that the handler begun last has caught. No real cell has this address.
template <class T>
Operand exception_cell(Kind kind) noexcept {
  return {kind, 0, type_of<T>(), 0, 0};
}

}  // namespace detail

/// Returns twice: true for the body.
[[gnu::always_inline]] inline bool attempt() noexcept {
  detail::emit(detail::Action::Try);
  return engine::branch();
}

/// Returns twice: true for the handler `catch (T&)`.
template <class T>
[[gnu::always_inline]] inline bool catches() noexcept {
  detail::emit(detail::Action::Catch, 0, detail::exception_cell<T>(detail::Kind::NewPlace));
  return engine::branch();
}

/// Likewise for `catch (...)`.
[[gnu::always_inline]] inline bool catches_all() noexcept {
  detail::emit(detail::Action::Catch);
  return engine::branch();
}

/// Must come before any `try` within the handler.
template <class T>
ref<T> caught() noexcept {
  detail::Operand operands[] = {{}, detail::by_address(detail::exception_cell<T>(detail::Kind::Place))};
  return ref<T>(detail::Action::Copy, 0, operands, 2);
}

/// The first local of a body or a handler: marks each way out of it.
class region {
 public:
  region() = default;
  region(const region&) = delete;
  region& operator=(const region&) = delete;
  ~region() { detail::emit(detail::Action::Leave); }
};

/// Lives in a body.
class rehearsed {
 public:
  rehearsed() noexcept { engine::enter_try(); }
  rehearsed(const rehearsed&) = delete;
  rehearsed& operator=(const rehearsed&) = delete;
  ~rehearsed() { engine::leave_try(); }
};

}  // namespace stage
