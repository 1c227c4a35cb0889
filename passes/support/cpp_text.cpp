#include "passes/support/cpp_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace stagecraft::cpp {
namespace {

bool is_prefixed(const std::string& declarator) { return declarator.starts_with('*') || declarator.starts_with('&'); }

/// A bound or a list of parameters binds more tightly than a `*` before it.
std::string grouped(std::string declarator) {
  if (!is_prefixed(declarator)) return declarator;
  if (const std::size_t space = declarator.find_first_not_of("*&");
      space != std::string::npos && declarator[space] == ' ')
    declarator.erase(space, 1);
  return "(" + declarator + ")";
}

/// The sign of a prefix operator. Marks that are no C++ may stand before it.
char first_sign(const Text& operand) {
  const std::size_t at = operand.text.find_first_of("+-&*!~(");
  return operand.precedence == Precedence::Unary && at != std::string::npos ? operand.text[at] : ' ';
}

}  // namespace

Precedence precedence_of(std::string_view symbol) {
  using enum Precedence;
  static const llvm::StringMap<Precedence> table = {
      {",", Comma},     {"||", Or},       {"&&", And},       {"|", BitOr},    {"^", BitXor},
      {"&", BitAnd},    {"==", Equality}, {"!=", Equality},  {"<", Relation}, {">", Relation},
      {"<=", Relation}, {">=", Relation}, {"<=>", Ordering}, {"<<", Shift},   {">>", Shift},
      {"+", Sum},       {"-", Sum},       {"*", Product},    {"/", Product},  {"%", Product}};
  const auto found = table.find(symbol);
  return found != table.end() ? found->second : Assignment;
}

Text binary(const Text& left, std::string_view symbol, const Text& right) {
  using enum Precedence;
  const Precedence own = precedence_of(symbol);
  const auto tighter = static_cast<Precedence>(static_cast<int>(own) + 1);
  const std::string between = (own == Comma ? "" : " ") + std::string(symbol) + " ";
  if (own == Assignment) return {left.at(tighter) + between + right.at(own), own, Holding::Place};
  if (own == And) return {left.at(And) + between + right.at(And), own};
  // Few readers know the order of these, and compilers warn of it.
  const bool is_bitwise = (own >= BitOr && own <= BitAnd) || own == Shift;
  const bool compares = own == Equality || own == Relation;
  const Precedence least = is_bitwise ? Unary : compares ? Sum : own == Or ? BitOr : tighter;
  const bool continues = left.precedence == own && !compares;
  const bool hides_negation = (is_bitwise || compares) && first_sign(left) == '!';
  return {left.at(hides_negation ? Postfix
                  : continues    ? own
                                 : least) +
              between + right.at(own == Or && right.precedence == Or ? Or : least),
          own};
}

Text prefix(std::string_view symbol, const Text& operand) {
  const bool would_join = first_sign(operand) == symbol.back() && llvm::StringRef("+-&").contains(symbol.back());
  return {std::string(symbol) + operand.at(would_join ? Precedence::Postfix : Precedence::Unary), Precedence::Unary};
}

Text conditional(const Text& test, const Text& if_true, const Text& if_false) {
  return {test.at(Precedence::Or) + " ? " + if_true.as_argument() + " : " + if_false.as_argument(),
          Precedence::Assignment};
}

Text subscript(const Text& array, const Text& index) {
  return {array.at(Precedence::Postfix) + "[" + index.as_argument() + "]"};
}

Text call(const std::string& callee, const std::vector<Text>& arguments, Holding holding) {
  return {callee + "(" + comma_list(arguments) + ")", Precedence::Postfix, holding};
}

Text apply_operator(std::string_view symbol, bool is_postfix, const std::vector<Text>& operands) {
  if (is_postfix) return {operands[0].at(Precedence::Postfix) + std::string(symbol)};
  if (symbol == "[]") return subscript(operands[0], operands[1]);
  if (symbol == "()") return call(operands[0].at(Precedence::Postfix), {operands.begin() + 1, operands.end()});
  return operands.size() == 1 ? prefix(symbol, operands[0]) : binary(operands[0], symbol, operands[1]);
}

std::string comma_list(const std::vector<Text>& items) {
  std::string text;
  for (const Text& item : items) text += (text.empty() ? "" : ", ") + item.as_argument();
  return text;
}

std::string quoted(std::string_view bytes, char quote) {
  constexpr std::string_view special = "\n\t\r\a\b\f\v\\";
  constexpr std::string_view letters = "ntrabfv\\";
  std::string result(1, quote);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    const std::size_t escape = special.find(bytes[i]);
    if (escape != std::string_view::npos) {
      result += {'\\', letters[escape]};
    } else if (bytes[i] == quote || (byte == '?' && result.back() == '?')) {
      result += {'\\', bytes[i]};
    } else if (llvm::isPrint(bytes[i])) {
      result += bytes[i];
    } else if (byte == 0 && (i + 1 == bytes.size() || !llvm::isDigit(bytes[i + 1]))) {
      result += "\\0";
    } else {
      result += {'\\', llvm::hexdigit(byte / 64), llvm::hexdigit(byte / 8 % 8), llvm::hexdigit(byte % 8)};
    }
  }
  return result + quote;
}

std::string to_identifier(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c))
      result += c;
    else if (!result.empty() && result.back() != '_')
      result += '_';
  }
  if (!result.empty() && result.back() == '_' && name.back() != '_') result.pop_back();
  return !result.empty() && llvm::isDigit(result[0]) ? "n" + result : result;
}

std::string qualifiers(bool is_const, bool is_volatile) {
  return std::string(is_const ? "const " : "") + (is_volatile ? "volatile " : "");
}

std::string pointer_declarator(std::string_view symbol, const std::string& qualifiers, const std::string& inner) {
  const std::string rest = llvm::StringRef(qualifiers + inner).rtrim(' ').str();
  return std::string(symbol) + (rest.empty() || is_prefixed(rest) ? "" : " ") + rest;
}

std::string array_declarator(const std::string& inner, std::uint64_t count) {
  return grouped(inner) + "[" + (count == 0 ? "" : std::to_string(count)) + "]";
}

std::string function_declarator(const std::string& inner, const std::vector<std::string>& parameters,
                                bool is_noexcept) {
  return grouped(inner) + "(" + llvm::join(parameters, ", ") + ")" + (is_noexcept ? " noexcept" : "");
}

std::string declaration(const std::string& specifiers, const std::string& declarator) {
  const bool needs_space = !declarator.empty() && !is_prefixed(declarator) && !declarator.starts_with('[');
  return specifiers + (needs_space ? " " : "") + declarator;
}

}  // namespace stagecraft::cpp
