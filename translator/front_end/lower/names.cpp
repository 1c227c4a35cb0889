// Where declarations stand, whose they are, and how they are spelled.
#include <clang/AST/DeclLookups.h>
#include <clang/Basic/SourceManager.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {

Place place_of(const Lowering& lowering, clang::SourceLocation location) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(location), false);
  if (presumed.isInvalid())
    return lowering.function != nullptr ? lowering.function->place : Place{lowering.program.file};
  return {presumed.getFilename(), presumed.getLine(), presumed.getColumn()};
}

clang::PrintingPolicy printing_policy(const Lowering& lowering) {
  clang::PrintingPolicy policy(lowering.ast.getLangOpts());
  policy.SuppressUnwrittenScope = true;
  policy.SuppressTagKeyword = true;
  policy.AnonymousTagLocations = false;
  policy.AlwaysIncludeTypeForTemplateArgument = true;
  return policy;
}

std::string qualified_name(Lowering& lowering, const clang::NamedDecl& decl) {
  std::string name = decl.getNameAsString();
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl); tag != nullptr && name.empty()) {
    if (const auto* alias = tag->getTypedefNameForAnonDecl()) name = alias->getNameAsString();
  }
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (scope->isFunctionOrMethod()) break;
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope)) {
      if (!space->isAnonymousNamespace() && !space->isInline()) name.insert(0, space->getNameAsString() + "::");
    } else if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(scope); tag != nullptr && tag->hasNameForLinkage()) {
      const auto* specialization = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(tag);
      if (specialization == nullptr) return qualified_name(lowering, *tag) + "::" + name;
      // Clang's own spelling loses the types of values, and the last digits.
      if (!is_library(lowering, *tag))
        return qualified_name(lowering, *tag) +
               template_arguments_text(lowering, specialization->getTemplateArgs().asArray()) + "::" + name;
      return type_of_tag(*tag).getCanonicalType().getAsString(printing_policy(lowering)) + "::" + name;
    }
  }
  return name;
}

bool is_library(const Lowering& lowering, const clang::Decl& decl) {
  // A user may add to namespace std. The others are libraries even where they are found through -I.
  const llvm::StringRef space = top_namespace(decl);
  // It has marks, and is staged as the user's own code is.
  if (space == "stage::diff") return false;
  if (space == "stage" || (space != "std" && home_of(space) != nullptr)) return true;
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
  if (function != nullptr && function->getBuiltinID() != 0 && !function->hasBody()) return true;
  return decl.getLocation().isInvalid() || lowering.ast.getSourceManager().isInSystemHeader(decl.getLocation());
}

void note_hidden_names(Program& program, const clang::DeclContext& scope) {
  for (const clang::DeclContextLookupResult& found : scope.getPrimaryContext()->lookups()) {
    const bool is_own_name = !found.empty() && found.front()->isImplicit();
    if (!found.empty() && !is_own_name) program.hidden_names.insert(found.front()->getNameAsString());
  }
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&scope)) {
    for (const clang::CXXBaseSpecifier& base : record->bases())
      note_hidden_names(program, *base.getType()->getAsCXXRecordDecl());
  }
}

Visibility visibility_of(Lowering& lowering, const clang::NamedDecl& decl) {
  Visibility visibility;
  if (is_library(lowering, decl)) return visibility;
  const clang::Decl* outermost = decl.getCanonicalDecl();
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl); tag != nullptr && tag->getDefinition() != nullptr) {
    outermost = tag->getDefinition();
  }
  // A member function's body sees the whole of its class.
  while (const auto* owner = llvm::dyn_cast<clang::CXXRecordDecl>(outermost->getDeclContext())) {
    const clang::AccessSpecifier access = outermost->getAccessUnsafe();
    if (visibility.private_to == nullptr && (access == clang::AS_private || access == clang::AS_protected)) {
      visibility.private_to = &declare_record(lowering, *owner);
    }
    outermost = owner;
  }
  if (outermost->getDeclContext()->isFunctionOrMethod()) return visibility;
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::SourceLocation location = sources.getExpansionLoc(outermost->getLocation());
  const auto is_earlier = [&](clang::SourceLocation entry) {
    return sources.isBeforeInTranslationUnit(entry, location);
  };
  visibility.first_entry =
      llvm::partition_point(lowering.entry_locations, is_earlier) - lowering.entry_locations.begin();
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(outermost);
      record != nullptr && visibility.first_entry != 0)
    visibility.outermost = &declare_record(lowering, *record);
  return visibility;
}

}  // namespace stagecraft::front
