// GNU's `goto *table[index]` becomes a switch on the index. For any other `goto *`, the address of a label becomes a
// small number, which only an entry can keep to itself.
#include <clang/AST/Expr.h>
#include <llvm/ADT/SetVector.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

using Labels = std::vector<const clang::LabelDecl*>;

const clang::ArraySubscriptExpr* element_of(const clang::IndirectGotoStmt& jump) {
  return llvm::dyn_cast<clang::ArraySubscriptExpr>(jump.getTarget()->IgnoreParenImpCasts());
}

/// With null for the elements that are left out. Empty for any other variable.
Labels labels_in(const clang::VarDecl& table) {
  const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(table.getInit());
  if (list == nullptr || !table.getType()->isArrayType()) return {};
  Labels labels;
  for (const clang::Expr* element : list->inits()) {
    const auto* address = llvm::dyn_cast<clang::AddrLabelExpr>(element->IgnoreParenImpCasts());
    if (address == nullptr && !llvm::isa<clang::ImplicitValueInitExpr>(element)) return {};
    labels.push_back(address != nullptr ? address->getLabel() : nullptr);
  }
  return llvm::all_of(labels, [](const clang::LabelDecl* label) { return label == nullptr; }) ? Labels() : labels;
}

/// The index of each is its number. 0 is the null pointer.
Labels numbered_labels(const Lowering& lowering) {
  llvm::SetVector<const clang::LabelDecl*, Labels> labels;
  labels.insert(nullptr);
  for_each_node(lowering.declaration->getBody(), [&](const clang::Stmt& node) {
    if (const auto* address = llvm::dyn_cast<clang::AddrLabelExpr>(&node)) labels.insert(address->getLabel());
  });
  return labels.takeVector();
}

bool may_number_labels(const Lowering& lowering) {
  return lowering.declaration != nullptr && lowering.function->is_entry;
}

Stmt* jump_by(Lowering& lowering, Expr* index, clang::QualType type, const Labels& labels) {
  const Place& place = index->place;
  std::vector<Stmt*> cases;
  for (const auto& [number, label] : llvm::enumerate(labels)) {
    if (label == nullptr) continue;
    Expr* value = integer_literal(lowering, type, number, place);
    cases.push_back(make_stmt(lowering, {.kind = StmtKind::Case, .place = place, .value = value}));
    cases.push_back(make_stmt(lowering, {.kind = StmtKind::Goto, .place = place, .text = label->getNameAsString()}));
  }
  // A jump to anywhere else has no meaning.
  cases[cases.size() - 2]->value = nullptr;
  Stmt* body = make_stmt(lowering, {.kind = StmtKind::Block, .place = place, .children = cases});
  return make_stmt(lowering, {.kind = StmtKind::Switch, .place = place, .value = index, .body = body});
}

}  // namespace

bool is_jump_table(const Lowering& lowering, const clang::VarDecl& variable) {
  if (!variable.isLocalVarDecl() || labels_in(variable).empty()) return false;
  int other_uses = 0;
  for_each_node(lowering.declaration->getBody(), [&](const clang::Stmt& node) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    if (name != nullptr && name->getDecl() == &variable && name->isNonOdrUse() != clang::NOUR_Unevaluated) ++other_uses;
    const auto* jump = llvm::dyn_cast<clang::IndirectGotoStmt>(&node);
    const clang::ArraySubscriptExpr* element = jump != nullptr ? element_of(*jump) : nullptr;
    name = element != nullptr ? llvm::dyn_cast<clang::DeclRefExpr>(element->getBase()->IgnoreParenImpCasts()) : nullptr;
    if (name != nullptr && name->getDecl() == &variable) --other_uses;
  });
  return other_uses == 0;
}

Expr* lower_label_address(Lowering& lowering, const clang::AddrLabelExpr& address) {
  if (!may_number_labels(lowering)) {
    Expr* refusal =
        unsupported(lowering, address, "this address of a label is not supported; write goto *table[index]");
    refusal->is_effect = true;
    return refusal;
  }
  const Labels labels = numbered_labels(lowering);
  Expr* literal = make_expr(lowering, ExprKind::Literal, address);
  literal->text =
      "reinterpret_cast<void*>(" + std::to_string(llvm::find(labels, address.getLabel()) - labels.begin()) + ")";
  return literal;
}

Stmt* lower_computed_goto(Lowering& lowering, const clang::IndirectGotoStmt& jump) {
  const clang::ArraySubscriptExpr* element = element_of(jump);
  const auto* name =
      element != nullptr ? llvm::dyn_cast<clang::DeclRefExpr>(element->getBase()->IgnoreParenImpCasts()) : nullptr;
  const auto* table = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  const clang::QualType number = lowering.ast.getSizeType();
  if (table != nullptr && is_jump_table(lowering, *table)) {
    Expr* index = lower_expr(lowering, element->getIdx());
    const bool is_int = lowering.ast.hasSameUnqualifiedType(element->getIdx()->getType(), lowering.ast.IntTy);
    return is_int ? jump_by(lowering, index, lowering.ast.IntTy, labels_in(*table))
                  : jump_by(lowering, as_size(lowering, index), number, labels_in(*table));
  }
  if (!may_number_labels(lowering))
    return refuse(lowering, jump, "this computed goto is not supported outside an entry; write goto *table[index]");
  Expr* target = lower_expr(lowering, jump.getTarget());
  const Type* type = lower_type(lowering, number);
  Expr* index = make_expr(lowering, {.kind = ExprKind::Builtin,
                                     .type = type,
                                     .place = target->place,
                                     .operands = {target},
                                     .text = "__builtin_bit_cast(@, $0)",
                                     .written = type});
  return jump_by(lowering, index, number, numbered_labels(lowering));
}

}  // namespace stagecraft::front
