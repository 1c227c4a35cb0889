// The pragmas in the user's functions: which statement each marks, and which warnings they turn off.
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Regex.h>

#include "passes/structure/form_text.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Generated code is shielded from the user's macros, so those without parameters are expanded here.
void append_token(clang::Preprocessor& preprocessor, clang::Token token, std::string& text, unsigned depth = 0) {
  constexpr unsigned deepest = 16;
  if (token.hasLeadingSpace() && !text.empty() && !text.ends_with(' ')) text += ' ';
  const std::string spelling = preprocessor.getSpelling(token);
  const bool is_word = token.is(clang::tok::raw_identifier) || token.getIdentifierInfo() != nullptr;
  const clang::MacroInfo* macro =
      is_word ? preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(spelling)) : nullptr;
  if (macro == nullptr || macro->isFunctionLike() || macro->isBuiltinMacro() || depth == deepest) {
    text += spelling;
    return;
  }
  for (const clang::Token& part : macro->tokens()) append_token(preprocessor, part, text, depth + 1);
}

/// One that the preprocessor or the parser has dealt with, or that the build's flags leave without effect.
bool is_spent(const std::string& text) {
  static const llvm::Regex spent(
      "^(once|message|warning|region|endregion|mark|push_macro|pop_macro|pack|STDC|float_control|omp|"
      "(GCC|clang) "
      "(diagnostic|warning|error|poison|visibility|system_header|dependency|fp|attribute))([^[:alnum:]_]|$)");
  return spent.match(text);
}

bool is_diagnostic(llvm::StringRef text, llvm::StringRef verb) {
  return (text.consume_front("GCC diagnostic ") || text.consume_front("clang diagnostic ")) && text.starts_with(verb);
}

bool is_before(const Lowering& lowering, clang::SourceLocation a, clang::SourceLocation b) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  return sources.isBeforeInTranslationUnit(sources.getExpansionLoc(a), sources.getExpansionLoc(b));
}

/// The latest local of this name that the function has declared so far.
const clang::VarDecl* local_named(const Lowering& lowering, std::string_view name, clang::SourceLocation at) {
  const clang::VarDecl* found = nullptr;
  for (const clang::Decl* decl : lowering.declaration->decls()) {
    const auto* local = llvm::dyn_cast<clang::VarDecl>(decl);
    if (local != nullptr && local->getIdentifier() != nullptr && local->getName() == llvm::StringRef(name) &&
        lowering.variables.contains(local) && is_before(lowering, local->getLocation(), at))
      found = local;
  }
  return found;
}

/// The value of a template's parameter or of a constant local, neither of which the second stage will have.
std::optional<std::string> constant_named(const Lowering& lowering, std::string_view name, clang::SourceLocation at) {
  if (const clang::VarDecl* local = local_named(lowering, name, at)) {
    const clang::APValue* value = local->isUsableInConstantExpressions(lowering.ast) ? local->evaluateValue() : nullptr;
    return value != nullptr && value->isInt() ? std::optional(llvm::toString(value->getInt(), 10)) : std::nullopt;
  }
  const clang::FunctionTemplateDecl* pattern = lowering.declaration->getPrimaryTemplate();
  if (pattern == nullptr) return std::nullopt;
  for (const auto& [parameter, argument] :
       llvm::zip(*pattern->getTemplateParameters(), lowering.declaration->getTemplateSpecializationArgs()->asArray()))
    if (parameter->getName() == llvm::StringRef(name) && argument.getKind() == clang::TemplateArgument::Integral)
      return llvm::toString(argument.getAsIntegral(), 10);
  return std::nullopt;
}

/// With the values of its constants. If `operands` is given, each local in it becomes a hole.
std::string resolved_text(Lowering& lowering, const Pragma& pragma, std::vector<Expr*>* operands = nullptr) {
  std::string text;
  const std::vector<structure::FormToken> tokens = structure::tokenize_form(pragma.text);
  for (const auto& [index, token] : llvm::enumerate(tokens)) {
    const bool is_key = index + 1 < tokens.size() && tokens[index + 1].text == "=";
    const bool is_name = token.kind == structure::FormToken::Kind::Word && !is_key;
    const clang::VarDecl* local = is_name ? local_named(lowering, token.text, pragma.location) : nullptr;
    if (const auto constant = is_name ? constant_named(lowering, token.text, pragma.location) : std::nullopt) {
      text += *constant;
    } else if (operands != nullptr && local != nullptr && !llvm::isa<clang::ParmVarDecl>(local)) {
      text += "$" + std::to_string(operands->size());
      operands->push_back(
          name_variable(lowering, lower_variable(lowering, *local), place_of(lowering, pragma.location)));
    } else {
      text += token.text;
    }
  }
  return text;
}

/// Each `ignored` with the place of the `pop` that ends it, which is invalid if none does.
std::vector<std::pair<const Pragma*, clang::SourceLocation>> silenced_warnings(llvm::ArrayRef<Pragma> pragmas) {
  std::vector<std::pair<const Pragma*, clang::SourceLocation>> found;
  std::vector<std::size_t> pushes;
  for (const Pragma& pragma : pragmas) {
    if (is_diagnostic(pragma.text, "push")) pushes.push_back(found.size());
    if (is_diagnostic(pragma.text, "ignored")) found.emplace_back(&pragma, clang::SourceLocation());
    if (!is_diagnostic(pragma.text, "pop") || pushes.empty()) continue;
    for (auto& [ignored, end] : llvm::drop_begin(found, pushes.back()))
      if (end.isInvalid()) end = pragma.location;
    pushes.pop_back();
  }
  return found;
}

}  // namespace

std::string read_pragma(clang::Preprocessor& preprocessor) {
  const auto& current = *static_cast<const clang::Lexer*>(preprocessor.getCurrentLexer());  // NOLINT(*-downcast)
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  const auto [file, offset] = sources.getDecomposedSpellingLoc(current.getSourceLocation(current.getBufferLocation()));
  const llvm::StringRef whole = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), whole.begin(),
                     whole.begin() + offset, whole.end());
  lexer.setParsingPreprocessorDirective(true);
  std::string text;
  for (clang::Token token; lexer.LexFromRawLexer(token), !token.isOneOf(clang::tok::eod, clang::tok::eof);)
    append_token(preprocessor, token, text);
  return text;
}

std::vector<const Pragma*> pragmas_between(const Lowering& lowering, clang::SourceLocation after,
                                           clang::SourceLocation before) {
  std::vector<const Pragma*> found;
  if (lowering.pragmas.empty() || lowering.declaration == nullptr || after.isInvalid() || before.isInvalid())
    return found;
  const auto is_earlier = [&](const Pragma& pragma) { return is_before(lowering, pragma.location, after); };
  for (const Pragma* at = llvm::partition_point(lowering.pragmas, is_earlier);
       at != lowering.pragmas.end() && !is_before(lowering, before, at->location); ++at)
    if (!is_spent(at->text)) found.push_back(at);
  return found;
}

void add_hints(Lowering& lowering, llvm::ArrayRef<const Pragma*> pragmas, bool are_inside, Stmt& loop) {
  for (const Pragma* pragma : pragmas)
    loop.hints.push_back((are_inside ? std::string(ir::inside_loop) : "") + resolved_text(lowering, *pragma));
}

bool marks_next_loop(const Pragma& pragma) { return !llvm::StringRef(pragma.text).starts_with_insensitive("HLS "); }

bool marks_variable(const Pragma& pragma) { return llvm::StringRef(pragma.text).contains("variable"); }

Stmt* lower_pragma(Lowering& lowering, const Pragma& pragma) {
  lowering.function->why_better_called = "a pragma marks it";
  const Place place = place_of(lowering, pragma.location);
  std::vector<Expr*> operands;
  const std::string text = std::string(ir::pragma_start) + resolved_text(lowering, pragma, &operands);
  Expr* const line = make_expr(lowering, {.kind = ExprKind::Builtin,
                                          .type = lower_type(lowering, lowering.ast.VoidTy),
                                          .place = place,
                                          .operands = std::move(operands),
                                          .text = text});
  return make_stmt(lowering, {.kind = StmtKind::Evaluate, .place = place, .value = line});
}

void note_silenced_warnings(const Lowering& lowering, const clang::FunctionDecl& entry, EntrySite& site) {
  for (const auto& [pragma, end] : silenced_warnings(lowering.pragmas)) {
    const auto holds_at = [&](clang::SourceLocation at) {
      return is_before(lowering, pragma->location, at) && (end.isInvalid() || is_before(lowering, at, end));
    };
    const auto holds_in = [&](const clang::FunctionDecl& function) {
      const clang::Stmt* body = function.getBody();
      return body != nullptr && is_before(lowering, pragma->location, body->getEndLoc()) &&
             (end.isInvalid() || is_before(lowering, body->getBeginLoc(), end));
    };
    const auto holds_in_helper = [&](const auto& each) {
      return each.second->body != nullptr && !each.second->is_entry && holds_in(*each.first->getAsFunction());
    };
    if (holds_at(entry.getBody()->getBeginLoc()) ||
        (!holds_in(entry) && llvm::none_of(lowering.functions, holds_in_helper)))
      continue;
    site.silenced.insert(pragma->text);
    if (holds_at(entry.getBody()->getEndLoc())) site.silenced_afterwards.insert(pragma->text);
  }
}

}  // namespace stagecraft::front
