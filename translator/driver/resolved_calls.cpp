#include "translator/driver/resolved_calls.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

#include <map>

#include "translator/front_end/callee_identity.h"

namespace stagecraft {
namespace {

/// By the offset of each call's operator or name.
using CallsByOffset = std::multimap<std::size_t, const clang::FunctionDecl*>;

void collect_calls(const clang::SourceManager& sources, const clang::Stmt* body, CallsByOffset& calls) {
  for (std::vector<const clang::Stmt*> stack = {body}; !stack.empty();) {
    const clang::Stmt* stmt = stack.back();
    stack.pop_back();
    if (stmt == nullptr) continue;
    llvm::append_range(stack, stmt->children());
    if (const auto* region = llvm::dyn_cast<clang::CapturedStmt>(stmt)) stack.push_back(region->getCapturedStmt());
    const auto* call = llvm::dyn_cast<clang::CallExpr>(stmt);
    if (call != nullptr && call->getDirectCallee() != nullptr)
      calls.emplace(sources.getFileOffset(sources.getExpansionLoc(call->getExprLoc())), call->getDirectCallee());
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(stmt);
    if (declarations == nullptr) continue;
    for (const clang::Decl* decl : declarations->decls())
      if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(decl))
        for (const clang::CXXMethodDecl* method : record->methods()) stack.push_back(method->getBody());
  }
}

void collect_calls(const clang::SourceManager& sources, const clang::DeclContext& scope, CallsByOffset& calls) {
  for (const clang::Decl* decl : scope.decls()) {
    if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(decl)) decl = befriended->getFriendDecl();
    if (decl == nullptr || !sources.isWrittenInMainFile(sources.getExpansionLoc(decl->getEndLoc()))) continue;
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
      if (function->doesThisDeclarationHaveABody()) collect_calls(sources, function->getBody(), calls);
    } else if (const auto* pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(decl)) {
      for (const clang::FunctionDecl* instance : pattern->specializations())
        collect_calls(sources, instance->getBody(), calls);
    } else if (const auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(decl);
               pattern != nullptr && pattern->isThisDeclarationADefinition()) {
      for (const clang::CXXRecordDecl* instance : pattern->specializations()) collect_calls(sources, *instance, calls);
    } else if (const auto* inner = llvm::dyn_cast<clang::DeclContext>(decl)) {
      collect_calls(sources, *inner, calls);
    }
  }
}

std::optional<std::string> misresolved_name(const ir::Form& form, llvm::iterator_range<CallsByOffset::iterator> calls) {
  std::multiset<std::string> resolved;
  for (const auto& [offset, callee] : calls) resolved.insert(callee_identity(*callee));
  for (const std::string& callee : form.callees) {
    const auto found = resolved.find(callee);
    if (found == resolved.end()) return callee.substr(0, callee.find('\t'));
    if (!callee.ends_with('\t')) resolved.erase(found);
  }
  return std::nullopt;
}

}  // namespace

std::optional<SyntaxError> first_misresolved_call(clang::ASTContext& ast, const std::vector<ir::Form>& forms) {
  const clang::SourceManager& sources = ast.getSourceManager();
  const llvm::MemoryBufferRef text = sources.getBufferOrFake(sources.getMainFileID());
  if (!text.getBuffer().contains("/*form ")) return std::nullopt;
  CallsByOffset calls;
  collect_calls(sources, *ast.getTranslationUnitDecl(), calls);

  clang::Lexer lexer(sources.getMainFileID(), text, sources, ast.getLangOpts());
  lexer.SetCommentRetentionState(true);
  std::vector<std::pair<std::size_t, const ir::Form*>> open;
  for (clang::Token token; !lexer.LexFromRawLexer(token);) {
    if (!token.is(clang::tok::comment)) continue;
    const std::size_t offset = sources.getFileOffset(token.getLocation());
    llvm::StringRef comment = text.getBuffer().substr(offset, token.getLength());
    if (std::size_t index = 0;
        comment.consume_front("/*form ") && !comment.consumeInteger(10, index) && index < forms.size()) {
      open.emplace_back(offset, &forms[index]);
    } else if (comment == "/*end*/" && !open.empty()) {
      const auto [begin, form] = open.back();
      open.pop_back();
      if (const auto name = misresolved_name(*form, {calls.lower_bound(begin), calls.lower_bound(offset)})) {
        return SyntaxError{begin, "there '" + *name +
                                      "' would be another function than in the source; declare all its overloads "
                                      "before their first use, or qualify the call"};
      }
    }
  }
  return std::nullopt;
}

std::string without_form_marks(llvm::StringRef text) {
  const llvm::Regex mark("/\\*(form [0-9]+|end)\\*/");
  std::string rest = text.str();
  while (mark.match(rest)) rest = mark.sub("", rest);
  return rest;
}

}  // namespace stagecraft
