// A variable-length array is lowered as a `std::vector`, whose length may belong to either stage.
#include <clang/AST/Expr.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// The vector, if `expr` names such an array.
Expr* vector_named(Lowering& lowering, const clang::Expr& expr) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expr.IgnoreParenImpCasts());
  Variable* variable = name != nullptr ? lowering.variables.lookup(name->getDecl()) : nullptr;
  const bool is_ours = variable != nullptr && name->getType()->isVariableArrayType() && variable->type->is_class();
  return is_ours ? name_variable(lowering, *variable, place_of(lowering, name->getLocation())) : nullptr;
}

}  // namespace

Stmt* declare_variable_array(Lowering& lowering, const clang::VarDecl& decl) {
  // The length of a typedef's array was fixed at the typedef.
  const auto* array = llvm::dyn_cast<clang::VariableArrayType>(decl.getType().getTypePtr());
  const clang::QualType element = array != nullptr ? array->getElementType() : clang::QualType();
  if (array == nullptr || decl.hasAttrs() || element->isArrayType() || element->isVariablyModifiedType() ||
      element->isBooleanType() || element.hasQualifiers() || !element.isTrivialType(lowering.ast))
    return nullptr;

  const Place place = place_of(lowering, decl.getLocation());
  const Type* type = lowering.program.types.intern({.kind = TypeKind::Library,
                                                    .name = "std::vector",
                                                    .arguments = {lower_type(lowering, element)},
                                                    .is_template = true,
                                                    .has_destructor = true});
  Expr* length = as_size(lowering, lower_expr(lowering, array->getSizeExpr()));
  Variable& variable = make_variable(lowering, {.name = decl.getNameAsString(), .type = type, .place = place});
  lowering.variables[&decl] = &variable;
  lowering.program.headers.insert("vector");
  lowering.function->why_better_called = "its variable-length array would be on the heap";
  Expr* value = construct_container(lowering, type, length);
  return make_stmt(lowering, {.kind = StmtKind::Declare, .place = place, .value = value, .variable = &variable});
}

Expr* lower_use_of_variable_array(Lowering& lowering, const clang::Expr& expr) {
  TypeTable& types = lowering.program.types;
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expr)) {
    Expr* vector = vector_named(lowering, *element->getBase());
    if (vector == nullptr) return nullptr;
    return call_accessor(lowering, "operator[]", types.reference_to(vector->type->arguments[0]),
                         {vector, as_size(lowering, lower_expr(lowering, element->getIdx()))});
  }
  if (const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expr)) {
    const bool is_of_object = size->getKind() == clang::UETT_SizeOf && !size->isArgumentType();
    Expr* vector = is_of_object ? vector_named(lowering, *size->getArgumentExpr()) : nullptr;
    if (vector == nullptr) return nullptr;
    const clang::QualType element = lowering.ast.getBaseElementType(size->getTypeOfArgument());
    Expr* bytes = make_expr(lowering, ExprKind::Binary, expr,
                            {call_accessor(lowering, "size", lower_type(lowering, expr.getType()), {vector}),
                             integer_literal(lowering, expr.getType(),
                                             lowering.ast.getTypeSizeInChars(element).getQuantity(), vector->place)});
    bytes->text = "*";
    return bytes;
  }
  const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&expr);
  if (cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay)
    if (Expr* vector = vector_named(lowering, *cast))
      return call_accessor(lowering, "data", types.pointer_to(vector->type->arguments[0]), {vector});
  if (!llvm::isa<clang::DeclRefExpr>(expr) || !expr.getType()->isVariableArrayType()) return nullptr;
  return unsupported(lowering, expr, "this use of a variable-length array is not supported; use a std::vector");
}

}  // namespace stagecraft::front
