// An `offsetof` with an index that is no constant becomes arithmetic. So neither stage has to name the class or its
// members, which may be local or private, and the passes can see through it.
#include <clang/AST/RecordLayout.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {

Expr* lower_offset_of(Lowering& lowering, const clang::OffsetOfExpr& source) {
  const clang::ASTContext& ast = lowering.ast;
  const auto bytes = [&](clang::CharUnits count) {
    return integer_literal(lowering, source.getType(), count.getQuantity(), place_of(lowering, source.getExprLoc()));
  };
  const auto combine = [&](Expr* left, const char* symbol, Expr* right) {
    Expr* result = make_expr(lowering, ExprKind::Binary, source, {left, right});
    result->text = symbol;
    return result;
  };
  clang::QualType type = source.getTypeSourceInfo()->getType();
  clang::CharUnits fixed = clang::CharUnits::Zero();
  std::vector<Expr*> terms;
  for (unsigned i = 0; i < source.getNumComponents(); ++i) {
    const clang::OffsetOfNode& step = source.getComponent(i);
    if (step.getKind() == clang::OffsetOfNode::Array) {
      type = ast.getAsArrayType(type)->getElementType();
      Expr* index = as_size(lowering, lower_expr(lowering, source.getIndexExpr(step.getArrayExprIndex())));
      terms.push_back(combine(index, "*", bytes(ast.getTypeSizeInChars(type))));
    } else if (step.getKind() == clang::OffsetOfNode::Base) {
      // Clang has rejected a virtual one.
      const clang::ASTRecordLayout& layout = ast.getASTRecordLayout(type->getAsCXXRecordDecl());
      type = step.getBase()->getType();
      fixed += layout.getBaseClassOffset(type->getAsCXXRecordDecl());
    } else {
      type = step.getField()->getType().getNonReferenceType();
      fixed += ast.toCharUnitsFromBits(static_cast<std::int64_t>(ast.getFieldOffset(step.getField())));
    }
  }
  Expr* sum = bytes(fixed);
  for (Expr* term : terms) sum = combine(sum, "+", term);
  return sum;
}

}  // namespace stagecraft::front
