// The declarations that a compiler would call unused once an entry's body no longer names them.
#include <clang/AST/DeclTemplate.h>
#include <clang/Index/IndexDataConsumer.h>
#include <clang/Index/IndexingAction.h>
#include <clang/Lex/Lexer.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

bool draws_warning_if_unused(const clang::NamedDecl& decl) {
  if (decl.isImplicit() || decl.hasAttr<clang::UnusedAttr>() || decl.isTemplated()) return false;
  if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&decl))
    return field->getAccess() == clang::AS_private &&
           llvm::cast<clang::CXXRecordDecl>(field->getParent())->getTemplateInstantiationPattern() == nullptr;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl))
    return !decl.isExternallyVisible() && !function->isTemplateInstantiation() &&
           decl.getParentFunctionOrMethod() == nullptr && (!decl.isCXXClassMember() || !function->isInlined());
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  return variable != nullptr && variable->isFileVarDecl() && !decl.isExternallyVisible() &&
         !llvm::isa<clang::VarTemplateSpecializationDecl>(decl);
}

/// Sorts the uses of such declarations into those that will stay and those that may not.
class UseSorter : public clang::index::IndexDataConsumer {
 public:
  bool handleDeclOccurrence(const clang::Decl* decl, clang::index::SymbolRoleSet roles,
                            llvm::ArrayRef<clang::index::SymbolRelation> /*relations*/,
                            clang::SourceLocation /*location*/, ASTNodeInfo node) override {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(decl);
    if ((roles & static_cast<clang::index::SymbolRoleSet>(clang::index::SymbolRole::Reference)) == 0 ||
        named == nullptr || !draws_warning_if_unused(*named))
      return true;
    bool may_go = false;
    for (const clang::DeclContext* scope = node.ContainerDC; scope != nullptr; scope = scope->getParent()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (function == nullptr) continue;
      // A template may lose its instantiations, a member is only initialized, and a function cannot keep itself alive.
      may_go |= is_marked_staged(*function) || function->getCanonicalDecl() == decl->getCanonicalDecl() ||
                (llvm::isa<clang::FieldDecl>(decl) ? llvm::isa<clang::CXXConstructorDecl>(function)
                                                   : function->isTemplated() && !is_constant(*decl));
      if (is_marked_staged(*function)) in_entries.insert(decl->getCanonicalDecl());
    }
    (may_go ? passing : lasting).insert(decl->getCanonicalDecl());
    return true;
  }

  llvm::SetVector<const clang::Decl*> passing;
  llvm::SetVector<const clang::Decl*> lasting;
  llvm::DenseSet<const clang::Decl*> in_entries;

 private:
  static bool is_constant(const clang::Decl& decl) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
    return variable != nullptr && variable->mightBeUsableInConstantExpressions(decl.getASTContext());
  }
};

void add_spare(Lowering& lowering, const clang::NamedDecl& decl, std::vector<SpareName>& names) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  clang::SourceLocation begin = decl.getBeginLoc();
  if (begin.isMacroID() && !clang::Lexer::isAtStartOfMacroExpansion(begin, sources, lowering.ast.getLangOpts(), &begin))
    return;
  // Only the attribute of GNU may follow another, or stand before C++17.
  const bool is_standard = lowering.ast.getLangOpts().CPlusPlus17 && !decl.hasAttrs();
  names.push_back({decl.getNameAsString(), sources.getFilename(begin).str(), sources.getFileOffset(begin),
                   is_standard ? "[[maybe_unused]] " : "__attribute__((unused)) ",
                   llvm::isa<clang::FunctionDecl>(decl) &&
                       !decl.getDeclContext()->getRedeclContext()->lookup(decl.getDeclName()).isSingleResult()});
}

}  // namespace

std::vector<SpareName> find_spare_names(Lowering& lowering, clang::Preprocessor& preprocessor) {
  std::vector<const clang::Decl*> users;
  llvm::copy_if(lowering.ast.getTranslationUnitDecl()->decls(), std::back_inserter(users),
                [&](const clang::Decl* decl) { return !is_library(lowering, *decl); });
  UseSorter sorter;
  clang::index::IndexingOptions options;
  options.IndexImplicitInstantiation = true;
  options.IndexMacros = false;
  clang::index::indexTopLevelDecls(lowering.ast, preprocessor, users, sorter, options);
  // What a template calls is known only in its instantiations.
  for (const auto& [decl, function] : lowering.functions)
    if (!function->is_library && draws_warning_if_unused(*llvm::cast<clang::NamedDecl>(decl)))
      sorter.passing.insert(decl);
  std::vector<SpareName> names;
  for (const clang::Decl* decl : sorter.passing) {
    const bool is_reached =
        sorter.in_entries.contains(decl) || lowering.functions.contains(decl) || lowering.variables.contains(decl);
    if (is_reached && decl->isReferenced() && !sorter.lasting.contains(decl))
      add_spare(lowering, *llvm::cast<clang::NamedDecl>(decl), names);
  }
  return names;
}

}  // namespace stagecraft::front
