#include "translator/front_end/mutability.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "translator/front_end/library_classes.h"

namespace stagecraft {
namespace {

using SeenTypes = llvm::SmallPtrSetImpl<const clang::Type*>;

bool reaches_mutable(clang::QualType type, SeenTypes& seen);

bool any_reaches_mutable(llvm::ArrayRef<clang::TemplateArgument> arguments, SeenTypes& seen) {
  return llvm::any_of(arguments, [&](const clang::TemplateArgument& argument) {
    if (argument.getKind() == clang::TemplateArgument::Pack) return any_reaches_mutable(argument.pack_elements(), seen);
    return argument.getKind() == clang::TemplateArgument::Type && reaches_mutable(argument.getAsType(), seen);
  });
}

/// Whether a const object of this type can still be used to change something, or see something change.
bool reaches_mutable(clang::QualType type, SeenTypes& seen) {
  const clang::Type* base = type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (!seen.insert(base).second || base->isFunctionPointerType() || base->isFunctionReferenceType()) return false;
  if (base->isPointerType() || base->isReferenceType()) {
    const clang::QualType pointee = base->getPointeeType();
    return !pointee.isConstQualified() || pointee.isVolatileQualified() || reaches_mutable(pointee, seen);
  }
  const clang::CXXRecordDecl* record = base->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return false;
  const auto* specialization = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  const front::Traits traits = front::library_traits(*record);
  if (specialization != nullptr && traits.has(front::Trait::DeepConst))
    return any_reaches_mutable(specialization->getTemplateArgs().asArray(), seen);
  const auto field_reaches = [&](const clang::FieldDecl* field) {
    return field->isMutable() || field->getType().isVolatileQualified() || reaches_mutable(field->getType(), seen);
  };
  return traits.has(front::Trait::Erasing) || llvm::any_of(record->fields(), field_reaches) ||
         llvm::any_of(record->bases(), [&](const auto& parent) { return reaches_mutable(parent.getType(), seen); });
}

/// The object behind such a pointer may be of a class with mutable members, and on the heap the guard would not see
/// them.
bool points_to_any_derived(clang::QualType type, SeenTypes& seen) {
  const clang::Type* base = type.getCanonicalType()->getBaseElementTypeUnsafe();
  const bool is_indirect = base->isPointerType() || base->isReferenceType();
  const clang::CXXRecordDecl* record = is_indirect ? base->getPointeeCXXRecordDecl() : base->getAsCXXRecordDecl();
  if (!seen.insert(base).second || record == nullptr || !record->hasDefinition()) return false;
  if (is_indirect && record->isPolymorphic() && !record->isEffectivelyFinal()) return true;
  const auto holds_one = [&](const auto& part) { return points_to_any_derived(part->getType(), seen); };
  return llvm::any_of(record->fields(), holds_one) ||
         llvm::any_of(llvm::make_pointer_range(record->bases()), holds_one);
}

bool reads_a_local(const clang::Stmt& stmt, const clang::VarDecl& variable) {
  if (llvm::isa<clang::CXXThisExpr>(stmt)) return true;
  if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(&stmt)) {
    const auto* other = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
    const bool is_local = other != nullptr ? other->hasLocalStorage() : llvm::isa<clang::BindingDecl>(use->getDecl());
    return is_local && use->getDecl()->getDeclContext()->Encloses(variable.getDeclContext()) &&
           use->isNonOdrUse() == clang::NOUR_None;
  }
  return llvm::any_of(stmt.children(),
                      [&](const clang::Stmt* child) { return child != nullptr && reads_a_local(*child, variable); });
}

}  // namespace

bool depends_on_first_call(const clang::VarDecl& variable) {
  const clang::Expr* initializer = variable.getAnyInitializer();
  return initializer != nullptr && variable.isStaticLocal() && reads_a_local(*initializer, variable);
}

bool is_steady(const clang::FieldDecl& field) {
  const clang::QualType type = field.getASTContext().getBaseElementType(field.getType());
  llvm::SmallPtrSet<const clang::Type*, 8> seen;
  return type.isConstQualified() && !type.isVolatileQualified() && !reaches_mutable(type, seen);
}

bool is_steady(const clang::VarDecl& variable) {
  const clang::QualType type = variable.getASTContext().getBaseElementType(variable.getType().getNonReferenceType());
  if (!type.isConstQualified() || type.isVolatileQualified() || variable.isWeak() ||
      variable.getAnyInitializer() == nullptr || depends_on_first_call(variable))
    return false;
  llvm::SmallPtrSet<const clang::Type*, 8> seen;
  if (reaches_mutable(type, seen)) return false;
  seen.clear();
  const clang::VarDecl* definition = variable.getInitializingDeclaration();
  return (definition != nullptr && definition->hasConstantInitialization()) ||
         !points_to_any_derived(variable.getType(), seen);
}

}  // namespace stagecraft
