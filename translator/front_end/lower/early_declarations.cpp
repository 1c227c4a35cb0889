// Declares a class ahead of its place in the source, so that the condition of a template's instance can name it.
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Empty unless each parameter is a plain type, or a number of a builtin type.
std::string template_head(const clang::ClassTemplateDecl& pattern) {
  if (pattern.hasAssociatedConstraints()) return "";
  std::vector<std::string> parameters;
  for (const clang::NamedDecl* parameter : *pattern.getTemplateParameters()) {
    const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    if (value != nullptr ? !value->getType()->isBuiltinType() : !llvm::isa<clang::TemplateTypeParmDecl>(parameter))
      return "";
    const std::string kind =
        value != nullptr ? value->getType().getCanonicalType().getAsString(pattern.getASTContext().getPrintingPolicy())
                         : "class";
    parameters.push_back(kind + (parameter->isParameterPack() ? "..." : ""));
  }
  return "template <" + llvm::join(parameters, ", ") + "> ";
}

}  // namespace

std::string early_declaration(const clang::CXXRecordDecl& record) {
  if (record.getIdentifier() == nullptr || record.hasAttr<clang::AbiTagAttr>() ||
      record.getDeclContext()->getRedeclContext()->lookup(record.getDeclName()).empty())
    return "";
  std::string text = record.getKindName().str() + " " + record.getNameAsString() + ";";
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record)) {
    const std::string head = template_head(*instance->getSpecializedTemplate());
    if (head.empty()) return "";
    text.insert(0, head);
  }
  for (const clang::DeclContext* scope = record.getDeclContext(); !scope->isTranslationUnit();
       scope = scope->getParent()) {
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    if (space == nullptr) return "";
    const auto is_other = [&](const clang::NamedDecl* found) {
      return !found->getDeclContext()->Equals(record.getDeclContext());
    };
    if (llvm::any_of(scope->getParent()->getRedeclContext()->lookup(record.getDeclName()), is_other)) return "";
    const std::string name = space->isAnonymousNamespace() ? "" : space->getNameAsString() + " ";
    text = (space->isInline() ? "inline namespace " : "namespace ") + name + "{ " + text + " }";
  }
  return text;
}

}  // namespace stagecraft::front
