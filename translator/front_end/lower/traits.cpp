// The specializations by which a library learns about a class of the user's, such as std::numeric_limits.
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/TypeOrdering.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Whether a partial specialization names a class, or its template. Any other would fit a like class too.
bool asks_for_a_name(const clang::TemplateArgument& pattern) {
  if (pattern.getKind() != clang::TemplateArgument::Type) return false;
  const clang::QualType type = pattern.getAsType().getCanonicalType();
  const auto* instance = type->getAs<clang::TemplateSpecializationType>();
  return type->isRecordType() || (instance != nullptr && llvm::isa_and_nonnull<clang::ClassTemplateDecl>(
                                                             instance->getTemplateName().getAsTemplateDecl()));
}

class TraitFinder {
 public:
  TraitFinder(Lowering& lowering, llvm::ArrayRef<const Type*> classes) : lowering_(lowering) {
    for (const Type* plain : classes)
      if (const clang::QualType type = lowering.clang_types.lookup(plain->bare()); !type.isNull())
        classes_[type.getCanonicalType().getUnqualifiedType()] = plain;
  }

  void search(const clang::DeclContext& scope) {
    for (const clang::Decl* declaration : scope.decls()) {
      if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
        search(*llvm::cast<clang::DeclContext>(declaration));
      if (!declaration->isCanonicalDecl()) continue;
      if (const auto* pattern = llvm::dyn_cast<clang::VarTemplateDecl>(declaration))
        for (const clang::VarTemplateSpecializationDecl* instance : pattern->specializations())
          consider<clang::VarTemplatePartialSpecializationDecl>(*instance);
      if (const auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration)) {
        for (const clang::ClassTemplateSpecializationDecl* instance : pattern->specializations()) {
          std::set<std::string> hidden;
          if (instance->hasDefinition() && consider<clang::ClassTemplatePartialSpecializationDecl>(*instance))
            add_own_names(*instance->getDefinition(), hidden);
        }
      }
    }
  }

  std::vector<TraitOfClass> found;

 private:
  const Type* class_of(const clang::TemplateArgument& argument) const {
    return argument.getKind() == clang::TemplateArgument::Type
               ? classes_.lookup(argument.getAsType().getCanonicalType())
               : nullptr;
  }

  /// False unless it is special to one of the classes, and its other arguments can be written.
  template <class Partial, class Instance>
  bool consider(const Instance& instance) {
    const llvm::ArrayRef<clang::TemplateArgument> arguments = instance.getTemplateArgs().asArray();
    const auto* partial = llvm::dyn_cast<Partial*>(instance.getSpecializedTemplateOrPartial());
    bool is_special = false;
    for (const auto& [index, argument] : llvm::enumerate(arguments))
      is_special |=
          class_of(argument) != nullptr && (instance.isExplicitSpecialization() ||
                                            (partial != nullptr && asks_for_a_name(partial->getTemplateArgs()[index])));
    if (!is_special) return false;
    TraitOfClass trait = {qualified_name(lowering_, *instance.getSpecializedTemplate()),
                          llvm::isa<clang::VarDecl>(instance)};
    for (const clang::TemplateArgument& argument : arguments) {
      TraitOfClass::Argument& added = trait.arguments.emplace_back();
      added.plain = class_of(argument);
      if (added.plain != nullptr) continue;
      const bool is_type = argument.getKind() == clang::TemplateArgument::Type;
      if (is_type ? argument.getAsType()->hasUnnamedOrLocalType()
                  : argument.getKind() != clang::TemplateArgument::Integral)
        return false;
      added.is_number = is_type && argument.getAsType()->isArithmeticType() && !argument.getAsType().hasQualifiers();
      added.text = llvm::StringRef(template_arguments_text(lowering_, argument)).drop_front().drop_back().str();
    }
    found.push_back(std::move(trait));
    return true;
  }

  void add_own_names(const clang::CXXRecordDecl& trait, std::set<std::string>& hidden) {
    std::vector<TraitOfClass::Argument>& arguments = found.back().arguments;
    for (const clang::Decl* member : trait.decls()) {
      const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(member);
      if (alias == nullptr || !hidden.insert(alias->getNameAsString()).second) continue;
      const Type* named = class_of(alias->getUnderlyingType());
      const auto argument = std::ranges::find(arguments, named, &TraitOfClass::Argument::plain);
      if (named != nullptr && argument != arguments.end()) argument->aliases.push_back(alias->getNameAsString());
    }
    for (const clang::CXXBaseSpecifier& base : trait.bases())
      add_own_names(*base.getType()->getAsCXXRecordDecl(), hidden);
  }

  Lowering& lowering_;
  llvm::DenseMap<clang::QualType, const Type*> classes_;
};

}  // namespace

std::vector<TraitOfClass> find_traits(Lowering& lowering, llvm::ArrayRef<const Type*> classes) {
  TraitFinder finder(lowering, classes);
  if (!classes.empty()) finder.search(*lowering.ast.getTranslationUnitDecl());
  return std::move(finder.found);
}

}  // namespace stagecraft::front
