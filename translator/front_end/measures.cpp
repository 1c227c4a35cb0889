#include "translator/front_end/measures.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace stagecraft {
namespace {

/// Empty for a type that is no number, nor an array of known size.
std::string format_of(clang::QualType type, const clang::ASTContext& ast) {
  if (const clang::ConstantArrayType* array = ast.getAsConstantArrayType(type))
    return "an array of " + std::to_string(array->getZExtSize());
  if (type->isRealFloatingType()) {
    return "a floating-point number with " +
           std::to_string(llvm::APFloat::semanticsPrecision(ast.getFloatTypeSemantics(type))) + " bits of precision";
  }
  if (!type->isBuiltinType() || !type->isIntegerType()) return "";
  return (type->isSignedIntegerType() ? "a signed integer of " : "an unsigned integer of ") +
         std::to_string(ast.getIntWidth(type)) + " bits";
}

/// Of a class of the user's with bit-fields, which each ABI packs in its own way, or of what holds or points to one.
std::string layout_of(clang::QualType type, const clang::ASTContext& ast) {
  const clang::RecordDecl* record = type->getPointeeOrArrayElementType()->getAsRecordDecl();
  if (record == nullptr || (record = record->getDefinition()) == nullptr || record->isInvalidDecl() ||
      ast.getSourceManager().isInSystemHeader(record->getLocation()))
    return "";
  const auto has_bits = [&](const clang::FieldDecl* field) {
    return field->isBitField() || (!field->getType()->isPointerType() && !layout_of(field->getType(), ast).empty());
  };
  if (llvm::none_of(record->fields(), has_bits)) return "";
  const clang::ASTRecordLayout& layout = ast.getASTRecordLayout(record);
  return "of a class of " + std::to_string(layout.getSize().getQuantity()) + " bytes that are aligned to " +
         std::to_string(layout.getAlignment().getQuantity());
}

/// What an `offsetof` takes from the platform, where an index keeps it from having one value.
std::string steps_of(const clang::OffsetOfExpr& offset, const clang::ASTContext& ast) {
  const auto size_of = [&](clang::QualType type) { return std::to_string(ast.getTypeSizeInChars(type).getQuantity()); };
  std::string text = "an offset in a class of " + size_of(offset.getTypeSourceInfo()->getType()) + " bytes";
  for (unsigned i = 0; i < offset.getNumComponents(); ++i) {
    if (offset.getComponent(i).getKind() != clang::OffsetOfNode::Field) continue;
    const clang::FieldDecl* field = offset.getComponent(i).getField();
    text += ", with `" + field->getNameAsString() + "` at " +
            std::to_string(ast.getFieldOffset(field) / ast.getCharWidth());
    if (const clang::ArrayType* array = ast.getAsArrayType(field->getType()))
      text += " in steps of " + size_of(array->getElementType());
  }
  return text;
}

bool is_whole_macro(const clang::Expr& expr, const clang::ASTContext& ast) {
  return expr.getBeginLoc().isMacroID() && expr.getEndLoc().isMacroID() &&
         clang::Lexer::isAtStartOfMacroExpansion(expr.getBeginLoc(), ast.getSourceManager(), ast.getLangOpts()) &&
         clang::Lexer::isAtEndOfMacroExpansion(expr.getEndLoc(), ast.getSourceManager(), ast.getLangOpts());
}

}  // namespace

void add_measures(const clang::Stmt& node, const clang::ASTContext& ast, std::set<Measure>& measures) {
  const auto* expr = llvm::dyn_cast<clang::Expr>(&node);
  if (expr == nullptr || expr->isInstantiationDependent() || expr->getType().isNull()) return;
  const bool is_named = llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(expr);
  const bool is_size = llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(expr);
  const bool is_macro = is_whole_macro(*expr, ast);
  const clang::SourceManager& sources = ast.getSourceManager();
  // Two C libraries share the meaning of a macro, but not its parts.
  if (!is_macro && sources.isInSystemMacro(expr->getExprLoc())) return;
  if (!is_named && !is_size && !is_macro &&
      !llvm::isa<clang::CallExpr, clang::ExplicitCastExpr, clang::FloatingLiteral>(expr))
    return;
  const clang::SourceLocation location = sources.getFileLoc(expr->getExprLoc());
  const clang::PresumedLoc where = sources.getPresumedLoc(location, false);
  if (where.isInvalid() || sources.isInSystemHeader(location)) return;
  const Place place{llvm::sys::path::remove_leading_dotslash(where.getFilename()).str(), where.getLine(),
                    where.getColumn()};
  if (expr->getType()->isSpecificBuiltinType(clang::BuiltinType::LongDouble) &&
      &ast.getTargetInfo().getLongDoubleFormat() != &llvm::APFloat::x87DoubleExtended())
    throw InputError(place,
                     "long double has another format on the target than where the first stage runs; use double, or "
                     "move this into a function of another file");
  if (std::string format = format_of(expr->getType(), ast);
      !format.empty() && (!is_macro || !expr->getType()->isIntegerType()))
    measures.insert({place, Measure::Of::Format, std::move(format)});
  if (std::string layout = layout_of(expr->getType(), ast); !layout.empty())
    measures.insert({place, Measure::Of::Layout, std::move(layout)});
  clang::Expr::EvalResult known;
  if ((is_named || is_size || is_macro) && expr->getType()->isIntegralOrEnumerationType() &&
      expr->EvaluateAsRValue(known, ast) && known.Val.isInt())
    measures.insert({place, Measure::Of::Value, llvm::toString(known.Val.getInt(), 10)});
  else if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(expr))
    measures.insert({place, Measure::Of::Value, steps_of(*offset, ast)});
}

void require_same_measures(const std::set<Measure>& of_target, const std::set<Measure>& of_first_stage) {
  for (const Measure& wanted : of_target) {
    const auto taken = of_first_stage.lower_bound({wanted.place, wanted.of, ""});
    if (taken == of_first_stage.end() || taken->place != wanted.place || taken->of != wanted.of ||
        of_first_stage.contains(wanted))
      continue;
    throw InputError(wanted.place, "this is " + wanted.outcome + " on the target, but " + taken->outcome +
                                       " where the first stage runs; move it into a function of another file");
  }
}

}  // namespace stagecraft
