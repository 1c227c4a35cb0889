#include "translator/driver/highlighting.h"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/TargetParser/Triple.h>

namespace stagecraft {

std::string html_escaped(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text), out);
  return escaped;
}

HighlightedText::HighlightedText(const std::string& text) : text_(text), styles_(text.size()) {
  clang::LangOptions language;
  std::vector<std::string> includes;
  clang::LangOptions::setLangDefaults(language, clang::Language::CXX, llvm::Triple(), includes,
                                      clang::LangStandard::lang_cxx20);
  clang::IdentifierTable words(language);
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  lexer.SetCommentRetentionState(true);
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const bool is_keyword =
        token.is(clang::tok::raw_identifier) && words.get(token.getRawIdentifier()).isKeyword(language);
    const char* const style = is_keyword                      ? "keyword"
                              : token.is(clang::tok::comment) ? "comment"
                              : token.isLiteral()             ? "literal"
                                                              : nullptr;
    const auto end = styles_.begin() + (lexer.getBufferLocation() - text.data());
    std::fill(end - token.getLength(), end, style);
  }
}

std::string HighlightedText::html(llvm::StringRef part) const {
  std::string result;
  while (!part.empty()) {
    const llvm::ArrayRef styles = llvm::ArrayRef(styles_).slice(part.data() - text_.data(), part.size());
    const std::size_t length = styles.take_while([&](const char* style) { return style == styles[0]; }).size();
    const std::string run = html_escaped(part.take_front(length));
    result += styles[0] != nullptr ? "<span class=\"" + std::string(styles[0]) + "\">" + run + "</span>" : run;
    part = part.drop_front(length);
  }
  return result;
}

}  // namespace stagecraft
