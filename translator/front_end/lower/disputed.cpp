// What GCC does otherwise than Clang, and what C++ orders in a way that the tree cannot hold. None of it is unfolded.
#include <clang/AST/ExprCXX.h>
#include <clang/ASTMatchers/ASTMatchFinder.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

bool is_narrow_unsigned_bits(const Lowering& lowering, const clang::Expr& expr) {
  const clang::FieldDecl* field = expr.IgnoreParenImpCasts()->getSourceBitField();
  const clang::ASTContext& ast = lowering.ast;
  return field != nullptr && width_of(*field) < ast.getIntWidth(ast.IntTy) &&
         field->getType()->isUnsignedIntegerType() && !ast.isPromotableIntegerType(field->getType());
}

/// GCC promotes these by their width, to an int. Clang keeps their declared type.
bool is_derived_from_bits(const Lowering& lowering, const clang::Expr& operand) {
  const clang::Expr& inner = *operand.IgnoreParenImpCasts();
  if (const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&inner))
    return step->isPostfix() && is_narrow_unsigned_bits(lowering, *step->getSubExpr());
  const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&inner);
  return choice != nullptr && choice->getType()->isUnsignedIntegerType() &&
         (is_narrow_unsigned_bits(lowering, *choice->getTrueExpr()) ||
          is_narrow_unsigned_bits(lowering, *choice->getFalseExpr()));
}

bool may_be_negative_int(const Lowering& lowering, const clang::Expr& operand) {
  const clang::Expr& inner = *operand.IgnoreParenImpCasts();
  clang::Expr::EvalResult known;
  return inner.getType()->isSignedIntegerType() && operand.getType()->isUnsignedIntegerType() &&
         (!inner.EvaluateAsInt(known, lowering.ast) || known.Val.getInt().isNegative());
}

/// Clang promotes both arms to an int, where GCC takes the unsigned type of one.
bool chooses_among_unlike_bits(const Lowering& lowering, const clang::Expr& expr) {
  const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expr);
  const auto mixes = [&](const clang::Expr& one, const clang::Expr& other) {
    const clang::FieldDecl* field = other.IgnoreParenImpCasts()->getSourceBitField();
    return is_narrow_unsigned_bits(lowering, one) && field != nullptr && field->getType()->isSignedIntegerType();
  };
  return choice != nullptr && (mixes(*choice->getTrueExpr(), *choice->getFalseExpr()) ||
                               mixes(*choice->getFalseExpr(), *choice->getTrueExpr()));
}

bool depends_on_promotion_of_bits(const Lowering& lowering, const clang::Expr& expr) {
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&expr)) {
    return (unary->getOpcode() == clang::UO_Minus || unary->getOpcode() == clang::UO_Not) &&
           is_derived_from_bits(lowering, *unary->getSubExpr());
  }
  const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expr);
  if (binary == nullptr || binary->isAssignmentOp() || binary->isLogicalOp() || binary->isCommaOp() ||
      binary->isEqualityOp() || binary->isShiftOp())
    return false;
  const auto depends = [&](const clang::Expr& bits, const clang::Expr& other) {
    return is_derived_from_bits(lowering, bits) && bits.getType()->isUnsignedIntegerType() &&
           (may_be_negative_int(lowering, other) ||
            (binary->getOpcode() == clang::BO_Sub && other.IgnoreParenImpCasts()->getType() != bits.getType()));
  };
  return depends(*binary->getLHS(), *binary->getRHS()) || depends(*binary->getRHS(), *binary->getLHS());
}

/// Clang rewrites `!=` to the user's `==`, where GCC takes the built-in one.
bool rewrites_comparison_of_enums(const clang::Expr& expr) {
  const auto* comparison = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(&expr);
  return comparison != nullptr && comparison->getLHS()->getType()->isEnumeralType() &&
         comparison->getRHS()->getType()->isEnumeralType() &&
         llvm::isa<clang::CallExpr>(comparison->getDecomposedForm().InnerBinOp);
}

bool binds_double_negation(const clang::Expr& expr) {
  const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&expr);
  const clang::Expr* inner = temporary != nullptr ? temporary->getSubExpr() : nullptr;
  for (int negations = 0; negations < 2 && inner != nullptr; ++negations) {
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(inner->IgnoreParenImpCasts());
    inner =
        unary != nullptr && unary->getOpcode() == clang::UO_LNot ? unary->getSubExpr()->IgnoreParenImpCasts() : nullptr;
  }
  return inner != nullptr && inner->isLValue() && inner->getType()->isBooleanType();
}

constexpr const char* lone_statement =
    "GCC binds this reference to the value itself, and Clang to a copy; drop the '({ })'";

/// GCC takes `({ x; })` for x itself.
bool binds_lone_statement(const clang::Stmt& expr) {
  const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&expr);
  const auto* block =
      temporary != nullptr ? llvm::dyn_cast<clang::StmtExpr>(temporary->getSubExpr()->IgnoreParenImpCasts()) : nullptr;
  return block != nullptr && block->getSubStmt()->size() == 1;
}

bool is_packed_member(const clang::Expr& expr) {
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(expr.IgnoreParenImpCasts());
  const auto* field = member != nullptr ? llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl()) : nullptr;
  return field != nullptr && (field->hasAttr<clang::PackedAttr>() || field->getParent()->hasAttr<clang::PackedAttr>());
}

bool extends_temporary_of(const clang::Stmt& root, const clang::VarDecl& owner) {
  bool found = false;
  for_each_node(&root, [&](const clang::Stmt& node) {
    const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&node);
    found |= temporary != nullptr && temporary->getExtendingDecl() == &owner;
  });
  return found;
}

/// Whether the program could tell when an object of this type is destroyed.
bool shows_its_end(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || record->hasTrivialDestructor()) return false;
  const auto* holder = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
  if (holder == nullptr || !library_traits(*record).has_any({Trait::DeepConst, Trait::Tuple})) return true;
  return llvm::any_of(flatten(holder->getTemplateArgs().asArray()), [](const clang::TemplateArgument& argument) {
    return argument.getKind() == clang::TemplateArgument::Type && shows_its_end(argument.getAsType());
  });
}

bool binds_temporary(const clang::Expr* element) {
  bool found = false;
  for_each_node(element, [&](const clang::Stmt& node) { found |= llvm::isa<clang::MaterializeTemporaryExpr>(node); });
  return found && element->isGLValue();
}

/// Whether a list reads what it has already initialized.
bool reads_itself(const clang::Expr& value, const clang::VarDecl& decl) {
  const auto names_it = [&](const auto& self, const clang::Stmt* stmt) -> bool {
    if (stmt == nullptr || llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::LambdaExpr>(stmt)) return false;
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(stmt);
    return (name != nullptr && name->getDecl() == &decl) ||
           llvm::any_of(stmt->children(), [&](const clang::Stmt* child) { return self(self, child); });
  };
  if (!llvm::isa<clang::InitListExpr, clang::CXXParenListInitExpr>(value.IgnoreImplicit()->IgnoreParenCasts()) ||
      !names_it(names_it, &value))
    return false;
  bool found = false;
  for_each_node(&value, [&](const clang::Stmt& node) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
    const bool uses_value = cast != nullptr ? cast->getCastKind() == clang::CK_LValueToRValue
                                            : llvm::isa<clang::CallExpr, clang::CXXConstructExpr>(node);
    found |= uses_value && names_it(names_it, &node);
  });
  return found;
}

}  // namespace

const char* why_disputed(const Lowering& lowering, const clang::Expr& expr) {
  const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expr);
  if (element != nullptr && element->getBase() == element->getRHS() && expr.HasSideEffects(lowering.ast))
    return "an index before its array is not supported with side effects; write array[index]";
  const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expr);
  if (binary != nullptr && binary->isPtrMemOp() && binary->getRHS()->HasSideEffects(lowering.ast))
    return "a side effect after '.*' or '->*' is not supported; make it a statement of its own";
  const auto* list = llvm::dyn_cast<clang::CXXParenListInitExpr>(&expr);
  if (list != nullptr && llvm::any_of(list->getInitExprs(), binds_temporary))
    return "a temporary for a reference member is not supported in parentheses; use braces, or a variable";
  if (may_lose_to_explicit(lowering, expr))
    return "an implicit conversion that an explicit one competes with is not supported; call a named function";
  if (!lowering.program.is_for_gcc) return nullptr;
  if (depends_on_promotion_of_bits(lowering, expr) || chooses_among_unlike_bits(lowering, expr))
    return "GCC and Clang give this bit-field different types here; cast it to int or to unsigned";
  if (binds_double_negation(expr))
    return "GCC binds this reference to the bool itself, and Clang to a copy; drop the '!!'";
  if (binds_lone_statement(expr)) return lone_statement;
  if (rewrites_comparison_of_enums(expr))
    return "GCC and Clang disagree on whether this calls your operator; write it with that operator";
  return nullptr;
}

const clang::Stmt* measured_pretty_name(const Lowering& lowering, const clang::FunctionDecl& decl) {
  if (!lowering.has_pretty_function) return nullptr;
  std::set<const clang::Stmt*> pointers;
  for_each_node(decl.getBody(), [&](const clang::Stmt& node) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
    if (cast != nullptr && cast->getCastKind() == clang::CK_ArrayToPointerDecay)
      pointers.insert(cast->getSubExpr()->IgnoreParens());
  });
  // A matcher also finds those in types.
  namespace matchers = clang::ast_matchers;
  for (const matchers::BoundNodes& found :
       matchers::match(matchers::findAll(matchers::predefinedExpr().bind("name")), *decl.getBody(), lowering.ast)) {
    const auto* name = found.getNodeAs<clang::PredefinedExpr>("name");
    if (name->getIdentKind() == clang::PredefinedIdentKind::PrettyFunction && !name->isTypeDependent() &&
        !pointers.contains(name))
      return name;
  }
  return nullptr;
}

const char* why_disputed(const Lowering& lowering, const clang::VarDecl& decl) {
  const clang::Expr* value = decl.getInit();
  if (value == nullptr) return nullptr;
  if (lowering.program.is_for_gcc && decl.isStaticLocal() && decl.getType()->isReferenceType() &&
      asks_if_constant(lowering, *value))
    return "GCC and Clang disagree on whether this reference is bound to a constant; declare a value";
  if (!decl.hasLocalStorage()) return nullptr;
  if (decl.isConstexpr() && !decl.getType()->isArithmeticType() && !decl.getType()->isEnumeralType() &&
      asks_if_constant(lowering, *value))
    return "this constant depends on is_constant_evaluated(), which is not supported in a local; make it static";
  if (reads_itself(*value, decl))
    return "a list that reads the object which it initializes is not supported; assign those parts afterwards";
  if (lowering.program.is_for_gcc && decl.getType()->isReferenceType() && is_packed_member(*value))
    return "GCC binds this reference to a copy of the packed member, and Clang to the member; declare a copy";
  const char* why = nullptr;
  for_each_node(value, [&](const clang::Stmt& node) {
    if (lowering.program.is_for_gcc && binds_lone_statement(node)) why = lone_statement;
    const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&node);
    if (choice != nullptr && extends_temporary_of(*choice, decl))
      why = "a temporary that outlives a '?:' is not supported; declare it before the condition";
    const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&node);
    if (binary != nullptr && binary->isPtrMemOp() && extends_temporary_of(*binary, decl))
      why = "a reference into a temporary through '.*' is not supported; declare the temporary";
    const auto* list = llvm::dyn_cast<clang::CXXStdInitializerListExpr>(&node);
    if (list != nullptr && !decl.isImplicit() && extends_temporary_of(*list, decl) &&
        shows_its_end(list->getSubExpr()->getType()))
      why = "a named initializer_list of objects with destructors is not supported; declare an array";
  });
  return why;
}

}  // namespace stagecraft::front
