#include "translator/front_end/callee_identity.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

namespace stagecraft {

std::string callee_identity(const clang::FunctionDecl& function) {
  const clang::ASTContext& ast = function.getASTContext();
  const std::string name =
      llvm::isa<clang::CXXConversionDecl>(function) ? "operator\t" : function.getNameAsString() + "\t";
  if (function.isCXXClassMember() && function.getParentFunctionOrMethod() != nullptr) return name;
  const clang::SourceLocation location = function.getCanonicalDecl()->getLocation();
  if (function.getBuiltinID() != 0 || location.isInvalid() || ast.getSourceManager().isInSystemHeader(location))
    return name;

  // A template's arguments may be lambdas or local classes, so it goes by its pattern and its parameters' references.
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern(false);
  const clang::FunctionDecl& written = *(pattern != nullptr ? pattern : &function)->getCanonicalDecl();
  std::string identity = name + written.getQualifiedNameAsString();
  clang::PrintingPolicy policy(ast.getLangOpts());
  policy.AnonymousTagLocations = false;
  identity += written.getType().getAsString(policy);
  if (const clang::TemplateArgumentList* arguments = function.getTemplateSpecializationArgs()) {
    llvm::raw_string_ostream out(identity);
    for (const clang::TemplateArgument& argument : arguments->asArray())
      if (argument.getKind() == clang::TemplateArgument::Integral && argument.getIntegralType()->isBuiltinType())
        argument.print(policy, out << ' ', /*IncludeType=*/true);
  }
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const clang::QualType type = parameter->getType().getCanonicalType();
    // The output makes a lambda's struct where it is passed, so it is an rvalue there.
    if (const auto* record = type.getNonReferenceType()->getAsCXXRecordDecl();
        record != nullptr && (record->isLambda() || record->isLocalClass() != nullptr))
      continue;
    identity += type->isLValueReferenceType() ? " &" : type->isRValueReferenceType() ? " &&" : " =";
    if (type.getNonReferenceType()->isBuiltinType())
      identity += type.getUnqualifiedType().getNonReferenceType().getAsString(policy);
  }
  return identity;
}

}  // namespace stagecraft
