#include "passes/structure/form_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace stagecraft::structure {
namespace {

using Token = FormToken::Kind;

bool is_word_character(char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); }

class FormScanner {
 public:
  explicit FormScanner(std::string_view text) : rest_(text) {}

  void scan(llvm::function_ref<void(const FormToken&)> visit) {
    while (!rest_.empty()) {
      const char c = rest_.front();
      if (c == '$')
        scan_hole();
      else if (c == '"' || c == '\'')
        take(Token::Literal, quoted_length());
      else if (llvm::isDigit(c))
        take(Token::Literal, rest_.find_if_not([](char d) { return is_word_character(d) || d == '.' || d == '\''; }));
      else if (is_word_character(c))
        take(Token::Word, rest_.find_if_not(is_word_character));
      else if (llvm::isSpace(c))
        take(Token::Space, rest_.find_if_not(llvm::isSpace));
      else if (c == ',')
        take(Token::Comma, 1);
      else
        scan_punctuation(c);
      visit(latest_);
    }
  }

 private:
  void take(Token kind, std::size_t length) {
    latest_ = {kind, rest_.take_front(length), static_cast<unsigned>(open_.size())};
    rest_ = rest_.substr(length);
  }

  void scan_hole() {
    if (rest_.starts_with("$$")) return take(Token::Dollar, 2);
    Token kind = Token::Value;
    if (rest_.starts_with("$&")) kind = Token::Lvalue;
    if (rest_.starts_with("$c")) kind = Token::ConstLvalue;
    const bool is_prvalue = rest_.starts_with("$r");
    const std::size_t prefix = kind == Token::Value && !is_prvalue ? 1 : 2;
    const llvm::StringRef digits = rest_.substr(prefix).take_while(llvm::isDigit);
    if (digits.empty()) return take(Token::Word, 1);
    take(kind, prefix + digits.size());
    digits.getAsInteger(10, latest_.operand);
    latest_.is_prvalue = is_prvalue;
  }

  std::size_t quoted_length() const {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_.front()) end += rest_[end] == '\\' ? 2 : 1;
    return end + 1;
  }

  void scan_punctuation(char c) {
    const bool follows_name = latest_.kind == Token::Word && latest_.text != "operator";
    if (c == '(' || c == '[' || c == '{' || (c == '<' && follows_name && rest_.contains('>'))) {
      take(Token::Open, 1);
      open_.push_back(c);
    } else if (c == ')' || c == ']' || c == '}' || (c == '>' && open_.ends_with('<'))) {
      if (!open_.empty()) open_.pop_back();
      take(Token::Close, 1);
    } else if (rest_.starts_with("::") || rest_.starts_with("->")) {
      take(Token::Operator, 2);
    } else {
      take(Token::Operator, open_.ends_with('<') ? 1 : rest_.find_first_not_of("+-*/%^&|=<>", 1));
    }
  }

  llvm::StringRef rest_;
  std::string open_;
  FormToken latest_ = {Token::Space, "", 0};
};

}  // namespace

void for_each_token(std::string_view text, llvm::function_ref<void(const FormToken&)> visit) {
  FormScanner(text).scan(visit);
}

std::vector<FormToken> tokenize_form(std::string_view text) {
  std::vector<FormToken> tokens;
  for_each_token(text, [&](const FormToken& token) { tokens.push_back(token); });
  return tokens;
}

bool is_moved_hole(llvm::ArrayRef<FormToken> tokens, std::size_t position) {
  constexpr std::string_view opening[] = {"std", "::", "move", "("};
  return position >= std::size(opening) && position + 1 < tokens.size() && tokens[position].kind == Token::Lvalue &&
         tokens[position + 1].text == ")" &&
         std::ranges::equal(tokens.take_front(position).take_back(std::size(opening)), opening, {}, &FormToken::text);
}

bool is_one_operation(std::string_view text) {
  constexpr unsigned outside_template = ~0U;
  int operations = 0;
  unsigned template_depth = outside_template;
  for (const FormToken& token : tokenize_form(text)) {
    if (token.depth > template_depth) continue;
    template_depth = token.kind == Token::Open && token.text == "<" ? token.depth : outside_template;
    const bool is_cast = token.text == "move" || token.text.ends_with("_cast");
    if (token.kind == Token::Word && is_cast) --operations;
    if (token.kind == Token::Open && token.text != "<") ++operations;
    if (token.kind == Token::Operator && token.text != "::" && token.text != "." && token.text != "->") ++operations;
    if (token.text == "&&" || token.text == "||" || token.text == "?" || token.text == "sizeof") return false;
  }
  return operations <= 1;
}

}  // namespace stagecraft::structure
