// Attributes. One that is not known to be harmless keeps what it marks from being unfolded.
#include <clang/AST/Attr.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/Regex.h>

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

constexpr llvm::StringLiteral optimize_mark = "stagecraft_optimize ";

/// Clang would drop GCC's attribute. This keeps it, as an annotation.
struct OptimizeAttribute : clang::ParsedAttrInfo {
  OptimizeAttribute() {
    static constexpr Spelling spellings[] = {{clang::ParsedAttr::AS_GNU, "optimize"},
                                             {clang::ParsedAttr::AS_CXX11, "gnu::optimize"}};
    OptArgs = 15;
    Spellings = spellings;
  }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* decl,
                                   const clang::ParsedAttr& written) const override {
    for (unsigned index = 0; index < written.getNumArgs(); ++index) {
      const auto* option =
          written.isArgExpr(index) ? llvm::dyn_cast<clang::StringLiteral>(written.getArgAsExpr(index)) : nullptr;
      if (option != nullptr)
        decl->addAttr(
            clang::AnnotateAttr::CreateImplicit(sema.Context, (optimize_mark + option->getString()).str(), nullptr, 0));
    }
    return AttributeApplied;
  }
};

const clang::ParsedAttrInfoRegistry::Add<OptimizeAttribute> optimize_attribute("optimize", "");

/// The options of the `#pragma GCC optimize` lines that hold at a place.
std::vector<llvm::StringRef> optimize_pragmas(const Lowering& lowering, clang::SourceLocation place) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  std::vector<llvm::StringRef> options;
  std::vector<std::size_t> pushed;
  for (const Pragma& pragma : lowering.pragmas) {
    llvm::StringRef text = pragma.text;
    if (!text.consume_front("GCC ") ||
        !sources.isBeforeInTranslationUnit(pragma.location, sources.getExpansionLoc(place)))
      continue;
    if (text.consume_front("optimize")) options.push_back(text);
    if (text == "push_options") pushed.push_back(options.size());
    if (text == "reset_options") options.clear();
    if (text != "pop_options" || pushed.empty()) continue;
    options.resize(std::min(options.size(), pushed.back()));
    pushed.pop_back();
  }
  return options;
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

std::string own_optimization(const Lowering& lowering, const clang::FunctionDecl& decl) {
  if (!lowering.program.is_for_gcc || decl.getLocation().isInvalid()) return "";
  std::vector<llvm::StringRef> lists = optimize_pragmas(lowering, decl.getLocation());
  for (const clang::AnnotateAttr* mark : decl.getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>())
    if (llvm::StringRef text = mark->getAnnotation(); text.consume_front(optimize_mark)) lists.push_back(text);
  // The others, such as O3 and unroll-loops, leave a correct program's results alone, or make them the compiler's
  // choice.
  static const llvm::Regex bears_on_meaning(
      "[a-z-]*(wrapv|trapv|rounding-math|signaling-nans|no-strict-|no-delete-null|no-finite-loops|float-store|cx-|"
      "single-precision|pack-struct|short-enums|non-call-exceptions|no-fast-math|no-unsafe-math|no-finite-math)[a-z-]"
      "*");
  llvm::SmallVector<llvm::StringRef> found;
  for (const llvm::StringRef list : lists)
    if (bears_on_meaning.match(list, &found)) return found[0].str();
  return "";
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
