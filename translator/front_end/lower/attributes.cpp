// Attributes. One that is not known to be harmless keeps what it marks from being unfolded.
#include <clang/AST/Attr.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Advice to the compiler or the linker, or a promise that a correct program keeps.
bool is_harmless(const clang::Attr* attribute) {
  using namespace clang;
  return attribute->isImplicit() ||
         llvm::isa<AbiTagAttr, AlignedAttr, AllocAlignAttr, AllocSizeAttr, AlwaysInlineAttr, AnnotateAttr,
                   ArtificialAttr, AsmLabelAttr, C11NoReturnAttr, CXX11NoReturnAttr, ColdAttr, ConstAttr, ConstInitAttr,
                   ConstructorAttr, DeprecatedAttr, DestructorAttr, FinalAttr, FlattenAttr, FormatArgAttr, FormatAttr,
                   GNUInlineAttr, HotAttr, LeafAttr, LifetimeBoundAttr, NoDebugAttr, NoInlineAttr,
                   NoInstrumentFunctionAttr, NoReturnAttr, NoThrowAttr, NonNullAttr, OverrideAttr, PureAttr,
                   RestrictAttr, ReturnsNonNullAttr, SectionAttr, UninitializedAttr, UnusedAttr, UsedAttr,
                   VisibilityAttr, WarnUnusedResultAttr>(attribute);
}

bool bears_on_layout(const clang::Decl* decl) {
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(decl);
  return decl->hasAttr<clang::PackedAttr>() || decl->hasAttr<clang::MaxFieldAlignmentAttr>() ||
         decl->hasAttr<clang::AlignedAttr>() || decl->hasAttr<clang::NoUniqueAddressAttr>() ||
         (field != nullptr && field->isUnnamedBitField());
}

}  // namespace

std::string unknown_attribute(const clang::Decl& decl) {
  const auto found = llvm::find_if_not(decl.attrs(), is_harmless);
  return found != decl.attr_end() ? (*found)->getSpelling() : "";
}

bool has_own_layout(const clang::CXXRecordDecl& decl) {
  return bears_on_layout(&decl) || llvm::any_of(decl.fields(), bears_on_layout);
}

unsigned extra_alignment(const Lowering& lowering, const clang::VarDecl& decl) {
  const clang::QualType type = decl.getType();
  if (type->isReferenceType() || type->isIncompleteType() || type->isVariablyModifiedType()) return 0;
  const unsigned asked = std::max(decl.getMaxAlignment(), lowering.ast.getTypeAlign(type));
  return asked > lowering.ast.getTypeAlign(type.getCanonicalType()) ? asked / lowering.ast.getCharWidth() : 0;
}

bool is_accessed_unusually(const Lowering& lowering, clang::QualType type) {
  const auto* alias = type->getAs<clang::TypedefType>();
  if (alias == nullptr || type->isIncompleteType() || type->isFunctionType() || type->isVariablyModifiedType())
    return false;
  if (lowering.ast.getTypeAlign(type) < lowering.ast.getTypeAlign(type.getCanonicalType())) return true;
  for (; alias != nullptr; alias = alias->desugar()->getAs<clang::TypedefType>())
    if (alias->getDecl()->hasAttr<clang::MayAliasAttr>()) return true;
  return false;
}

}  // namespace stagecraft::front
