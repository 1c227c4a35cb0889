#include "translator/driver/older_standard.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "translator/driver/installation.h"

namespace stagecraft {
namespace {

class RewrittenComparisonFinder : public clang::ASTConsumer {
 public:
  explicit RewrittenComparisonFinder(clang::DiagnosticsEngine& diagnostics) : diagnostics_(diagnostics) {}

  /// Instantiations come here too.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declaration : group) search(*declaration);
    return true;
  }

 private:
  void search(const clang::Decl& declaration) {
    if (declaration.isTemplated()) return;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&declaration))
      for (const clang::CXXCtorInitializer* member : constructor->inits()) search(member->getInit());
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->doesThisDeclarationHaveABody()) search(function->getBody());
    } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      search(variable->getInit());
    } else if (const auto* context = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
      for (const clang::Decl* member : context->decls()) search(*member);
    } else if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(&declaration)) {
      if (const clang::Decl* friend_function = befriended->getFriendDecl()) search(*friend_function);
    }
  }

  void search(const clang::Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* comparison = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(statement)) check(*comparison);
    if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(statement)) search(argument->getExpr());
    if (const auto* member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(statement)) search(member->getExpr());
    if (const auto* locals = llvm::dyn_cast<clang::DeclStmt>(statement))
      for (const clang::Decl* local : locals->decls())
        if (llvm::isa<clang::CXXRecordDecl>(local)) search(*local);
    for (const clang::Stmt* part : statement->children()) search(part);
  }

  void check(const clang::CXXRewrittenBinaryOperator& comparison) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(comparison.getDecomposedForm().InnerBinOp);
    if (call == nullptr || call->getDirectCallee() == nullptr) return;
    // A library leaves out for C++20 the operators that the rewriting stands in for.
    const clang::SourceManager& sources = diagnostics_.getSourceManager();
    const clang::SourceLocation callee = sources.getExpansionLoc(call->getDirectCallee()->getLocation());
    if (sources.isInSystemHeader(callee) || is_system_path(sources.getFilename(callee).str())) return;
    diagnostics_.Report(
        comparison.getOperatorLoc(),
        diagnostics_.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                     "it is C++20, where this comparison calls another operator than in "
                                     "the build's standard; convert the operands, or build with -std=c++20"));
  }

  clang::DiagnosticsEngine& diagnostics_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> make_older_standard_check(clang::DiagnosticsEngine& diagnostics) {
  return std::make_unique<RewrittenComparisonFinder>(diagnostics);
}

}  // namespace stagecraft
