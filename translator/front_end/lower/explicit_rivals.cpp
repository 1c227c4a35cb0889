// An implicit conversion is printed as `T(x)`, where the explicit constructors and conversions compete with it too.
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

bool is_explicit(const clang::FunctionDecl* function) {
  return function != nullptr && clang::ExplicitSpecifier::getFromDecl(function).isSpecified();
}

bool is_same_but_for_qualifiers(const clang::ASTContext& ast, clang::QualType a, clang::QualType b) {
  return ast.hasSameUnqualifiedType(a.getNonReferenceType(), b.getNonReferenceType());
}

bool may_take_same_arguments(const clang::FunctionDecl& rival, const clang::FunctionDecl& chosen) {
  const auto may_fit = [&](const auto& parameters) {
    const auto& [rivals, ours] = parameters;
    return rivals->getType()->isDependentType() ||
           is_same_but_for_qualifiers(chosen.getASTContext(), rivals->getType(), ours->getType());
  };
  return rival.getNumParams() != 0 && rival.getMinRequiredArguments() <= chosen.getNumParams() &&
         llvm::all_of(llvm::zip(rival.parameters(), chosen.parameters()), may_fit);
}

bool has_explicit_rival(const clang::CXXConversionDecl& chosen, const clang::CXXRecordDecl& object) {
  return llvm::any_of(object.getVisibleConversionFunctions(), [&](const clang::NamedDecl* other) {
    const clang::FunctionDecl* rival = other->getUnderlyingDecl()->getAsFunction();
    // A template loses to any function that fits as well.
    return is_explicit(rival) &&
           (rival->isTemplated()
                ? chosen.getPrimaryTemplate() != nullptr || chosen.isConst()
                : is_same_but_for_qualifiers(chosen.getASTContext(), rival->getReturnType(), chosen.getReturnType()));
  });
}

}  // namespace

bool has_explicit_rival(const Lowering& lowering, const clang::CXXConstructExpr& construction) {
  const clang::CXXConstructorDecl& chosen = *construction.getConstructor();
  if (is_library(lowering, chosen) || is_explicit(&chosen) || construction.getParenOrBraceRange().isValid() ||
      construction.getNumArgs() == 0)
    return false;
  return llvm::any_of(chosen.getParent()->lookup(chosen.getDeclName()), [&](const clang::NamedDecl* other) {
    const clang::FunctionDecl* rival = other->getUnderlyingDecl()->getAsFunction();
    return is_explicit(rival) && may_take_same_arguments(*rival, chosen);
  });
}

bool may_lose_to_explicit(const Lowering& lowering, const clang::Expr& expr) {
  if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expr))
    return construction->getConstructor()->getPrimaryTemplate() != nullptr &&
           has_explicit_rival(lowering, *construction);
  const auto* call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&expr);
  const auto* chosen = llvm::dyn_cast_or_null<clang::CXXConversionDecl>(call ? call->getMethodDecl() : nullptr);
  if (chosen == nullptr || is_explicit(chosen) || is_library(lowering, *chosen)) return false;
  return has_explicit_rival(*chosen, *call->getImplicitObjectArgument()->getBestDynamicClassType());
}

}  // namespace stagecraft::front
