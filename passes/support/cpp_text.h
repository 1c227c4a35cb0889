// The syntax of C and C++ expressions and declarators. Both stages, and the C output, are written with this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stagecraft::cpp {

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

/// What a compiler takes an expression for.
enum class Holding : std::uint8_t {
  Value,      ///< A prvalue.
  Place,      ///< A glvalue, even where its writer wants only the value.
  Reference,  ///< An object that stands for a glvalue, as `stage::ref` does.
};

/// The text of an expression, and how tightly its outermost operator binds.
struct Text {
  std::string text;
  Precedence precedence = Precedence::Postfix;
  Holding holding = Holding::Value;

  /// In parentheses, if it binds less tightly than `least`.
  std::string at(Precedence least) const { return precedence < least ? "(" + text + ")" : text; }
  std::string as_argument() const { return at(Precedence::Assignment); }
};

/// Of a binary operator. Any other symbol counts as an assignment.
Precedence precedence_of(std::string_view symbol);

/// Has the parentheses that the grammar needs, and those that compilers ask for.
Text binary(const Text& left, std::string_view symbol, const Text& right);
/// `symbol` may also be a keyword with its space, or a type in parentheses.
Text prefix(std::string_view symbol, const Text& operand);
Text conditional(const Text& test, const Text& if_true, const Text& if_false);
Text subscript(const Text& array, const Text& index);
Text call(const std::string& callee, const std::vector<Text>& arguments, Holding holding = Holding::Value);
/// Any operator, with the object of `()` or `[]` first.
Text apply_operator(std::string_view symbol, bool is_postfix, const std::vector<Text>& operands);
std::string comma_list(const std::vector<Text>& items);

/// A literal with these bytes. It is safe from trigraphs.
std::string quoted(std::string_view bytes, char quote = '"');
/// Turns any name into an identifier: `a::b<int>` gives `a_b_int`.
std::string to_identifier(std::string_view name);

// A declaration is built from the inside out. `inner` is a name, nothing, or the result of an earlier step.

/// "const ", "volatile ", both or nothing.
std::string qualifiers(bool is_const, bool is_volatile);
/// `symbol` is `*`, `&` or `&&`.
std::string pointer_declarator(std::string_view symbol, const std::string& qualifiers, const std::string& inner);
/// A count of 0 leaves the bound out.
std::string array_declarator(const std::string& inner, std::uint64_t count);
std::string function_declarator(const std::string& inner, const std::vector<std::string>& parameters, bool is_noexcept);
std::string declaration(const std::string& specifiers, const std::string& declarator);

}  // namespace stagecraft::cpp
