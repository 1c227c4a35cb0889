// Operations that only the user's compiler knows: on `vector_size` and `_Complex` types, and the atomic builtins. Each
// stays as it is written, in the second stage.
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringExtras.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

bool has_lanes(const clang::Expr* expr) {
  return expr->getType()->isVectorType() || expr->getType()->isAnyComplexType();
}

class PatternWriter : public clang::PrinterHelper {
 public:
  PatternWriter(Lowering& lowering, const clang::Expr& root) : lowering_(lowering), root_(root) {}

  std::string hole(const clang::Expr* operand) {
    // The compiler spreads a number over the lanes again.
    const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(operand);
    if (cast != nullptr && cast->getCastKind() == clang::CK_VectorSplat) operand = cast->getSubExpr();
    operands_.push_back(lower_expr(lowering_, operand));
    return "$" + std::to_string(operands_.size() - 1);
  }

  /// A builtin may need its constants to stay constants.
  bool handledStmt(clang::Stmt* part, llvm::raw_ostream& out) override {
    if (part == &root_) return false;
    const auto* operand = llvm::cast<clang::Expr>(part);
    const Expr* constant = operand->getType()->isIntegerType() ? lower_constant(lowering_, *operand) : nullptr;
    out << (constant != nullptr ? as_pattern(constant->text) : hole(operand));
    return true;
  }

  Expr* as_printed() {
    std::string text;
    llvm::raw_string_ostream out(text);
    root_.printPretty(out, this, printing_policy(lowering_));
    return make(text);
  }

  Expr* make(std::string pattern) {
    Expr* result = make_expr(lowering_, ExprKind::Builtin, root_, std::move(operands_));
    result->text = std::move(pattern);
    if (result->text.find('@') != std::string::npos) result->written = result->type->unqualified;
    result->is_late = true;
    result->is_effect = llvm::isa<clang::AtomicExpr>(root_);
    result->has_side_effects |= root_.HasSideEffects(lowering_.ast);
    return result;
  }

 private:
  Lowering& lowering_;
  const clang::Expr& root_;
  std::vector<Expr*> operands_;
};

/// A lane has no address of its own, but may be reached as an element of the vector's memory.
Expr* lower_lane(Lowering& lowering, const clang::ArraySubscriptExpr& lane) {
  Expr* vector = lower_expr(lowering, lane.getBase());
  Expr* first = make_expr(lowering, {.kind = ExprKind::Convert,
                                     .type = lowering.program.types.pointer_to(lower_type(lowering, lane.getType())),
                                     .place = vector->place,
                                     .operands = {address_of(lowering, vector)}});
  Expr* element = make_expr(lowering, ExprKind::Subscript, lane, {first, lower_expr(lowering, lane.getIdx())});
  element->category = Category::Lvalue;
  return element;
}

Expr* lower_operator(PatternWriter& writer, const clang::Expr& expr) {
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expr)) {
    if (binary->isCommaOp() || binary->getOpcode() == clang::BO_Assign || binary->isPtrMemOp() ||
        (!has_lanes(binary->getLHS()) && !has_lanes(binary->getRHS())))
      return nullptr;
    const std::string left = writer.hole(binary->getLHS());
    return writer.make("(" + left + " " + binary->getOpcodeStr().str() + " " + writer.hole(binary->getRHS()) + ")");
  }
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&expr)) {
    if (!has_lanes(unary->getSubExpr()) || unary->getOpcode() == clang::UO_AddrOf) return nullptr;
    const std::string symbol = clang::UnaryOperator::getOpcodeStr(unary->getOpcode()).str();
    const std::string operand = writer.hole(unary->getSubExpr());
    return writer.make("(" + (unary->isPostfix() ? operand + symbol : symbol + " " + operand) + ")");
  }
  const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expr);
  return choice != nullptr && has_lanes(choice->getCond()) ? writer.as_printed() : nullptr;
}

}  // namespace

Expr* lower_vector_operation(Lowering& lowering, const clang::Expr& expr) {
  PatternWriter writer(lowering, expr);
  if (llvm::isa<clang::AtomicExpr, clang::ShuffleVectorExpr>(expr)) return writer.as_printed();
  if (const auto* imaginary = llvm::dyn_cast<clang::ImaginaryLiteral>(&expr))
    return writer.make("(__extension__(@){0, " + writer.hole(imaginary->getSubExpr()) + "})");
  if (const auto* conversion = llvm::dyn_cast<clang::ConvertVectorExpr>(&expr))
    return writer.make("__builtin_convertvector(" + writer.hole(conversion->getSrcExpr()) + ", @)");
  if (const auto* lane = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expr);
      lane != nullptr && has_lanes(lane->getBase()))
    return lane->getBase()->isGLValue() ? lower_lane(lowering, *lane) : writer.as_printed();
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&expr)) {
    const bool converts = !llvm::is_contained(
        {clang::CK_LValueToRValue, clang::CK_NoOp, clang::CK_ToVoid, clang::CK_UserDefinedConversion,
         clang::CK_ConstructorConversion, clang::CK_LValueBitCast, clang::CK_LValueToRValueBitCast},
        cast->getCastKind());
    const bool is_ours = converts && (has_lanes(cast) || has_lanes(cast->getSubExpr()));
    return is_ours ? writer.make("((@)" + writer.hole(cast->getSubExpr()) + ")") : nullptr;
  }
  if (llvm::isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(expr) && has_lanes(&expr))
    return writer.make("@{}");
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&expr); list != nullptr && has_lanes(list)) {
    if (list->isTransparent()) return nullptr;
    std::vector<std::string> lanes;
    for (const clang::Expr* lane : list->inits()) lanes.push_back(writer.hole(lane));
    const std::string braces = "{" + llvm::join(lanes, ", ") + "}";
    return writer.make(list->getType()->isVectorType() ? "@" + braces : "(__extension__(@)" + braces + ")");
  }
  return lower_operator(writer, expr);
}

}  // namespace stagecraft::front
