#include "translator/front_end/lower/eigen.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/StringSwitch.h>

#include "translator/front_end/tree/eigen.h"

namespace stagecraft::front {
namespace {

/// An enumerator of the DenseBase that `decl` is, or derives from.
std::optional<std::int64_t> dense_trait(const Lowering& lowering, const clang::CXXRecordDecl& decl,
                                        llvm::StringRef name) {
  const clang::CXXRecordDecl* definition = decl.getDefinition();
  if (definition == nullptr || top_namespace(decl) != "Eigen") return std::nullopt;
  if (definition->getName() == "DenseBase") {
    const auto* trait = definition->lookup(&lowering.ast.Idents.get(name)).find_first<clang::EnumConstantDecl>();
    return trait != nullptr ? std::optional(trait->getInitVal().getExtValue()) : std::nullopt;
  }
  for (const clang::CXXBaseSpecifier& base : definition->bases()) {
    if (const auto trait = dense_trait(lowering, *base.getType()->getAsCXXRecordDecl(), name)) return trait;
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t count_coefficients(const Lowering& lowering, const clang::CXXRecordDecl& decl) {
  const std::optional<std::int64_t> size = dense_trait(lowering, decl, "SizeAtCompileTime");
  if (!size) return 0;
  return *size > 0 ? static_cast<std::uint64_t>(*size) : open_size;
}

Expr* lower_fixed_extent(Lowering& lowering, const clang::CallExpr& call) {
  const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  if (member == nullptr || call.getNumArgs() != 0 || member->getMethodDecl()->getIdentifier() == nullptr)
    return nullptr;
  const llvm::StringRef trait = llvm::StringSwitch<llvm::StringRef>(member->getMethodDecl()->getName())
                                    .Case("rows", "RowsAtCompileTime")
                                    .Case("cols", "ColsAtCompileTime")
                                    .Case("size", "SizeAtCompileTime")
                                    .Default("");
  const clang::Expr& object = *member->getImplicitObjectArgument()->IgnoreParenImpCasts();
  const clang::CXXRecordDecl* record = object.getType()->getAsCXXRecordDecl();
  if (trait.empty() || record == nullptr || object.HasSideEffects(lowering.ast)) return nullptr;
  const std::int64_t extent = dense_trait(lowering, *record, trait).value_or(-1);
  if (extent < 0) return nullptr;
  return integer_literal(lowering, call.getType(), extent, place_of(lowering, call.getExprLoc()));
}

bool is_eigen_accessor(const clang::FunctionDecl& decl) {
  static const llvm::StringSet<> names = {"operator()", "operator[]", "coeff", "x",    "y",   "z",
                                          "w",          "rows",       "cols",  "size", "data"};
  return top_namespace(decl) == "Eigen" && decl.isCXXClassMember() && names.contains(decl.getNameAsString()) &&
         decl.getReturnType().getNonReferenceType()->isScalarType();
}

}  // namespace stagecraft::front
