// The part of code<T> that does not depend on T.
#pragma once

#include <stagecraft/first_stage/types.h>

namespace stage::detail {

/// The first operand is the result. The other words of `index` must fit beside the action.
inline void emit(Action action, Word index, const Operand* operands, Size count) noexcept {
  constexpr Size most_operands = 256;
  if (count > most_operands) engine::fail("a second-stage call takes at most 255 arguments");
  if (index >> (32 - encoding::action_bits) != 0) engine::fail("the first stage made too many distinct constants");
  Word words[1 + most_operands * encoding::operand_words];
  words[0] = static_cast<Word>(action) | index << encoding::action_bits;
  __builtin_memcpy(words + 1, operands, count * sizeof(Operand));
  engine::emit(words, 1 + count * encoding::operand_words);
}

inline void emit(Action action, Word index = 0, Operand result = {}, Operand a = {}, Operand b = {}) noexcept {
  const Operand operands[] = {result, a, b};
  emit(action, index, operands, b.kind != Kind::None ? 3 : a.kind != Kind::None ? 2 : 1);
}

inline Operand by_address(Operand operand) noexcept {
  operand.by_address = 1;
  return operand;
}

/// Paths merge when their memory is equal byte for byte, so a cell holds only what is equal on equal paths: its own
/// address and what it stands for, or the address of the variable that it is an alias of.
class cell {
 public:
  cell() = default;
  cell(const cell&) = delete;
  cell& operator=(const cell&) = delete;
  ~cell() { word_ = 0; }

  /// Begins the cell's life, as the result of the operation that is emitted next.
  Operand begin_variable(Word type) noexcept {
    word_ = own_word() | variable_tag;
    return operand_at(Kind::NewVariable, type, word_);
  }
  Operand begin_place(Word type) noexcept {
    word_ = own_word() | place_tag;
    return operand_at(Kind::NewPlace, type, word_);
  }

  /// Makes this cell designate what `other` does, for as long as that object lives.
  void begin_reference(const cell& other, Word type) noexcept {
    const Operand target = other.operand(type);
    if (target.kind == Kind::Place) {
      emit(Action::Copy, 0, begin_place(0), by_address(target));
    } else {
      word_ = (other.word_ & ~tag_mask) | alias_tag;
    }
  }

  Operand operand(Word type) const noexcept {
    if (word_ == (own_word() | variable_tag)) return operand_at(Kind::Variable, type, word_);
    if (word_ == (own_word() | place_tag)) return operand_at(Kind::Place, type, word_);
    if ((word_ & ~address_mask) == (mark | alias_tag))
      return reinterpret_cast<const cell*>(word_ & address_mask)->operand(type);  // NOLINT(performance-no-int-to-ptr)
    if ((word_ & ~address_mask & ~tag_mask) == mark)
      engine::fail("a dyn value was copied as bytes (by memcpy, realloc or the like); copy it by assignment instead");
    engine::fault("a dyn value is used outside its lifetime, or outside the bounds of its array");
  }

  void end_object(Word type) const noexcept {
    if ((word_ & tag_mask) == variable_tag) emit(Action::Destroy, 0, {}, operand(type));
  }

 private:
  using Bits = unsigned long long;
  /// Tells a cell from a stray pointer to one.
  static constexpr Bits mark = Bits{0xCE11} << 48;
  static constexpr Bits tag_mask = 7, variable_tag = 1, place_tag = 2, alias_tag = 3;
  static constexpr Bits address_mask = ((Bits{1} << 48) - 1) & ~tag_mask;

  Bits own_word() const noexcept { return mark | reinterpret_cast<Size>(this); }
  static Operand operand_at(Kind kind, Word type, Bits word) noexcept {
    const Bits address = word & address_mask;
    return {kind, 0, type, static_cast<Word>(address), static_cast<Word>(address >> 32)};
  }

  alignas(tag_mask + 1) Bits word_ = 0;
};

}  // namespace stage::detail
