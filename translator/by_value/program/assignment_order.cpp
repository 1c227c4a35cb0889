#include "translator/by_value/program/assignment_order.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

/// The local variable that a place is part of, if it is known to be.
const clang::VarDecl* local_around(const clang::Expr& place) {
  const clang::Expr* inner = place.IgnoreParens();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(inner))
    return member->isArrow() || member->getMemberDecl()->getType()->isReferenceType() ? nullptr
                                                                                      : local_around(*member->getBase());
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(inner)) {
    const clang::Expr& array = *element->getBase()->IgnoreParenImpCasts();
    return array.getType()->isArrayType() ? local_around(array) : nullptr;
  }
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(inner);
  const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable != nullptr && variable->hasLocalStorage() && !variable->getType()->isReferenceType() &&
                 !name->refersToEnclosingVariableOrCapture()
             ? variable
             : nullptr;
}

const clang::Expr* place_written_by(const clang::Stmt& node) {
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&node))
    return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&node);
  return unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

const clang::Expr* place_read_by(const clang::Stmt& node) {
  const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
  return cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue ? cast->getSubExpr()
                                                                            : place_written_by(node);
}

/// Whether anything but its own name may lead to a local.
bool has_other_ways(const clang::VarDecl& local) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(local.getDeclContext());
  if (function == nullptr) return true;
  int open_uses = 0;
  for_each_node(function->getBody(), [&](const clang::Stmt& node) {
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node)) open_uses += name->getDecl() == &local ? 1 : 0;
    if (const clang::Expr* place = place_read_by(node)) open_uses -= local_around(*place) == &local ? 1 : 0;
  });
  return open_uses != 0;
}

}  // namespace

bool AssignmentOrder::writes_elsewhere(const clang::FunctionDecl* function) {
  if (function == nullptr) return true;
  if (function->hasAttr<clang::ConstAttr>() || function->hasAttr<clang::PureAttr>()) return false;
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function))
    if (method->isVirtual() || method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator()) return true;
  if (function->isTrivial()) return false;
  const clang::FunctionDecl* definition = function->getDefinition();
  if (definition == nullptr) {
    if (function->getIdentifier() == nullptr) return !function->isReplaceableGlobalAllocationFunction();
    llvm::StringRef name = function->getName();
    name.consume_front("__builtin_");
    const OutsideFunction* outside = find_outside_function(name);
    if (outside == nullptr) return function->getBuiltinID() == 0 || !function->isInStdNamespace();
    return !outside->only_reads && llvm::any_of(function->parameters(), [](const clang::ParmVarDecl* parameter) {
      return !parameter->getType()->isArithmeticType();
    });
  }
  if (const auto [known, is_new] = writes_.try_emplace(definition, true); !is_new) return known->second;
  bool writes = false;
  for_each_node(*definition, [&](const clang::Stmt& node) { writes = writes || writes_elsewhere(node); });
  return writes_[definition] = writes;
}

bool AssignmentOrder::writes_elsewhere(const clang::Stmt& node) {
  if (const clang::Expr* place = place_written_by(node)) return local_around(*place) == nullptr;
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&node)) return writes_elsewhere(call->getDirectCallee());
  if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&node))
    return writes_elsewhere(construction->getConstructor());
  return llvm::isa<clang::AsmStmt, clang::AtomicExpr, clang::VAArgExpr, clang::CXXDeleteExpr>(node);
}

bool AssignmentOrder::disturbs(const clang::Expr& writer, const clang::Expr& reader) {
  bool writes_shared = false;
  llvm::SmallVector<const clang::VarDecl*> written;
  for_each_node(&writer, [&](const clang::Stmt& node) {
    const clang::Expr* place = place_written_by(node);
    const clang::VarDecl* local = place != nullptr ? local_around(*place) : nullptr;
    if (local != nullptr) written.push_back(local);
    writes_shared = writes_shared || (local != nullptr ? has_other_ways(*local) : writes_elsewhere(node));
  });
  bool found = false;
  if (writes_shared || !written.empty()) {
    for_each_node(&reader, [&](const clang::Stmt& node) {
      const clang::Expr* place = place_read_by(node);
      const clang::VarDecl* local = place != nullptr ? local_around(*place) : nullptr;
      if (local != nullptr)
        found = found || llvm::is_contained(written, local) || (writes_shared && has_other_ways(*local));
      else
        found = found || (writes_shared && (place != nullptr || llvm::isa<clang::CallExpr>(node)));
    });
  }
  return found;
}

bool AssignmentOrder::is_disputed(const clang::Expr& expr) {
  const auto shows_order = [&](const clang::Expr& a, const clang::Expr& b) { return disturbs(a, b) || disturbs(b, a); };
  if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&expr)) {
    return call->getOperator() == clang::OO_Equal && call->getDirectCallee() != nullptr &&
           call->getDirectCallee()->isTrivial() && shows_order(*call->getArg(0), *call->getArg(1));
  }
  const auto* assignment = llvm::dyn_cast<clang::BinaryOperator>(&expr);
  if (assignment == nullptr || !assignment->isAssignmentOp()) return false;
  const clang::Expr& left = *assignment->getLHS();
  const clang::Expr& right = *assignment->getRHS();
  if (assignment->isCompoundAssignmentOp()) return disturbs(left, right);
  // GCC finds the place before it makes a call whose result goes straight there.
  return (llvm::isa<clang::CallExpr>(right.IgnoreParenImpCasts()) || !left.getType()->isScalarType()) &&
         shows_order(left, right);
}

}  // namespace stagecraft::by_value
