// A range-for over elements in a row is lowered as a counted loop. Its trips are then known even where the elements
// are not, first-stage elements can become a table, and the second stage reads `v[i]` rather than iterators.
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

/// Whether a container of this type is swapped or moved from, which leaves its iterators valid.
bool may_replace_elements(const clang::Stmt* stmt, clang::QualType container) {
  if (stmt == nullptr) return false;
  const auto* call = llvm::dyn_cast<clang::CallExpr>(stmt);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  const auto takes_it = [&](const clang::ParmVarDecl* parameter) {
    return parameter->getType()->isReferenceType() &&
           parameter->getType().getNonReferenceType().getCanonicalType() == container;
  };
  return (callee != nullptr && llvm::any_of(callee->parameters(), takes_it)) ||
         llvm::any_of(stmt->children(),
                      [&](const clang::Stmt* child) { return may_replace_elements(child, container); });
}

/// The `*it` that the loop's variable is initialized from.
const clang::Expr* find_element(const clang::Stmt& stmt, const clang::Decl* iterator) {
  const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&stmt);
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&stmt);
  const clang::Expr* operand = call != nullptr ? call->getArg(0) : unary != nullptr ? unary->getSubExpr() : nullptr;
  if (operand != nullptr && operand->getReferencedDeclOfCallee() == iterator) return llvm::cast<clang::Expr>(&stmt);
  for (const clang::Stmt* child : stmt.children()) {
    if (const clang::Expr* found = child != nullptr ? find_element(*child, iterator) : nullptr) return found;
  }
  return nullptr;
}

Variable& declare_size(Lowering& lowering, Stmt& loop, const char* name, Expr* value) {
  const Type* size = lower_type(lowering, lowering.ast.getSizeType());
  Variable& variable = make_variable(lowering, {.name = name, .type = size, .place = loop.place, .is_implicit = true});
  loop.children.push_back(
      make_stmt(lowering, {.kind = StmtKind::Declare, .place = loop.place, .value = value, .variable = &variable}));
  return variable;
}

Expr* read_size(Lowering& lowering, Variable& variable) {
  return make_expr(lowering, {.kind = ExprKind::Load,
                              .type = variable.type,
                              .place = variable.place,
                              .operands = {name_variable(lowering, variable, variable.place)}});
}

}  // namespace

Variable& count_trips(Lowering& lowering, Stmt& loop, Expr* count, const char* name) {
  Variable& index =
      declare_size(lowering, loop, name, integer_literal(lowering, lowering.ast.getSizeType(), 0, loop.place));
  loop.value = make_expr(lowering, {.kind = ExprKind::Binary,
                                    .type = lower_type(lowering, lowering.ast.BoolTy),
                                    .place = loop.place,
                                    .operands = {read_size(lowering, index), count},
                                    .text = "<"});
  loop.step = make_expr(lowering, {.kind = ExprKind::Increment,
                                   .type = index.type,
                                   .category = Category::Lvalue,
                                   .place = loop.place,
                                   .operands = {name_variable(lowering, index, loop.place)},
                                   .text = "++",
                                   .has_side_effects = true});
  return index;
}

bool count_range_for(Lowering& lowering, const clang::CXXForRangeStmt& source, Stmt& loop) {
  Variable& range = lower_variable(lowering, *llvm::cast<clang::VarDecl>(source.getRangeStmt()->getSingleDecl()));
  const Type* type = range.type->plain->referred();
  const bool is_array = type->is(TypeKind::Array);
  const bool is_row = is_array || type->has(Trait::Row);
  const clang::Expr* element =
      find_element(*source.getLoopVariable()->getInit(), source.getBeginStmt()->getSingleDecl());
  if (!is_row || element == nullptr) return false;

  // The loop keeps to the elements that it began with, whatever becomes of the object that named them.
  if (!is_array && !type->is_view && !type->is_read_only() &&
      may_replace_elements(source.getBody(), lowering.clang_types.lookup(type->bare())))
    return false;
  if (type->is_view && range.type->is_reference()) {
    Expr*& view = loop.children.back()->value;
    range.type = type;
    view = make_expr(lowering,
                     {.kind = ExprKind::Load, .type = type->unqualified, .place = view->place, .operands = {view}});
  }

  const Place& place = loop.place;
  const clang::QualType size_type = lowering.ast.getSizeType();
  const Type* size = lower_type(lowering, size_type);
  const auto name = [&](Variable& variable) { return name_variable(lowering, variable, place); };
  loop.trips = fixed_length(type);
  Expr* count = loop.trips ? integer_literal(lowering, size_type, *loop.trips, place)
                           : read_size(lowering, declare_size(lowering, loop, "count",
                                                              call_accessor(lowering, "size", size, {name(range)})));
  Expr* index = read_size(lowering, count_trips(lowering, loop, count, "i"));
  const Type* item = lower_type(lowering, element->getType());
  if (element->isGLValue()) item = lowering.program.types.reference_to(item);
  lowering.replacements[element] = is_array ? make_expr(lowering, ExprKind::Subscript, *element, {name(range), index})
                                            : call_accessor(lowering, "operator[]", item, {name(range), index});
  return true;
}

}  // namespace stagecraft::front
