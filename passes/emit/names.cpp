#include "passes/emit/names.h"

#include "passes/emit/spelling.h"
#include "passes/ir/queries.h"
#include "passes/structure/form_text.h"

namespace stagecraft::emit {
namespace {

using ir::Opcode;

/// Of a variable, an object or a small number, and otherwise empty.
std::string word_for(const structure::Expressions& expressions, ir::ValueId id) {
  const ir::Value& value = expressions[id];
  const ir::Module& module = expressions.module();
  switch (value.opcode) {
    case Opcode::Constant: {
      const llvm::APInt& bits = expressions.function().constants[value.index];
      return ir::is_integer(module.types, value.type) && bits.isIntN(20) ? std::to_string(bits.getZExtValue()) : "";
    }
    case Opcode::Convert:
      return word_for(expressions, value.operands[0]);
    case Opcode::SlotAddress:
      return module.texts[expressions.function().slots[value.index].name];
    case Opcode::GlobalAddress:
      return llvm::StringRef("::" + module.globals[value.index].name).rsplit("::").second.str();
    case Opcode::FieldAddress:
      return ir::field_of(module, expressions.function(), value).name;
    default:
      return expressions.is_variable(id) ? std::string(expressions.name(id)) : "";
  }
}

std::string joined(const std::string& first, const std::string& second) {
  constexpr std::size_t longest_name = 16;
  if (first.empty() || second.empty() || first.size() + second.size() > longest_name) return "";
  return llvm::StringRef(first).rtrim('_').str() + "_" + llvm::StringRef(second).ltrim('_').str();
}

}  // namespace

std::string name_for_place(const structure::Expressions& expressions, ir::ValueId pointer) {
  const ir::Value& address = expressions[pointer];
  if (address.opcode == Opcode::FieldAddress) return word_for(expressions, pointer);
  if (!ir::is_address_arithmetic(address.opcode)) return "";
  return joined(word_for(expressions, address.operands[0]), word_for(expressions, address.operands[1]));
}

std::string name_for_value(const structure::Expressions& expressions, ir::ValueId id) {
  const ir::Value& value = expressions[id];
  const ir::Module& module = expressions.module();
  if (value.opcode == Opcode::Math && value.operands.size() == 1)
    return joined(module.texts[value.index], word_for(expressions, value.operands[0]));
  if (value.opcode == Opcode::Call && module.forms[value.index].is_lvalue) return "item";
  return value.opcode == Opcode::Load ? name_for_place(expressions, value.operands[0]) : "";
}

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
  if (stem.empty()) stem = "t";
  for (const char* next : {"j", "k"})
    if (stem.size() == 1 && stem[0] + 1 == next[0] && taken_.contains(stem)) stem = next;
  unsigned& count = counts_[stem];
  Taken taken{{}, stem, count};
  const char* const separator = stem.size() == 1 || stem.ends_with('_') ? "" : "_";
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
