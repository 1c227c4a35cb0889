#include "translator/front_end/print/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace stagecraft::front {
namespace {

Precedence precedence_of(const std::string& symbol) {
  using enum Precedence;
  static const std::map<std::string, Precedence> table = {
      {",", Comma},     {"||", Or},       {"&&", And},       {"|", BitOr},    {"^", BitXor},
      {"&", BitAnd},    {"==", Equality}, {"!=", Equality},  {"<", Relation}, {">", Relation},
      {"<=", Relation}, {">=", Relation}, {"<=>", Ordering}, {"<<", Shift},   {">>", Shift},
      {"+", Sum},       {"-", Sum},       {"*", Product},    {"/", Product},  {"%", Product}};
  const auto found = table.find(symbol);
  return found != table.end() ? found->second : Assignment;
}

}  // namespace

Text binary(const Text& left, const std::string& symbol, const Text& right) {
  const Precedence own = precedence_of(symbol);
  const auto tighter = static_cast<Precedence>(static_cast<int>(own) + 1);
  if (own == Precedence::Assignment)
    return {left.at(tighter) + " " + symbol + " " + right.at(own), own, Holding::Place};
  return {left.at(own) + (symbol == "," ? "" : " ") + symbol + " " + right.at(tighter), own};
}

Text prefix(const std::string& symbol, const Text& operand) {
  const bool would_join = without_brackets_before(operand.text).starts_with(symbol.back()) &&
                          llvm::StringRef("+-&").contains(symbol.back());
  return {symbol + operand.at(would_join ? Precedence::Postfix : Precedence::Unary), Precedence::Unary};
}

Text call(const std::string& callee, const std::vector<Text>& arguments, Holding holding) {
  return {callee + "(" + comma_list(arguments) + ")", Precedence::Postfix, holding};
}

Text apply_operator(const std::string& symbol, bool is_postfix, std::vector<Text> operands) {
  const std::string object = operands[0].at(Precedence::Postfix);
  if (is_postfix) return {object + symbol};
  if (symbol == "[]") return {object + "[" + operands[1].as_argument() + "]"};
  if (symbol == "()") return call(object, {operands.begin() + 1, operands.end()});
  return operands.size() == 1 ? prefix(symbol, operands[0]) : binary(operands[0], symbol, operands[1]);
}

Text fill_pattern(std::string_view pattern, const std::vector<Text>& operands, const std::string& type) {
  std::string text;
  for (llvm::StringRef rest = pattern; !rest.empty();) {
    std::size_t index = 0;
    if (rest.consume_front("@@")) {
      text += '@';
    } else if (rest.consume_front("$$")) {
      text += "$$";
    } else if (rest.consume_front("@")) {
      text += type;
    } else if (rest.consume_front("$") && !rest.consumeInteger(10, index)) {
      text += operands.at(index).at(Precedence::Unary);
    } else {
      text += rest.front();
      rest = rest.drop_front();
    }
  }
  return {text};
}

std::string comma_list(const std::vector<Text>& items) {
  std::string text;
  for (const Text& item : items) text += (text.empty() ? "" : ", ") + item.as_argument();
  return text;
}

Text string_literal(std::string_view contents) {
  std::string text;
  llvm::raw_string_ostream(text).write_escaped(contents);
  return {'"' + text + '"'};
}

std::string identifier_for(std::string_view name) {
  static const std::map<std::string_view, std::string> operators = {
      {"()", "call"},       {"[]", "at"},         {"->", "arrow"},  {"=", "assign"},     {"+", "plus"},
      {"-", "minus"},       {"*", "times"},       {"/", "divided"}, {"+=", "add"},       {"-=", "subtract"},
      {"*=", "multiply"},   {"/=", "divide"},     {"==", "equal"},  {"!=", "unequal"},   {"<", "less"},
      {">", "greater"},     {"<=>", "compare"},   {"!", "negated"}, {"++", "increment"}, {"--", "decrement"},
      {"<<", "shift_left"}, {">>", "shift_right"}};
  if (name.starts_with("operator")) {
    const auto found = operators.find(name.substr(std::string_view("operator").size()));
    if (found != operators.end()) return found->second;
  }
  std::string identifier;
  for (const char character : name) {
    if (llvm::isAlnum(character) || !llvm::isASCII(character)) {
      identifier += character;
    } else if (!identifier.empty() && identifier.back() != '_') {
      identifier += '_';
    }
  }
  if (identifier.ends_with('_')) identifier.pop_back();
  const bool is_word = !identifier.empty() && !llvm::isDigit(identifier[0]) && identifier != "operator";
  return is_word && !name.ends_with('_') ? identifier : is_word ? identifier + "_" : "unnamed" + identifier;
}

std::string take_name(std::set<std::string>& taken, const std::string& wanted) {
  std::string name = wanted;
  for (unsigned number = 2; !taken.insert(name).second; ++number) name = wanted + "_" + std::to_string(number);
  return name;
}

}  // namespace stagecraft::front
