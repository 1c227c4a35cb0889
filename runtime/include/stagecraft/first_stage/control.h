// Second-stage control flow, and the marks that loops leave in the trace.
#pragma once

#include <stagecraft/first_stage/operators.h>

#include <initializer_list>

namespace stage {

/// Returns twice.
template <class T>
[[gnu::always_inline]] inline bool branch(const code<T>& condition) noexcept {
  return static_cast<bool>(condition);
}
[[gnu::always_inline]] inline bool branch(bool condition) noexcept { return condition; }

[[noreturn]] inline void unreachable() noexcept {
  detail::emit(detail::Action::Unreachable);
  engine::end_path();
}

/// Unwinds the first stage as an exception of the second would. See exceptions.h.
struct rehearsal {};

inline void may_throw() {
#ifdef STAGECRAFT_HAS_TRY
  if (engine::rehearse()) throw rehearsal();
#endif
}

/// For a switch: returns each of the cases, and then a value that is none of them.
template <class T>
T choose(const code<T>& value, std::initializer_list<detail::undeduced<T>> cases) noexcept {
  using Integer = typename detail::ordered_type<T>::type;
  if constexpr (__is_same(Integer, bool)) {
    return static_cast<T>(stage::branch(value));
  } else {
    for (const T& label : cases)
      if (detail::compute<bool, detail::equality<T, T>>(detail::Action::Equal, value, label)) return label;
    for (detail::Size candidate = 0; candidate <= cases.size(); ++candidate) {
      const T other = static_cast<T>(static_cast<Integer>(candidate));
      bool is_listed = false;
      for (const T& label : cases) is_listed |= static_cast<Integer>(label) == static_cast<Integer>(other);
      if (!is_listed) return other;
    }
    unreachable();
  }
}

template <class T>
struct case_range {
  T first, last;
};

/// The same where some cases are ranges: returns the first value of each.
template <class T>
T choose_range(const code<T>& value, std::initializer_list<case_range<detail::undeduced<T>>> cases) noexcept {
  for (const auto& [first, last] : cases)
    if (first == last ? stage::branch(value == first) : stage::branch(value >= first) && stage::branch(value <= last))
      return first;
  // Unless the cases leave no gap, one begins right after some range.
  for (const case_range<T>& before : cases) {
    const T other = static_cast<T>(static_cast<unsigned long long>(before.last) + 1);
    bool is_listed = false;
    for (const auto& [first, last] : cases) is_listed |= first <= other && other <= last;
    if (!is_listed) return other;
  }
  unreachable();
}

template <detail::second_stage X, class Lo, class Hi>
auto split(X x, Lo lo, Hi hi) {
  static_assert(!detail::second_stage<Lo> && !detail::second_stage<Hi>,
                "stagecraft: the bounds of stage::split must be known in the first stage");
  using T = detail::plain<X>;
  using Integer = typename detail::ordered_type<T>::type;
  for (auto value = +static_cast<Integer>(lo); value < static_cast<Integer>(hi); ++value)
    if (x == static_cast<T>(value)) return static_cast<T>(value);
  detail::emit(detail::Action::Abort);
  engine::end_path();
}

template <class T>
void assume(const code<T>& fact) noexcept {
  detail::emit(detail::Action::Assume, 0, {}, detail::operand_of(fact));
}

namespace detail {
inline unsigned way_out = 0;
}

/// Paths that pass different numbers here do not meet again. So each `return` makes its result in place.
inline void keep_apart(unsigned number) noexcept { detail::way_out = number; }

/// The next second-stage loop is to carry `#pragma text`.
inline void keep_loop(const char* text) noexcept { detail::emit(detail::Action::Pragma, detail::intern_text(text)); }

/// Lives around an unrolled loop that is to be rolled back.
class rolled {
 public:
  rolled() noexcept { detail::emit(detail::Action::RollBegin); }
  rolled(const rolled&) = delete;
  rolled& operator=(const rolled&) = delete;
  ~rolled() { detail::emit(detail::Action::RollEnd); }
  static void trip() noexcept { detail::emit(detail::Action::RollTrip); }
};

/// Lives around an unrolled loop whose trips are to run side by side.
class in_lanes {
 public:
  in_lanes() noexcept { mark("lanes begin"); }
  in_lanes(const in_lanes&) = delete;
  in_lanes& operator=(const in_lanes&) = delete;
  ~in_lanes() { mark("lanes end"); }
  static void trip() noexcept { mark("lanes trip"); }

 private:
  static void mark(const char* text) noexcept { detail::emit(detail::Action::Form, detail::intern_text(text), {}); }
};

/// Lives around a loop or call that is to stay one if it proves to generate much.
class budget {
 public:
  explicit budget(engine::Word number) noexcept : is_open_(engine::enter_budget(number)) {}
  budget(const budget&) = delete;
  budget& operator=(const budget&) = delete;
  ~budget() {
    if (is_open_) engine::leave_budget();
  }

 private:
  bool is_open_;
};

/// Lives around an unrolled loop that may stay a loop if it proves too long.
class unrolled {
 public:
  explicit unrolled(engine::Word loop) noexcept { engine::enter_loop(loop); }
  unrolled(const unrolled&) = delete;
  unrolled& operator=(const unrolled&) = delete;
  ~unrolled() { engine::leave_loop(); }
  static void trip() noexcept { engine::begin_trip(); }
};

}  // namespace stage
