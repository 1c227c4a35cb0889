#include "translator/by_value/program/assignment_order.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

/// The name of the variable that a place is part of, if it is known to be.
const clang::DeclRefExpr* name_around(const clang::Expr& place) {
  const clang::Expr* inner = place.IgnoreParens();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(inner))
    return member->isArrow() || member->getMemberDecl()->getType()->isReferenceType() ? nullptr
                                                                                      : name_around(*member->getBase());
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(inner)) {
    const clang::Expr& array = *element->getBase()->IgnoreParenImpCasts();
    return array.getType()->isArrayType() ? name_around(array) : nullptr;
  }
  return llvm::dyn_cast<clang::DeclRefExpr>(inner);
}

const clang::VarDecl* local_around(const clang::Expr& place) {
  const clang::DeclRefExpr* name = name_around(place);
  const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable != nullptr && variable->hasLocalStorage() && !variable->getType()->isReferenceType() &&
                 !name->refersToEnclosingVariableOrCapture()
             ? variable
             : nullptr;
}

/// A literal, a temporary, or a constant.
bool is_unchanging(const clang::Expr& place) {
  const clang::DeclRefExpr* name = name_around(place);
  return name != nullptr ? name->getDecl()->getType().isConstant(name->getDecl()->getASTContext())
                         : llvm::isa<clang::CompoundLiteralExpr, clang::MaterializeTemporaryExpr>(place.IgnoreParens());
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
  llvm::SmallPtrSet<const clang::Stmt*, 16> names;
  llvm::SmallPtrSet<const clang::Stmt*, 16> accesses;
  for_each_node(function->getBody(), [&](const clang::Stmt& node) {
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&node);
    if (name != nullptr && name->getDecl() == &local && name->isNonOdrUse() == clang::NOUR_None) names.insert(name);
    if (const clang::Expr* place = place_read_by(node); place != nullptr && local_around(*place) == &local)
      accesses.insert(name_around(*place));
  });
  return !llvm::set_is_subset(names, accesses);
}

}  // namespace

AssignmentOrder::Reach AssignmentOrder::reach_of(const clang::FunctionDecl* function) {
  if (function == nullptr) return Reach::Writes;
  // Nothing is assigned after a call that does not return.
  if (function->hasAttr<clang::ConstAttr>() || function->isNoReturn()) return Reach::Nothing;
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function))
    if (method->isVirtual() || method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())
      return Reach::Writes;
  if (function->isTrivial()) return function->param_empty() ? Reach::Nothing : Reach::Reads;
  const clang::FunctionDecl* definition = function->getDefinition();
  if (definition == nullptr) {
    if (function->isReplaceableGlobalAllocationFunction()) return Reach::Nothing;
    if (function->getIdentifier() == nullptr) return Reach::Writes;
    llvm::StringRef name = function->getName();
    name.consume_front("__builtin_");
    const OutsideFunction* outside = find_outside_function(name);
    const auto is_number = [](const clang::ParmVarDecl* parameter) { return parameter->getType()->isArithmeticType(); };
    if (outside != nullptr && llvm::all_of(function->parameters(), is_number)) return Reach::Nothing;
    return function->hasAttr<clang::PureAttr>() || (outside != nullptr && outside->only_reads) ? Reach::Reads
                                                                                               : Reach::Writes;
  }
  if (const auto [known, is_new] = reaches_.try_emplace(definition, Reach::Writes); !is_new) return known->second;
  Reach reach = Reach::Nothing;
  for_each_node(*definition, [&](const clang::Stmt& node) {
    if (reach != Reach::Writes) reach = std::max(reach, reach_of(node));
  });
  return reaches_[definition] = reach;
}

AssignmentOrder::Reach AssignmentOrder::reach_of(const clang::Stmt& node) {
  if (const clang::Expr* place = place_read_by(node)) {
    if (local_around(*place) != nullptr || is_unchanging(*place)) return Reach::Nothing;
    return place_written_by(node) != nullptr ? Reach::Writes : Reach::Reads;
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&node)) return reach_of(call->getDirectCallee());
  if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&node))
    return reach_of(construction->getConstructor());
  return llvm::isa<clang::AsmStmt, clang::AtomicExpr, clang::VAArgExpr, clang::CXXDeleteExpr>(node) ? Reach::Writes
                                                                                                    : Reach::Nothing;
}

bool AssignmentOrder::disturbs(const clang::Expr& writer, const clang::Expr& reader) {
  bool writes_shared = false;
  llvm::SmallVector<const clang::VarDecl*> written;
  for_each_node(&writer, [&](const clang::Stmt& node) {
    const clang::Expr* place = place_written_by(node);
    const clang::VarDecl* local = place != nullptr ? local_around(*place) : nullptr;
    if (local != nullptr) written.push_back(local);
    writes_shared = writes_shared || (local != nullptr ? has_other_ways(*local) : reach_of(node) == Reach::Writes);
  });
  bool found = false;
  if (writes_shared || !written.empty()) {
    for_each_node(&reader, [&](const clang::Stmt& node) {
      const clang::Expr* place = place_read_by(node);
      const clang::VarDecl* local = place != nullptr ? local_around(*place) : nullptr;
      if (local != nullptr && !local->getType().isConstQualified())
        found = found || llvm::is_contained(written, local) || (writes_shared && has_other_ways(*local));
      else
        found = found || (writes_shared && reach_of(node) != Reach::Nothing);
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
