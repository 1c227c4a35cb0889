// A lexer whose keywords are a trie at build time, and nested branches at run time.
#include <stagecraft/stage.h>

#include <cctype>
#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lex {

enum class Kind : unsigned char { Name, Number, If, In, Int, Else, While, Other };

struct Token {
  Kind kind;
  std::string text;
};

struct Trie {
  std::map<char, std::unique_ptr<Trie>> next;
  Kind kind = Kind::Name;

  void add(std::string_view word, Kind value) {
    Trie* node = this;
    for (char c : word) {
      auto& child = node->next[c];
      if (!child) child = std::make_unique<Trie>();
      node = child.get();
    }
    node->kind = value;
  }

  Kind find(const char* begin, const char* end) const {
    if (begin == end) return kind;
    for (const auto& [c, child] : next)
      if (*begin == c) return child->find(begin + 1, end);
    return Kind::Name;
  }
};

class Lexer {
 public:
  explicit Lexer(std::string source) : source_(std::move(source)) {}
  std::vector<Token> run();
  int lines() const { return lines_; }

 private:
  template <class Test>
  void skip(Test test) {
    while (at_ < source_.size() && test(static_cast<unsigned char>(source_[at_]))) ++at_;
  }

  std::string source_;
  std::size_t at_ = 0;
  int lines_ = 1;
};

STAGED std::vector<Token> Lexer::run() {
  Trie keywords;
  for (auto [word, kind] : {std::pair{"if", Kind::If}, {"in", Kind::In}, {"int", Kind::Int}, {"else", Kind::Else}, {"while", Kind::While}})
    keywords.add(word, kind);

  std::vector<Token> tokens;
  for (;;) {
    skip([this](int c) {
      lines_ += c == '\n';
      return std::isspace(c) != 0;
    });
    if (at_ == source_.size()) return tokens;
    const std::size_t start = at_;
    Kind kind = Kind::Other;
    if (std::isalpha(source_[at_])) {
      skip([](int c) { return std::isalnum(c) || c == '_'; });
      kind = keywords.find(&source_[start], source_.data() + at_);
    } else if (std::isdigit(source_[at_])) {
      skip(::isdigit);
      kind = Kind::Number;
    } else {
      ++at_;
    }
    tokens.push_back({kind, source_.substr(start, at_ - start)});
  }
}

}  // namespace lex

int main() {
  lex::Lexer lexer("int i = 10;\nwhile (i in integers) if x_1\n else elsewhere 7up");
  for (const auto& token : lexer.run()) std::printf("%d:%s ", static_cast<int>(token.kind), token.text.c_str());
  std::printf("\n%d lines\n", lexer.lines());
}
