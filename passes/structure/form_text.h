// Reading the text of an ir::Form.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace stagecraft::structure {

struct FormToken {
  enum class Kind : std::uint8_t {
    Word,      ///< An identifier or keyword.
    Literal,   ///< A number, character or string.
    Operator,  ///< A run of operator characters, or `::`.
    Open,      ///< A bracket of any kind, with those of a template's arguments.
    Close,
    Comma,
    Space,
    Dollar,       ///< `$$`.
    Value,        ///< `$0` or `$r0`.
    Lvalue,       ///< `$&0`.
    ConstLvalue,  ///< `$c0`.
  };

  Kind kind = Kind::Word;
  std::string_view text;
  unsigned depth = 0;       ///< Of the brackets around it.
  unsigned operand = 0;     ///< Of a hole.
  bool is_prvalue = false;  ///< Whether it is `$r0`.

  bool is_hole() const { return kind >= Kind::Value; }
};

/// The tokens' texts add up to the whole. A `<` opens template arguments if it touches the word before it.
std::vector<FormToken> tokenize_form(std::string_view text);
/// For a whole body, whose tokens would take many times its own memory.
void for_each_token(std::string_view text, llvm::function_ref<void(const FormToken&)> visit);

/// Whether the hole at a position stands in `std::move(...)`.
bool is_moved_hole(llvm::ArrayRef<FormToken> tokens, std::size_t position);

/// Whether a form is one call or one operator, so that all of its holes are evaluated before it does anything.
bool is_one_operation(std::string_view text);

}  // namespace stagecraft::structure
