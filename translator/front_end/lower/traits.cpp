// The specializations by which a library learns about a class of the user's, such as std::numeric_limits.
#include <clang/AST/DeclTemplate.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Whether a partial specialization names the class, or its template. Any other would fit a like class too.
bool asks_for_its_name(const clang::TemplateArgumentList& pattern) {
  const clang::QualType first = pattern[0].getAsType().getCanonicalType();
  const auto* instance = first->getAs<clang::TemplateSpecializationType>();
  return first->isRecordType() || (instance != nullptr && llvm::isa_and_nonnull<clang::ClassTemplateDecl>(
                                                              instance->getTemplateName().getAsTemplateDecl()));
}

void add_own_names(const clang::CXXRecordDecl& trait, const clang::CXXRecordDecl& subject,
                   std::set<std::string>& hidden, TraitOfClass& found) {
  for (const clang::Decl* member : trait.decls()) {
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(member);
    if (alias == nullptr || !hidden.insert(alias->getNameAsString()).second) continue;
    const clang::CXXRecordDecl* named = alias->getUnderlyingType()->getAsCXXRecordDecl();
    if (named != nullptr && named->getCanonicalDecl() == &subject) found.own_names.push_back(alias->getNameAsString());
  }
  for (const clang::CXXBaseSpecifier& base : trait.bases())
    add_own_names(*base.getType()->getAsCXXRecordDecl(), subject, hidden, found);
}

/// Null unless the instance is special to one class, which is its first argument.
template <class Partial, class Instance>
const clang::CXXRecordDecl* subject_of(const Instance& instance) {
  const clang::TemplateArgumentList& arguments = instance.getTemplateArgs();
  if (arguments.size() == 0 || arguments[0].getKind() != clang::TemplateArgument::Type ||
      arguments[0].getAsType().hasQualifiers())
    return nullptr;
  const clang::CXXRecordDecl* subject = arguments[0].getAsType()->getAsCXXRecordDecl();
  const auto* partial = llvm::dyn_cast<Partial*>(instance.getSpecializedTemplateOrPartial());
  const bool is_special =
      instance.isExplicitSpecialization() || (partial != nullptr && asks_for_its_name(partial->getTemplateArgs()));
  return subject != nullptr && is_special ? subject->getCanonicalDecl() : nullptr;
}

void find_traits(Lowering& lowering, const clang::DeclContext& scope, TraitsByClass& traits) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      find_traits(lowering, *llvm::cast<clang::DeclContext>(declaration), traits);
    const auto* any = llvm::dyn_cast<clang::TemplateDecl>(declaration);
    if (any == nullptr || !any->isCanonicalDecl() ||
        llvm::cast<clang::TemplateDecl>(any->getMostRecentDecl())->getTemplateParameters()->getMinRequiredArguments() !=
            1)
      continue;
    const auto add = [&](const clang::CXXRecordDecl* subject, bool is_variable) -> TraitOfClass& {
      std::vector<TraitOfClass>& known = traits[subject];
      const std::string name = qualified_name(lowering, *any);
      if (known.empty() || known.back().name != name) known.push_back({name, is_variable});
      return known.back();
    };
    if (const auto* pattern = llvm::dyn_cast<clang::VarTemplateDecl>(any))
      for (const clang::VarTemplateSpecializationDecl* instance : pattern->specializations())
        if (const auto* subject = subject_of<clang::VarTemplatePartialSpecializationDecl>(*instance))
          add(subject, true);
    if (const auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(any)) {
      for (const clang::ClassTemplateSpecializationDecl* instance : pattern->specializations()) {
        const auto* subject = subject_of<clang::ClassTemplatePartialSpecializationDecl>(*instance);
        if (subject == nullptr || !instance->hasDefinition()) continue;
        TraitOfClass& trait = add(subject, false);
        std::set<std::string> hidden(trait.own_names.begin(), trait.own_names.end());
        add_own_names(*instance->getDefinition(), *subject, hidden, trait);
      }
    }
  }
}

}  // namespace

TraitsByClass find_traits(Lowering& lowering) {
  TraitsByClass traits;
  find_traits(lowering, *lowering.ast.getTranslationUnitDecl(), traits);
  return traits;
}

}  // namespace stagecraft::front
