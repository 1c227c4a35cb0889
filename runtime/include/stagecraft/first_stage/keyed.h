// Makes a static_ container count by its value at joins, whatever its addresses, and its capacity if no one asks.
#pragma once

#include <stagecraft/first_stage/engine.h>

#include <type_traits>
#include <utility>

namespace stage {
namespace keyed_detail {

using engine::Size;

/// A larger container counts by its bytes, which costs nothing for the elements that stay the same.
inline constexpr Size most_words = 8192;
/// A node of a set or list is two pieces, and takes the engine far longer than its few words would.
inline constexpr Size words_for_piece = 4;

/// Only the standard's containers are known to hold nothing but their elements. The name tells without their headers.
template <class T>
consteval bool is_standard() {
  const char* name = __PRETTY_FUNCTION__;
  while (*name != '=') ++name;
  return __builtin_strncmp(name, "= std::", 7) == 0;
}

template <class T>
concept Sequence = is_standard<T>() && std::is_empty_v<typename T::allocator_type> && requires(const T& sequence) {
  sequence.begin() != sequence.end();
  sequence.get_allocator();
};

template <class T>
concept PlainArray =
    Sequence<T> && std::is_trivially_copyable_v<typename T::value_type> && requires(const T& array) { array.data(); };

template <class T>
concept Tuple = is_standard<T>() && requires { std::tuple_size<T>::value; };

template <class T>
concept Optional = is_standard<T>() && !requires { typename T::error_type; } && requires(const T& optional) {
  typename T::value_type;
  optional.has_value();
};

/// A stack or a queue. The first stage is compiled without access control.
template <class T>
concept Adaptor = is_standard<T>() && requires(const T& adaptor) {
  typename T::container_type;
  adaptor.c;
};

template <class T>
consteval bool has_stateless_policies() {
  bool stateless = true;
  if constexpr (requires { typename T::key_compare; })
    stateless = std::is_empty_v<typename T::key_compare>;
  else if constexpr (requires { typename T::hasher; })
    stateless = std::is_empty_v<typename T::hasher> && std::is_empty_v<typename T::key_equal>;
  else if constexpr (requires { typename T::value_compare; })
    stateless = std::is_empty_v<typename T::value_compare>;
  return stateless;
}

template <class T>
consteval bool has_known_value() {
  if constexpr (std::is_reference_v<T>) {
    return false;
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    return true;
  } else if constexpr (Sequence<T> || Optional<T>) {
    return has_stateless_policies<T>() && has_known_value<std::remove_const_t<typename T::value_type>>();
  } else if constexpr (Adaptor<T>) {
    return has_stateless_policies<T>() && has_known_value<typename T::container_type>();
  } else if constexpr (Tuple<T>) {
    return []<Size... i>(std::index_sequence<i...>) {
      return (has_known_value<std::remove_const_t<std::tuple_element_t<i, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return false;
  }
}

/// Calls `take(bytes, count)` on each piece of a value, until it returns false. Different values give different lists.
template <class T, class Take>
bool for_each_piece(const T& value, Take& take) {
#ifdef STAGECRAFT_SHOWS_CAPACITY
  if constexpr (Sequence<T> && requires { value.capacity(); }) {
    if (!for_each_piece(value.capacity(), take)) return false;
  }
#endif
  if constexpr (PlainArray<T>) {
    return take(value.data(), value.size() * sizeof(typename T::value_type));
  } else if constexpr (Sequence<T>) {
    if constexpr (requires { value.bucket_count(); }) {
      // The order of iteration is visible, and the buckets decide what it will be after an insertion.
      if (!for_each_piece(value.bucket_count(), take) || !for_each_piece(value.max_load_factor(), take)) return false;
    }
    for (auto next = value.begin(); next != value.end(); ++next)
      if (!for_each_piece(true, take) || !for_each_piece<std::remove_const_t<typename T::value_type>>(*next, take))
        return false;
    return for_each_piece(false, take);
  } else if constexpr (Optional<T>) {
    return for_each_piece(value.has_value(), take) && (!value.has_value() || for_each_piece(*value, take));
  } else if constexpr (Adaptor<T>) {
    return for_each_piece(value.c, take);
  } else if constexpr (Tuple<T> && !std::is_trivially_copyable_v<T>) {
    return [&]<Size... i>(std::index_sequence<i...>) {
      return (for_each_piece(get<i>(value), take) && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return take(__builtin_addressof(value), sizeof value);
  }
}

template <class T>
bool is_small(const void* object) {
  if constexpr (requires(const T& container) { container.size(); }) {
    if (static_cast<const T*>(object)->size() > most_words) return false;
  }
  Size words = 0;
  auto count = [&](const void* /*bytes*/, Size size) { return (words += words_for_piece + size / 8) <= most_words; };
  return for_each_piece(*static_cast<const T*>(object), count);
}

template <class T>
void describe(const void* object) {
  auto take = [](const void* bytes, Size count) {
    engine::describe_bytes(bytes, count);
    return true;
  };
  for_each_piece(*static_cast<const T*>(object), take);
}

template <class T>
void destroy(void* object) {
  static_cast<T*>(object)->~T();
}

template <class T>
inline constexpr engine::ContainerType container_type = {sizeof(T), &is_small<T>, &describe<T>, &destroy<T>};

}  // namespace keyed_detail

/// While this lives, `container` counts by its value. It must be a local declared after the container. Types whose
/// value is not known here go on counting by their bytes, which may keep paths apart but never merges them wrongly.
class keyed {
 public:
  template <class T>
  explicit keyed([[maybe_unused]] const T& container) noexcept {
    if constexpr (!std::is_array_v<T> && !std::is_trivially_destructible_v<T> && alignof(T) >= alignof(void*)) {
      if constexpr (keyed_detail::has_known_value<T>()) {
        container_.type = &keyed_detail::container_type<T>;
        container_.object = const_cast<T*>(__builtin_addressof(container));
        engine::add_container(container_);
      }
    }
  }
  keyed(const keyed&) = delete;
  keyed& operator=(const keyed&) = delete;
  ~keyed() {
    if (container_.type != nullptr) engine::remove_container(container_);
  }

 private:
  engine::Container container_;
};

}  // namespace stage
