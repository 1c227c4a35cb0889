#include "translator/driver/older_standard.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "translator/driver/installation.h"
#include "translator/front_end/bodies.h"

namespace stagecraft {
namespace {

class RewrittenComparisonFinder : public clang::ASTConsumer {
 public:
  explicit RewrittenComparisonFinder(clang::DiagnosticsEngine& diagnostics) : diagnostics_(diagnostics) {}

  /// Instantiations come here too.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    const auto visit = [this](const clang::Stmt& node) {
      if (const auto* comparison = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(&node)) check(*comparison);
    };
    for (const clang::Decl* declaration : group) for_each_node(*declaration, visit);
    return true;
  }

 private:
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
