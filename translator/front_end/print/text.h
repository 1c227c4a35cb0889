// Pieces of the two-stage program's text.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "translator/front_end/two_stage_program.h"

namespace stagecraft::front {

enum class Precedence : std::uint8_t {
  Comma,
  Assignment,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Ordering,
  Shift,
  Sum,
  Product,
  Unary,
  Postfix,
};

/// What the first-stage compiler takes an expression for.
enum class Holding : std::uint8_t {
  Value,      ///< A prvalue of exactly its shape.
  Place,      ///< A glvalue of its shape, even where the source has a value.
  Reference,  ///< A `stage::ref`.
};

struct Text {
  std::string text;
  Precedence precedence = Precedence::Postfix;
  Holding holding = Holding::Value;

  /// In parentheses, if it binds less tightly than `least`.
  std::string at(Precedence least) const { return precedence < least ? "(" + text + ")" : text; }
  std::string as_argument() const { return at(Precedence::Assignment); }
};

/// Skips what print/suspects.cpp has put in front.
std::string_view without_brackets_before(std::string_view text);

Text binary(const Text& left, const std::string& symbol, const Text& right);
Text prefix(const std::string& symbol, const Text& operand);
Text call(const std::string& callee, const std::vector<Text>& arguments, Holding holding = Holding::Value);
/// An operator's syntax, with the object of `()` or `[]` first.
Text apply_operator(const std::string& symbol, bool is_postfix, std::vector<Text> operands);
/// Puts the operands for `$0`, `$1` and so on, and `type` for `@`.
Text fill_pattern(std::string_view pattern, const std::vector<Text>& operands, const std::string& type);
std::string comma_list(const std::vector<Text>& items);
Text string_literal(std::string_view contents);

struct Line {
  std::string text;
  Place place = {};
  std::optional<FirstStageVariable> declares = {};
  bool is_tried = false;  ///< In a `try`.
};
using Lines = std::vector<Line>;

/// An identifier for a function, operator or type.
std::string identifier_for(std::string_view name);
/// Adds `wanted` to `taken`, with a number if it is there already.
std::string take_name(std::set<std::string>& taken, const std::string& wanted);

}  // namespace stagecraft::front
