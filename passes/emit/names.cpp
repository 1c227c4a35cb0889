#include "passes/emit/names.h"

#include "passes/emit/spelling.h"

#include "passes/structure/form_text.h"

namespace stagecraft::emit {

Names::Names(const std::set<std::string>& reserved) : reserved_(&reserved) {
  // Wishes are names of the user's C++, so only `this` and the words that C adds need be listed.
  reserve_words_of("this std restrict NULL NAN INFINITY abort errno I");
}

void Names::reserve_words_of(std::string_view code) {
  using Token = structure::FormToken;
  std::string_view previous;
  for (const Token& token : structure::tokenize_form(code)) {
    if (token.kind == Token::Kind::Word && previous != "." && previous != "->" && previous != "::") reserve(token.text);
    previous = token.text;
  }
}

std::string Names::take(std::string_view wish) {
  std::string stem = to_identifier(wish);
  // The compiler's own variables, such as the `__begin1` of a range-for, have names that we may not use.
  if (stem.starts_with("__")) stem = llvm::StringRef(stem).ltrim('_').rtrim("0123456789").str();
  if (stem.empty()) stem = "value";
  for (const char* next : {"j", "k"})
    if (stem.size() == 1 && stem[0] + 1 == next[0] && taken_.contains(stem)) stem = next;
  unsigned& count = counts_[stem];
  Taken taken{{}, stem, count};
  const char* const separator = stem.ends_with('_') ? "" : "_";
  do {
    taken.name = ++count == 1 ? stem : stem + separator + std::to_string(count);
  } while (reserved_->contains(taken.name) || !taken_.insert(taken.name).second);
  in_scope_.push_back(std::move(taken));
  return in_scope_.back().name;
}

void Names::close_scope(std::size_t opened) {
  for (; in_scope_.size() > opened; in_scope_.pop_back()) {
    taken_.erase(in_scope_.back().name);
    counts_[in_scope_.back().stem] = in_scope_.back().earlier_count;
  }
}

}  // namespace stagecraft::emit
