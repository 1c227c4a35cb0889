// The words that a first stage emits and the translator decodes. An operation is one word for its Action and index,
// then three for each Operand. The first operand is the result.
#pragma once

#include <stagecraft/first_stage/engine.h>

namespace stage::encoding {

using engine::Word;

/// Operands are converted as the action needs, and the outcome is converted to the type of the result.
enum class Action : unsigned char {
  // The index is the type to compute in, or 0 for pointer arithmetic.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Negate,
  Complement,
  Not,
  Select,

  Declare,  ///< `T x;`
  Zero,     ///< `T()`
  Copy,
  Move,
  Destroy,   ///< Of the one operand.
  Name,      ///< Gives the one operand the interned name.
  Volatile,  ///< The one operand is a volatile variable, from the beginning of its life.
  Align,     ///< The one operand is a variable whose address is a multiple of 2 to the power of the index.

  Math,          ///< Calls the function with the interned name.
  Element,       ///< (pointer or array, integer)
  Field,         ///< (record): the field with the interned name.
  FieldAt,       ///< (record): the field at the index.
  Global,        ///< The address of the interned name.
  Form,          ///< (holes...): the interned text.
  Accessor,      ///< A Form that reads memory and does nothing else.
  CallFunction,  ///< (arguments...)

  Signature,  ///< Begins a function that is not an entry, with its interned name. The result has no cell, only a type.
  Parameter,  ///< The one at the index.

  Assume,
  Pragma,
  RollBegin,
  RollTrip,
  RollEnd,
  Leave,  ///< The body of the innermost `try`, or its handler, is over.

  // Each of these is the last of its block.
  Branch,
  Try,    ///< Branches to the body, or else to a Catch.
  Catch,  ///< To a handler, or else to a Catch or an Unreachable. The result is the exception, if it has a type.
  Return,
  Abort,
  Unreachable,
};

enum class Kind : unsigned char {
  None,
  // `low` and `high` are the address of a cell.
  Variable,
  Place,        ///< The cell holds a pointer, and designates what that points to.
  NewVariable,  ///< As a result: the cell's life begins.
  NewPlace,     ///< Likewise, and the outcome of the action is the pointer.

  Bits,          ///< A scalar, in `low` and `high`.
  WideBits,      ///< A larger one, whose bytes are interned as `low`.
  Text,          ///< The characters interned as `low`, from offset `high`.
  Table,         ///< A constant object: the TableContents interned as `low`.
  TableElement,  ///< A pointer to element `high` of such an array.

  // Only within TableContents.
  List,    ///< The Operands interned as `low`.
  Packed,  ///< Scalars of type `high`, whose bytes are interned as `low`.
};

struct Operand {
  Kind kind : 4 = Kind::None;
  Word by_address : 1 = 0;  ///< The action takes or gives a pointer to the object, not its value.
  Word type : 27 = 0;
  Word low = 0;
  Word high = 0;
};
inline constexpr Word operand_words = 3;
static_assert(sizeof(Operand) == operand_words * sizeof(Word));

inline constexpr Word action_bits = 8;

struct TableContents {
  Operand data;
  Word name;
  /// Zero if equal contents may share a copy. Otherwise it numbers the first-stage object, which gets its own.
  Word identity = 0;
};

/// A type is an ir::TypeId, or this bit with the number of an interned description: a TypeForm and its words.
inline constexpr Word described = Word{1} << 23;

inline constexpr Word variadic_function = 1;
inline constexpr Word noexcept_function = 2;

enum class TypeForm : Word {
  Pointer,    ///< (pointee)
  Qualified,  ///< (type, is const, is volatile)
  Array,      ///< (element, count)
  Function,   ///< (result, traits, parameters...)
  // These have no number. The first word is an interned text that ends in "[T = name]".
  Record,
  Enum,  ///< (text, underlying type)
  Opaque,
};

}  // namespace stage::encoding
