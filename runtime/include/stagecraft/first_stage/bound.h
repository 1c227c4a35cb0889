// Reads the values that --bind or `specialize` gives the `static_` parameters of an open entry.
#pragma once

#include <stagecraft/first_stage/engine.h>
#include <stagecraft/specialize/values.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

namespace stage {

/// For a struct that is bound, the two-stage program also gives this `static constexpr const char* names[]`.
template <class T>
struct fields;

template <class E>
struct enumerator {
  const char* name;
  E value;
};

/// The two-stage program specializes this for each enum that is bound, with `static constexpr enumerator<E> all[]`.
template <class E>
struct enumerators;

namespace values {

/// One value among the bytes that a Writer made, with the way to it for messages.
class Value {
 public:
  explicit Value(const char* bytes, const Value* parent = nullptr, const char* name = nullptr, Size index = 0)
      : bytes_(bytes), parent_(parent), name_(name), index_(index) {}

  Kind kind() const { return static_cast<Kind>(*bytes_); }
  const char* contents() const { return bytes_ + sizeof(Kind) + sizeof(Size); }
  Size count() const {
    Size count = 0;
    std::memcpy(&count, bytes_ + sizeof(Kind), sizeof count);
    return count;
  }

  template <class T>
  T scalar(Size offset = 0) const {
    T value{};
    std::memcpy(&value, contents() + offset, std::is_same_v<T, long double> ? number_size : sizeof value);
    return value;
  }

  /// Calls `visit(key, item)`, where the key has a meaning only in an object. Returns the end of this value.
  template <class Visit>
  const char* for_each(Visit visit) const {
    if (kind() < Kind::list) return contents() + count();
    const char* at = contents();
    for (Size index = 0; index < count(); ++index) {
      const Value key(at, this);
      const bool is_named = kind() == Kind::object;
      const Value item(is_named ? key.end() : at, this, is_named ? key.contents() : nullptr, index);
      visit(key, item);
      at = item.end();
    }
    return at;
  }

  Value as_parameter(const char* name) const { return Value(bytes_, nullptr, name); }
  const char* name() const { return name_; }
  Size index() const { return index_; }

  void expect(bool holds, const char* wanted) const {
    static constexpr const char* found[] = {"null",     "a boolean", "a number",  "a number",
                                            "a string", "an array",  "an object", "an object"};
    if (!holds) fail("expected %s, found %s", wanted, found[static_cast<int>(kind())]);
  }

  template <class... Arguments>
  [[noreturn]] void fail(const char* format, Arguments... arguments) const {
    char message[1024] = "the value of ";
    describe(message, sizeof message / 2);
    std::strcat(message, " does not fit its type: ");
    std::snprintf(message + std::strlen(message), sizeof message - std::strlen(message), format, arguments...);
    engine::fail(message);
  }

 private:
  static void skip(const Value& /*key*/, const Value& /*item*/) {}
  const char* end() const { return for_each(skip); }

  /// Appends a path such as `rows[2].low`.
  void describe(char* text, Size size) const {
    if (parent_ != nullptr) parent_->describe(text, size);
    const Size used = std::strlen(text);
    if (name_ == nullptr)
      std::snprintf(text + used, size - used, "[%zu]", index_);
    else
      std::snprintf(text + used, size - used, parent_ == nullptr ? "%s" : ".%s", name_);
  }

  const char* bytes_;
  const Value* parent_;
  const char* name_;
  Size index_;
};

template <class T>
void read(const Value& value, T& into);

template <class T>
T read_as(const Value& value) {
  std::remove_const_t<T> result{};
  values::read(value, result);
  return result;
}

template <class T>
void read_number(const Value& value, T& into) {
  if constexpr (std::is_same_v<T, char>) {
    if (value.kind() == Kind::text && value.count() == 2) return void(into = *value.contents());
  }
  value.expect(value.kind() == Kind::number, "a number");
  const auto number = value.scalar<long double>();
  constexpr long double lowest = std::numeric_limits<T>::lowest();
  constexpr long double highest = std::numeric_limits<T>::max();
  if constexpr (std::is_integral_v<T>) {
    if (!(number >= lowest && number <= highest) || number != static_cast<T>(number))
      value.fail("expected a whole number from %.0Lf to %.0Lf, found %.20Lg", lowest, highest, number);
  } else if (__builtin_isfinite(number) && __builtin_isinf(static_cast<T>(number))) {
    value.fail("%Lg is out of range", number);
  }
  into = static_cast<T>(number);
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, float>) {
    if (value.count() > number_size)
      into = value.scalar<T>(number_size + (std::is_same_v<T, float> ? sizeof(double) : 0));
  }
}

template <class E>
void read_enum(const Value& value, E& into) {
  if (value.kind() == Kind::enumerator)
    return void(into = static_cast<E>(static_cast<std::underlying_type_t<E>>(value.scalar<long double>())));
  value.expect(value.kind() == Kind::text, "the name of an enumerator");
  if constexpr (requires { enumerators<E>::all; }) {
    for (const enumerator<E>& known : enumerators<E>::all)
      if (std::strcmp(known.name, value.contents()) == 0) return void(into = known.value);
  }
  value.fail("there is no enumerator '%s'", value.contents());
}

inline void expect_list(const Value& value, Size count) {
  value.expect(value.kind() == Kind::list, "an array");
  if (value.count() != count) value.fail("expected %zu elements, found %zu", count, value.count());
}

/// Reads `item` into the part at `index`, where `part(constant)` gives each.
template <Size count, class Part>
void read_part(const Value& item, Size index, Part part) {
  [&]<Size... i>(std::index_sequence<i...>) {
    ((i == index ? values::read(item, part(std::integral_constant<Size, i>())) : void()), ...);
  }(std::make_index_sequence<count>());
}

template <class T>
void read_struct(const Value& value, T& into) {
  const auto members = fields<T>::of(into);
  constexpr Size count = decltype(members)::size;
  const auto member = [&](auto i) -> auto& { return members.template get<i>(); };
  if (value.kind() == Kind::record && value.count() == count) {
    value.for_each([&](const Value&, const Value& item) { read_part<count>(item, item.index(), member); });
    return;
  }
  value.expect(value.kind() == Kind::object, "an object");
  if constexpr (count != 0) {
    bool is_given[count] = {};
    value.for_each([&](const Value&, const Value& item) {
      Size index = 0;
      while (index < count && std::strcmp(fields<T>::names[index], item.name()) != 0) ++index;
      if (index == count) value.fail("there is no member '%s'", item.name());
      is_given[index] = true;
      read_part<count>(item, index, member);
    });
    for (Size index = 0; index < count; ++index)
      if (!is_given[index]) value.fail("the member '%s' is missing", fields<T>::names[index]);
  }
}

/// From an array of pairs, or from an object if the keys are strings.
template <class Map>
void read_map(const Value& value, Map& into) {
  using Entry = std::pair<typename Map::key_type, typename Map::mapped_type>;
  value.expect(value.kind() == Kind::list || value.kind() == Kind::object, "an object or an array of pairs");
  value.for_each([&](const Value& key, const Value& item) {
    if (value.kind() == Kind::list)
      into.insert(read_as<Entry>(item));
    else
      into.emplace(read_as<typename Map::key_type>(key), read_as<typename Map::mapped_type>(item));
  });
}

/// What a pointer or a view refers to lives as long as the first stage.
template <class T>
void read(const Value& value, T& into) {
  if constexpr (std::is_same_v<T, bool>) {
    value.expect(value.kind() == Kind::boolean, "true or false");
    into = value.scalar<bool>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    read_number(value, into);
  } else if constexpr (std::is_enum_v<T>) {
    read_enum(value, into);
  } else if constexpr (std::is_same_v<T, const char*>) {
    value.expect(value.kind() == Kind::text || value.kind() == Kind::null, "a string");
    into = value.kind() == Kind::text ? value.contents() : nullptr;
  } else if constexpr (requires { requires std::is_same_v<typename T::traits_type::char_type, char>; }) {
    value.expect(value.kind() == Kind::text, "a string");
    into = T(value.contents(), value.count() - 1);
  } else if constexpr (std::is_array_v<T>) {
    expect_list(value, std::extent_v<T>);
    value.for_each([&](const Value&, const Value& item) { values::read(item, into[item.index()]); });
  } else if constexpr (requires { into.fill(into[0]), std::tuple_size<T>::value; }) {
    expect_list(value, into.size());
    value.for_each([&](const Value&, const Value& item) { values::read(item, into[item.index()]); });
  } else if constexpr (requires { into.has_value(), into.emplace(); }) {
    into.reset();
    if (value.kind() != Kind::null) values::read(value, into.emplace());
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    using std::get;
    expect_list(value, std::tuple_size<T>::value);
    value.for_each([&](const Value&, const Value& item) {
      read_part<std::tuple_size<T>::value>(item, item.index(), [&](auto i) -> auto& { return get<i>(into); });
    });
  } else if constexpr (requires { typename T::mapped_type; }) {
    into.clear();
    read_map(value, into);
  } else if constexpr (requires { into.insert(into.end(), std::declval<typename T::value_type>()); }) {
    value.expect(value.kind() == Kind::list, "an array");
    into.clear();
    value.for_each(
        [&](const Value&, const Value& item) { into.insert(into.end(), read_as<typename T::value_type>(item)); });
  } else if constexpr (requires { into.subspan(0); }) {
    value.expect(value.kind() == Kind::list, "an array");
    auto* const elements = new typename T::value_type[value.count()];
    value.for_each([&](const Value&, const Value& item) { values::read(item, elements[item.index()]); });
    into = T(elements, value.count());
  } else if constexpr (requires { sizeof(fields<T>); }) {
    read_struct(value, into);
  } else {
    static_assert(sizeof(T) == 0,
                  "stagecraft: a bound static_ parameter must be a number, a string, an enum, or a container or "
                  "aggregate of them");
  }
}

inline const char* read_values_file() {
  const char* const path = std::getenv(file_variable);
  std::FILE* const file = path == nullptr ? nullptr : std::fopen(path, "rb");
  if (file == nullptr) engine::fail("the first stage cannot read the values of its static_ parameters");
  std::fseek(file, 0, SEEK_END);
  const auto size = static_cast<Size>(std::ftell(file));
  std::fseek(file, 0, SEEK_SET);
  char* const bytes = new char[size];
  const bool is_whole = std::fread(bytes, 1, size, file) == size;
  std::fclose(file);
  if (!is_whole) engine::fail("the first stage cannot read the values of its static_ parameters");
  return bytes;
}

}  // namespace values

/// The value of the parameter `name`, from the lists of names and values. Stops the first stage if that does not fit T.
template <class T>
std::remove_cvref_t<T> bound_in(const char* lists, const char* name) {
  std::remove_cvref_t<T> result{};
  using values::Value;
  values::Size position = 0;
  const char* const after_names = Value(lists).for_each([&](const Value&, const Value& item) {
    if (std::strcmp(item.contents(), name) == 0) position = item.index();
  });
  Value(after_names).for_each([&](const Value&, const Value& item) {
    if (item.index() == position) values::read(item.as_parameter(name), result);
  });
  return result;
}

template <class T>
std::remove_cvref_t<T> bound(const char* name) {
  return bound_in<T>(values::read_values_file(), name);
}

}  // namespace stage
