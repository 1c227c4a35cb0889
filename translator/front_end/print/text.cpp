#include "translator/front_end/print/text.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace stagecraft::front {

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

}  // namespace stagecraft::front
