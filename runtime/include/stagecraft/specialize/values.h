// The form in which values of `static_` parameters travel to a first stage, from --bind or from `specialize`.
// Internal: writer and reader are on one machine, and change together.
#pragma once

namespace stage::values {

using Size = decltype(sizeof 0);

/// Names the file that holds two lists: the names of the parameters, and their values.
inline constexpr const char* file_variable = "STAGECRAFT_VALUES";

/// A value is its Kind, a Size, and what the Size counts.
enum class Kind : char {
  null,
  boolean,     ///< Bytes of a bool.
  number,      ///< Bytes of a long double, which holds every 64-bit integer. A double and a float may follow.
  enumerator,  ///< The same, for an enum that travels by its value.
  text,        ///< Bytes, the last of them a zero that is no part of the text.
  list,        ///< Values.
  record,      ///< Values: the members of an aggregate, in their order.
  object,      ///< Pairs of a text and a value.
};

inline constexpr Size number_size = __LDBL_MANT_DIG__ == 64 ? 10 : sizeof(long double);

/// `Bytes` has `append(const char*, Size)`.
template <class Bytes>
struct Writer {
  Bytes bytes;

  void begin(Kind kind, Size count) {
    append(kind);
    append(count);
  }

  void scalar(Kind kind, bool value) {
    begin(kind, sizeof value);
    append(value);
  }

  /// Padding is left out, so that equal values give equal bytes.
  void scalar(Kind kind, long double value) {
    begin(kind, number_size);
    append(value, number_size);
  }

  /// A decimal number, rounded once to each type.
  void decimal(long double wide, double usual, float narrow) {
    begin(Kind::number, number_size + sizeof usual + sizeof narrow);
    append(wide, number_size);
    append(usual);
    append(narrow);
  }

  void text(const char* characters, Size count) {
    begin(Kind::text, count + 1);
    bytes.append(characters, count);
    append('\0');
  }

 private:
  template <class T>
  void append(const T& value, Size size = sizeof(T)) {
    bytes.append(reinterpret_cast<const char*>(&value), size);
  }
};

}  // namespace stage::values
