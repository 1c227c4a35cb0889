// What the front end knows about a library's class. Adapters hand these out: see adapter.h.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace stagecraft::front {

/// "Its arguments" are those of its template. A class with no trait is a black box: it may point anywhere, and an
/// object of it belongs to one stage as a whole.
enum class Trait : std::uint8_t {
  // What it holds.
  Closed,     ///< It points to nothing outside itself, unless its arguments do.
  DeepConst,  ///< Its pointers lead only to what it owns, and that is const when it is.
  Container,  ///< It owns any number of elements, which a move passes on untouched. Its value is that of those.
  Keyed,      ///< A container whose first two arguments are its keys and its values.
  Owner,      ///< A smart pointer.
  View,       ///< It points into other objects, as an iterator does.
  Lazy,       ///< It refers to its operands, so an assignment to it writes those.
  Erasing,    ///< It hides the type of what it holds.

  // How it crosses between the stages. Each holds only if it also does for the arguments.
  Liftable,     ///< A value can be written out as a constant.
  Convertible,  ///< Its mixed and ordinary forms can be copied into each other.
  Resizable,    ///< Its type does not say how many cells such a copy needs.
  Small,        ///< A few values that travel together, and that nobody indexes at run time.

  // What its members do.
  Row,         ///< `size()` and `[]` reach its elements in order.
  Contiguous,  ///< A row that owns its elements, so a constant one can be a table.
  Capacity,    ///< `reserve()` sets room aside, and `capacity()` shows it.

  // What it is like.
  Array,      ///< `T[N]`, with T and N as its arguments.
  List,       ///< What stands between braces.
  Text,       ///< A string. One that is moved may leave its characters where they were.
  Tuple,      ///< One member for each argument.
  Number,     ///< A scalar: its members take numbers of either stage.
  Callable,   ///< A function, whose type is its first argument.
  Reference,  ///< A reference.
  Stream,     ///< It may run the user's code through a buffer.
  Algebra,    ///< Its operations nest into one computation, and copy the numbers that they are given.
};

class Traits {
 public:
  constexpr Traits() = default;
  constexpr Traits(std::initializer_list<Trait> traits) {
    for (const Trait trait : traits) bits_ |= 1U << static_cast<unsigned>(trait);
  }

  constexpr bool has(Trait trait) const { return (bits_ & Traits{trait}.bits_) != 0; }
  constexpr bool has_any(Traits traits) const { return (bits_ & traits.bits_) != 0; }
  constexpr Traits operator|(Traits more) const {
    more.bits_ |= bits_;
    return more;
  }
  constexpr Traits only_if(bool holds) const { return holds ? *this : Traits(); }

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace stagecraft::front
