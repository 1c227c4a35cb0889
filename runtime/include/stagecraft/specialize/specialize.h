// `stage::specialize`. This is its plain meaning; a staged file brings in the rest through host.h.
#pragma once

#include <stagecraft/specialize/write.h>

#include <type_traits>

namespace stage {
namespace specializing {

using values::Size;
using Mask = unsigned long long;  ///< A set of parameters.
using AnyFunction = void (*)();

/// The making of one second stage. Another thread may set either member, once.
class Progress {
 public:
  AnyFunction function() const { return __atomic_load_n(&function_, __ATOMIC_ACQUIRE); }
  const char* failure() const { return __atomic_load_n(&failure_, __ATOMIC_ACQUIRE); }
  /// Returns when one of those two is not null.
  virtual void finish() = 0;

 protected:
  ~Progress() = default;

  AnyFunction function_ = nullptr;
  const char* failure_ = nullptr;
};

/// The values for some parameters. `write(values, out)` writes a list of them.
struct Request {
  Mask parameters;
  const void* values;
  void (*write)(const void* values, values::Writer<values::Sink>& out);
};

/// How a staged file specializes one of its open entries.
class Stager {
 public:
  virtual AnyFunction load(const Request& request) const = 0;
  /// Returns at once. The result lasts until the program ends.
  virtual Progress* start(const Request& request) const = 0;

 protected:
  ~Stager() = default;
};

/// Null in the plain build.
template <auto entry>
inline const Stager* stager_of = nullptr;

template <Size index, class First, class... Rest>
constexpr auto&& nth(First&& first, Rest&&... rest) {
  if constexpr (index == 0)
    return static_cast<First&&>(first);
  else
    return specializing::nth<index - 1>(static_cast<Rest&&>(rest)...);
}

template <Size index, class... T>
using Nth = typename std::remove_reference_t<decltype(specializing::nth<index>(std::type_identity<T>()...))>::type;

template <Size... index>
struct Positions {};

template <Mask mask, Size below, Size... found>
constexpr auto positions_in() {
  if constexpr (below == 0)
    return Positions<found...>();
  else if constexpr ((mask >> (below - 1)) % 2 == 1)
    return positions_in<mask, below - 1, below - 1, found...>();
  else
    return positions_in<mask, below - 1, found...>();
}

constexpr int no_fit = -1000;

/// `static_<T>` is T, so the plain build can tell the `static_` parameters only by how well the values fit them.
template <class Value, class Parameter>
constexpr int fit() {
  using Plain = std::remove_cvref_t<Parameter>;
  if constexpr (!std::is_convertible_v<const Value&, Parameter>) return no_fit;
  if constexpr (std::is_same_v<Value, Plain>) return 3;
  if constexpr (std::is_integral_v<Value> && std::is_integral_v<Plain>) return 2;
  return std::is_floating_point_v<Value> && std::is_floating_point_v<Plain> ? 2 : 1;
}

struct Choice {
  int fit = 0;
  Mask parameters = 0;
};

/// Gives the values, in their order, to the parameters that they fit best. In a tie the first parameters win.
template <class... Parameter>
struct Matcher {
  template <class... Value>
  static constexpr Choice choose(Size from) {
    if constexpr (sizeof...(Value) == 0)
      return {};
    else
      return choose_first<Value...>(from);
  }

  template <class First, class... Rest>
  static constexpr Choice choose_first(Size from) {
    const int fits[] = {fit<First, Parameter>()..., no_fit};
    Choice best{no_fit};
    for (Size at = from; at < sizeof...(Parameter); ++at) {
      if (fits[at] == no_fit) continue;
      const Choice rest = choose<Rest...>(at + 1);
      if (fits[at] + rest.fit > best.fit) best = {fits[at] + rest.fit, rest.parameters | Mask{1} << at};
    }
    return best;
  }
};

/// Where the argument of a parameter stands in the list of the values and then the other arguments.
constexpr Size argument_for(Size parameter, Mask bound) {
  const auto count = [](Mask mask) { return static_cast<Size>(__builtin_popcountll(mask)); };
  const Mask before = (Mask{1} << parameter) - 1;
  return (bound >> parameter) % 2 == 1 ? count(bound & before) : count(bound) + count(~bound & before);
}

/// What `specialize_async` returns. It is called as the result of `specialize` is.
template <class Call>
class Eventual : public Call {
 public:
  Eventual(Call call, Progress* progress) : Call(static_cast<Call&&>(call)), progress_(progress) {}

  /// Whether the work is over, well or badly.
  bool is_done() const { return progress_ == nullptr || progress_->function() != nullptr || failure() != nullptr; }
  void wait() const {
    if (progress_ != nullptr) progress_->finish();
  }
  /// Null, or the diagnostics of why calls keep to the general body.
  const char* failure() const { return progress_ != nullptr ? progress_->failure() : nullptr; }

 private:
  Progress* progress_;
};

template <auto entry, bool waits, Mask mask, class Result, class... Parameter>
struct Binder {
  template <Size... bound, class All, class Others, class... Value>
  static auto bind(All all, Positions<bound...> /*bound*/, Others others, const Value&... statics) {
    const auto write_all = [&](values::Writer<values::Sink>& out) {
      values::write_parts(out, values::Kind::list,
                          static_cast<const std::remove_cvref_t<Nth<bound, Parameter...>>&>(statics)...);
    };
    const Request request{mask, &write_all, [](const void* writer, values::Writer<values::Sink>& out) {
                            (*static_cast<decltype(write_all)*>(writer))(out);
                          }};
    const Stager* const stager = stager_of<entry>;
    if constexpr (waits) {
      const AnyFunction staged = stager != nullptr ? stager->load(request) : nullptr;
      return callable(all, others, [staged] { return staged; }, statics...);
    } else {
      Progress* const progress = stager != nullptr ? stager->start(request) : nullptr;
      const auto find = [progress] { return progress != nullptr ? progress->function() : nullptr; };
      return Eventual(callable(all, others, find, statics...), progress);
    }
  }

  /// Runs the general body for as long as `find` gives null.
  template <Size... all, Size... other, class Find, class... Value>
  static auto callable(Positions<all...> /*all*/, Positions<other...> /*other*/, Find find, const Value&... statics) {
    return [find, statics...](Nth<other, Parameter...>... rest) -> Result {
      using Staged = Result (*)(Nth<other, Parameter...>...);
      if (const AnyFunction staged = find())
        return reinterpret_cast<Staged>(staged)(static_cast<decltype(rest)&&>(rest)...);
      return call<all...>(statics..., static_cast<decltype(rest)&&>(rest)...);
    };
  }

  template <Size... all, class... Argument>
  static Result call(Argument&&... arguments) {
    return entry(specializing::nth<argument_for(all, mask)>(static_cast<Argument&&>(arguments)...)...);
  }
};

template <auto entry, bool waits, class Result, class... Parameter, class... Value>
auto specialize(Result (* /*signature*/)(Parameter...), const Value&... statics) {
  constexpr Size count = sizeof...(Parameter);
  constexpr Choice choice = Matcher<Parameter...>::template choose<Value...>(0);
  static_assert(choice.fit >= 0, "stagecraft: these values do not fit the parameters of the entry");
  return Binder<entry, waits, choice.parameters, Result, Parameter...>::bind(
      positions_in<~Mask(), count>(), positions_in<choice.parameters, count>(),
      positions_in<~choice.parameters, count>(), statics...);
}

}  // namespace specializing

/// Stages the open entry for these values of its `static_` parameters, compiles and loads the result, and returns a
/// callable that takes the other parameters. Throws std::runtime_error with the diagnostics if that fails.
/// In the plain build it binds the values.
template <auto entry, class... Value>
auto specialize(Value... statics) {  // NOLINT(performance-unnecessary-value-param): arrays must decay.
  return specializing::specialize<entry, true>(entry, statics...);
}

/// Returns at once, with a callable that runs the general body until another thread has loaded the special one.
template <auto entry, class... Value>
auto specialize_async(Value... statics) {  // NOLINT(performance-unnecessary-value-param): arrays must decay.
  return specializing::specialize<entry, false>(entry, statics...);
}

}  // namespace stage
