// Lifts the standard library's strings, tuples and containers, and converts them between stages. They are known by
// their members, so that a program pays only for the headers that it includes itself.
#pragma once

#include <stagecraft/first_stage.h>

#include <type_traits>
#include <utility>

template <class A, class B>
struct std::common_type<stage::code<A>, stage::code<B>> {
  using type = stage::code<std::common_type_t<A, B>>;
};
template <class A, stage::detail::scalar B>
struct std::common_type<stage::code<A>, B> : std::common_type<stage::code<A>, stage::code<B>> {};
template <stage::detail::scalar A, class B>
struct std::common_type<A, stage::code<B>> : std::common_type<stage::code<A>, stage::code<B>> {};

namespace stage::detail {

template <class T>
concept library_class = __is_class(T) && !has_fields<T> && !second_stage<T> && !requires { typename T::Scalar; };
template <class T>
concept tuple_like = library_class<T> && requires { std::tuple_size<T>::value; };
template <class T>
concept array_like = tuple_like<T> && requires(T& x) { x.data(); };
template <class T>
concept optional_like = library_class<T> && requires(T& x) { x.has_value(), x.reset(), *x; };
template <class T>
concept string_like =
    library_class<T> && __is_same(typename T::traits_type::char_type, char) && requires(T& x) { x.data(); };
template <class T>
concept container_like = library_class<T> && !tuple_like<T> && !string_like<T> && requires(T& x) {
  typename T::allocator_type;
  x.begin();
};
template <class T>
concept bitset_like = library_class<T> && requires(T& x) { x.to_ullong(); };

template <Size i, class T>
decltype(auto) tuple_part(T& tuple) {
  using std::get;
  return get<i>(tuple);
}

template <string_like T>
struct contents<T> {
  static Operand describe(const T& text) {
    if (text.data() == nullptr) return describe_parts(type_of<T>());
#ifdef STAGECRAFT_OPENS_VIEWS
    if constexpr (!requires { text.capacity(); }) {
      const void* object = nullptr;
      Size size = 0;
      const bool is_part = engine::find_object(text.data(), &object, &size) && size > text.size() &&
                           (size != text.size() + 1 || object != text.data() || text.data()[text.size()] != '\0');
      if (is_part) return detail::describe_parts(type_of<T>(), text.data(), text.size());
    }
#endif
    return text_operand(type_of<T>(), text.empty() ? "" : text.data(), text.size());
  }
};

template <tuple_like T>
struct contents<T> {
  static Operand describe(const T& tuple) {
    constexpr Size size = std::tuple_size_v<T>;
    if constexpr (array_like<T> && size != 0) {
      // With the braces of the array inside it, which cannot be left out around nested lists.
      const Operand inner = describe_array(type_of<typename T::value_type[size]>(), tuple.data(), size);
      return list_operand(type_of<T>(), &inner, 1);
    } else {
      return [&]<Size... i>(indices<Size, i...>) {
        return detail::describe_parts(type_of<T>(), detail::tuple_part<i>(tuple)...);
      }(indices_below<size>());
    }
  }
};

template <optional_like T>
struct contents<T> {
  static Operand describe(const T& optional) {
    return optional.has_value() ? detail::describe_parts(type_of<T>(), *optional) : describe_parts(type_of<T>());
  }
};

template <container_like T>
struct contents<T> {
  static Operand describe(const T& container) {
    if constexpr (requires { container.data(); }) {
      return describe_array(type_of<T>(), container.data(), container.size());
    } else {
      Size count = 0;
      for (auto at = container.begin(); at != container.end(); ++at) ++count;
      return describe_each(type_of<T>(), container.begin(), count);
    }
  }
};

template <bitset_like T>
struct contents<T> {
  static Operand describe(const T& bits) {
    static_assert(T().size() <= 64, "stagecraft: a first-stage bitset of over 64 bits cannot reach the second stage");
    return describe_parts(type_of<T>(), bits.to_ullong());
  }
};

/// Part `i` of an array, pair or tuple in any of its forms.
template <Size i, class X>
  requires(!second_stage<X>)
decltype(auto) part_of(X& tuple) {
  return detail::tuple_part<i>(tuple);
}
template <Size i, second_stage X, class Part = __remove_reference_t(std::tuple_element_t<i, plain<X>>)>
auto& part_of(X& tuple, holder<conditional<__is_const(X), const Part, Part>>&& place = {}) {
  char form[32] = {};
  __builtin_snprintf(form, sizeof form, "std::get<%zu>($%c0)", i, __is_const(X) ? 'c' : '&');
  return place.point(Action::Accessor, intern_text(form), detail::operand_of(tuple));
}

/// The first element of a contiguous container in any of its forms.
template <class X>
auto data_of(X& container) {
  if constexpr (second_stage<X>) {
    using E = typename plain<X>::value_type;
    return detail::read<conditional<__is_const(X), const E*, E*>>(__is_const(X) ? "$c0.data()" : "$&0.data()",
                                                                  container);
  } else {
    return container.data();
  }
}

template <tuple_like T>
struct crossing<T> {
  template <class To, class From>
  static void assign(To& to, const From& from) {
    constexpr Size size = std::tuple_size_v<T>;
    if constexpr (array_like<T>) {
      const auto target = detail::data_of(to);
      const auto source = detail::data_of(from);
      for (int i = 0; i < static_cast<int>(size); ++i) stage::assign(element_of(target, i), element_of(source, i));
    } else {
      [&]<Size... i>(indices<Size, i...>) {
        (stage::assign(detail::part_of<i>(to), detail::part_of<i>(from)), ...);
      }(indices_below<size>());
    }
  }

  /// The parts of a pair may be const, or have no default.
  template <class To, class From>
    requires(!second_stage<To> && !array_like<T>)
  static To make(const From& from) {
    return [&]<Size... i>(indices<Size, i...>) {
      return To{stage::convert<bare<std::tuple_element_t<i, T>>>(detail::part_of<i>(from))...};
    }(indices_below<std::tuple_size_v<T>>());
  }
};

template <optional_like T>
struct crossing<T> {
  template <class To, class From>
  static void assign(To& to, const From& from) {
    if constexpr (second_stage<From>) {
      if (detail::read<bool>("$c0.has_value()", from))
        return set(to, detail::access<const typename plain<From>::value_type>("*$c0", from));
    } else {
      if (from.has_value()) return set(to, *from);
    }
    if constexpr (second_stage<To>) {
      stage::call<void>("$&0.reset()", to);
    } else {
      to.reset();
    }
  }

  template <class To, class Value>
  static void set(To& to, const Value& value) {
    if constexpr (second_stage<To>) {
      stage::call<void>("$&0.emplace($1)", to, stage::convert<code<typename T::value_type>>(value));
    } else {
      to.emplace(stage::convert<typename T::value_type>(value));
    }
  }
};

template <container_like T>
struct crossing<T> {
  template <class To, class From>
  static void assign(To& to, const From& from) {
    using Element = typename T::value_type;
    if constexpr (second_stage<From>) {
      engine::fail(
          "the size of this container is known only in the second stage, so it cannot be copied into dyn cells; leave "
          "the copy without dyn, or copy the elements in a loop with a first-stage bound");
    } else if constexpr (second_stage<To>) {
      stage::call<void>("$&0.clear()", to);
      constexpr bool is_sequence = requires(T& x, Element& e) { x.push_back(e); };
      for (const auto& element : from)
        stage::call<void>(is_sequence ? "$&0.push_back($1)" : "$&0.insert($1)", to,
                          stage::convert<code<Element>>(element));
    } else {
      to.clear();
      for (const auto& element : from) to.insert(to.end(), stage::convert<Element>(element));
    }
  }
};

}  // namespace stage::detail

namespace stage {

/// Lifts a container that is being moved, which keeps the room that it has reserved.
template <class Second, class T>
Second with_capacity(const T& container) {
  Second lifted = stage::convert<Second>(container);
  if (container.capacity() > container.size() && container.capacity() > T().capacity())
    stage::call<void>("$&0.reserve($1)", lifted, container.capacity());
  return lifted;
}

}  // namespace stage
