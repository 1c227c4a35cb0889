// A template's variable exists, and its initializer runs, only if some code names it. Staging may remove that code.
#include <clang/AST/ExprCXX.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/library_classes.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {
namespace {

bool shows_its_existence(const clang::VarDecl& variable) {
  const Home* home = home_of(top_namespace(variable));
  const clang::ASTContext& ast = variable.getASTContext();
  const clang::Expr* start = variable.getInit();
  return (home == nullptr || !home->is_stateless) &&
         (variable.needsDestruction(ast) != clang::QualType::DK_none ||
          (start != nullptr && !variable.hasConstantInitialization() && start->HasSideEffects(ast)));
}

/// Null unless the compiler makes its definition only on use.
const clang::Decl* made_on_use(const clang::Decl* named) {
  if (const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(named))
    return function->isTemplateInstantiation() || function->isDefaulted() ? function->getDefinition() : nullptr;
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named);
  const bool is_made = variable != nullptr && !variable->isLocalVarDeclOrParm() &&
                       variable->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
  return is_made ? variable->getDefinition() : nullptr;
}

}  // namespace

std::string variable_instantiated_by(const clang::FunctionDecl& entry, llvm::DenseSet<const clang::Decl*>& searched) {
  std::vector<const clang::Decl*> pending = {&entry};
  const auto reach = [&](const clang::Decl* named) {
    if (const clang::Decl* made = made_on_use(named); made != nullptr && searched.insert(made).second)
      pending.push_back(made);
  };
  while (!pending.empty()) {
    const clang::Decl& current = *pending.back();
    pending.pop_back();
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&current);
        variable != nullptr && shows_its_existence(*variable)) {
      searched.clear();  // Another entry may come to it the same way.
      return variable->getNameAsString();
    }
    for_each_node(current, [&](const clang::Stmt& node) {
      if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node)) reach(name->getDecl());
      if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&node)) reach(member->getMemberDecl());
      if (const auto* made = llvm::dyn_cast<clang::CXXInheritedCtorInitExpr>(&node)) reach(made->getConstructor());
      if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&node)) reach(made->getConstructor());
      if (!llvm::isa<clang::CXXConstructExpr, clang::InitListExpr>(node)) return;
      const clang::Type* type = llvm::cast<clang::Expr>(node).getType()->getBaseElementTypeUnsafe();
      if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl())
        for (const clang::CXXMethodDecl* method : record->methods())
          if (method->isVirtual() || llvm::isa<clang::CXXDestructorDecl>(method)) reach(method);
    });
  }
  return "";
}

}  // namespace stagecraft::front
