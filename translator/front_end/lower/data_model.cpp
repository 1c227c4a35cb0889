// Where the source depends on the width of `long`, which C output has to assert.
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

using ir::WordUse;

bool is_long(clang::QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Long) ||
         type->isSpecificBuiltinType(clang::BuiltinType::ULong);
}

/// By the names that the type is written with. One that comes from elsewhere counts there.
WordUse word_use_of(const Lowering& lowering, clang::QualType written, WordUse if_long = WordUse::Arithmetic) {
  static const llvm::Regex is_fixed("int(_least|_fast)?64_t$|intmax_t$");
  const clang::Type& type = *written;
  if (llvm::isa<clang::SubstTemplateTypeParmType, clang::DeducedType, clang::DecltypeType>(type)) return WordUse::None;
  if (const auto* alias = llvm::dyn_cast<clang::TypedefType>(&type)) {
    if (is_fixed.match(alias->getDecl()->getName())) return WordUse::None;
    if (is_library(lowering, *alias->getDecl())) if_long = WordUse::Sizes;
  }
  if (const auto* use = llvm::dyn_cast<clang::TemplateSpecializationType>(&type)) {
    WordUse most = WordUse::None;
    for (const clang::TemplateArgument& argument : use->template_arguments())
      if (argument.getKind() == clang::TemplateArgument::Type)
        most = std::max(most, word_use_of(lowering, argument.getAsType(), if_long));
    return most;
  }
  const clang::QualType next = type.getLocallyUnqualifiedSingleStepDesugaredType();
  if (next.getTypePtr() != &type) return word_use_of(lowering, next, if_long);
  if (!type.getPointeeType().isNull()) return word_use_of(lowering, type.getPointeeType(), if_long);
  if (const auto* array = llvm::dyn_cast<clang::ArrayType>(&type))
    return word_use_of(lowering, array->getElementType(), if_long);
  return is_long(written) ? if_long : WordUse::None;
}

bool has_one_size(const Lowering& lowering, clang::QualType type) {
  type = lowering.ast.getBaseElementType(type.getNonReferenceType());
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (word_use_of(lowering, type) != WordUse::None) return false;
  if (record == nullptr)
    return (type->isArithmeticType() || type->isEnumeralType()) &&
           !type->isSpecificBuiltinType(clang::BuiltinType::LongDouble);
  return !record->isDynamicClass() &&
         llvm::all_of(record->bases(), [&](const auto& base) { return has_one_size(lowering, base.getType()); }) &&
         llvm::all_of(record->fields(), [&](const clang::FieldDecl* field) {
           return !field->getType()->isReferenceType() && has_one_size(lowering, field->getType());
         });
}

/// `1L` and LONG_MAX, but not 3000000000 or INT64_C(1).
bool is_long_by_choice(const Lowering& lowering, const clang::IntegerLiteral& literal) {
  if (!is_long(literal.getType())) return false;
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  for (clang::SourceLocation at = literal.getLocation(); at.isMacroID(); at = sources.getImmediateMacroCallerLoc(at)) {
    const llvm::StringRef macro = clang::Lexer::getImmediateMacroName(at, sources, lowering.ast.getLangOpts());
    if (macro.contains("INT64") || macro.contains("INTMAX")) return false;
    if (macro.contains("LONG_M") || macro == "SIZE_MAX") return true;
  }
  return literal.getValue().isIntN(31);
}

WordUse word_use_of(const Lowering& lowering, const clang::Expr& expr) {
  if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expr))
    return has_one_size(lowering, size->getTypeOfArgument()) ? WordUse::None : WordUse::Arithmetic;
  if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&expr))
    return has_one_size(lowering, offset->getTypeSourceInfo()->getType()) ? WordUse::None : WordUse::Arithmetic;
  if (const auto* literal = llvm::dyn_cast<clang::IntegerLiteral>(&expr))
    return is_long_by_choice(lowering, *literal) ? WordUse::Arithmetic : WordUse::None;
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expr))
    return binary->getLHS()->getType()->isPointerType() && is_long(expr.getType()) ? WordUse::Sizes : WordUse::None;
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&expr);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  // A format has named the type of such an argument.
  if (callee != nullptr && callee->isVariadic() &&
      llvm::any_of(call->arguments(), [](const clang::Expr* argument) { return is_long(argument->getType()); }))
    return WordUse::Arithmetic;
  const bool names_type =
      llvm::isa<clang::DeclRefExpr, clang::MemberExpr, clang::CallExpr, clang::ExplicitCastExpr>(expr);
  return names_type ? word_use_of(lowering, expr.getType()) : WordUse::None;
}

}  // namespace

void note_word_use(Lowering& lowering, const clang::Expr& expr) {
  WordUse& most = lowering.program.semantics.word_use;
  if (most != WordUse::Arithmetic) most = std::max(most, word_use_of(lowering, expr));
}

void note_char_use(Lowering& lowering, const clang::Decl& decl) {
  const auto is_ascii = [&](const clang::Expr& expr) {
    clang::Expr::EvalResult known;
    return expr.EvaluateAsInt(known, lowering.ast) && known.Val.getInt().ult(128) && !known.Val.getInt().isNegative();
  };
  const auto is_neutral = [&](const clang::Expr* side) {
    return side->IgnoreParenImpCasts()->getType()->isCharType() || is_ascii(*side);
  };
  llvm::SmallPtrSet<const clang::Stmt*, 8> compared;
  for_each_node(decl, [&](const clang::Stmt& node) {
    const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&node);
    if (binary != nullptr && binary->isEqualityOp() && is_neutral(binary->getLHS()) && is_neutral(binary->getRHS()))
      compared.insert({binary->getLHS(), binary->getRHS()});
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
    if (cast == nullptr || compared.contains(cast) || cast->isValueDependent() ||
        (cast->getCastKind() != clang::CK_IntegralCast && cast->getCastKind() != clang::CK_IntegralToFloating))
      return;
    const clang::QualType from = cast->getSubExpr()->getType();
    const bool is_char =
        lowering.ast.hasSameUnqualifiedType(from, lowering.ast.CharTy) && !cast->getType()->isCharType();
    if ((!is_char && !from->isWideCharType()) || is_ascii(*cast->getSubExpr())) return;
    (is_char ? lowering.program.semantics.widens_char : lowering.program.semantics.widens_wchar) = true;
  });
}

void note_word_use(Lowering& lowering, clang::QualType type) {
  WordUse& most = lowering.program.semantics.word_use;
  most = std::max(most, word_use_of(lowering, type));
}

}  // namespace stagecraft::front
