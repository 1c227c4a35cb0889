// Implicit and explicit conversions.
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

bool is_choice_call(const Expr& expr) {
  return expr.is(ExprKind::Call) && expr.function->is_choice && expr.type->is_arithmetic() && expr.is_glvalue();
}

/// Reads a glvalue. Where it is a choice between several, this chooses between their values, and not their places.
Expr* load(Lowering& lowering, Expr* place) {
  if (!place->is_glvalue()) return place;
  if (place->is(ExprKind::Materialize)) return place->operands[0];
  if (place->is(ExprKind::Move)) return load(lowering, place->operands[0]);
  const bool is_choice = is_choice_call(*place);
  if (!is_choice && !place->is(ExprKind::Conditional) && !place->is(ExprKind::Comma)) {
    return make_expr(
        lowering,
        {.kind = ExprKind::Load, .type = place->type->unqualified, .place = place->place, .operands = {place}});
  }
  Expr result = *place;
  result.category = Category::Prvalue;
  result.type = place->type->unqualified;
  for (Expr*& operand : llvm::drop_begin(result.operands, is_choice ? 0 : 1)) operand = load(lowering, operand);
  if (is_choice) {
    result.kind = ExprKind::Choice;
    result.text = place->function->name;
    result.has_side_effects = false;
  }
  return make_expr(lowering, std::move(result));
}

/// A choice between literals becomes one between pointers, so that each stays a literal.
Expr* decay(Lowering& lowering, const clang::CastExpr& cast, Expr* array) {
  const auto is_text = [](const Expr* arm) { return arm->is(ExprKind::Literal) || arm->is(ExprKind::Conditional); };
  if (!array->is(ExprKind::Conditional) || !llvm::all_of(llvm::drop_begin(array->operands), is_text))
    return make_expr(lowering, ExprKind::Decay, cast, {array});
  return make_expr(
      lowering, ExprKind::Conditional, cast,
      {array->operands[0], decay(lowering, cast, array->operands[1]), decay(lowering, cast, array->operands[2])});
}

/// A constant that the two-stage program could not name, or that is not there to be named.
bool is_folded_constant(const Lowering& lowering, const clang::Expr& expr) {
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(expr.IgnoreParens());
  const auto* variable = name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  if (variable == nullptr || name->isNonOdrUse() != clang::NOUR_Constant) return false;
  if (!variable->hasLocalStorage()) {
    return variable->isStaticDataMember() || variable->isStaticLocal() ||
           llvm::isa<clang::VarTemplateSpecializationDecl>(variable);
  }
  return lowering.functions.lookup(llvm::cast<clang::Decl>(variable->getDeclContext())->getCanonicalDecl()) !=
         lowering.function;
}

Expr* convert(Lowering& lowering, const clang::CastExpr& cast, Expr* operand, const Type* written) {
  const bool has_marks = written != nullptr && written != written->plain;
  const bool is_promoted_character = written == nullptr && operand->text.starts_with('\'');
  if (!has_marks && operand->is(ExprKind::Literal) && !is_promoted_character) {
    if (Expr* constant = lower_constant(lowering, cast)) return constant;
  }
  Expr* result = make_expr(lowering, ExprKind::Convert, cast, {operand});
  // A bit-field is promoted by its width, and its value by its type.
  const clang::Expr* source = cast.getSubExpr();
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(source); list != nullptr && list->getNumInits() == 1)
    source = list->getInit(0);
  const bool frees_bits = written != nullptr && source->getSourceBitField() != nullptr;
  if (!has_marks && !frees_bits && result->type == operand->type) return operand;
  // Only as an extension does a string literal lose its const unasked.
  const bool drops_const = operand->is(ExprKind::Decay) && result->type->is(TypeKind::Pointer) &&
                           operand->type->element->is_read_only() && !result->type->element->is_read_only();
  result->is_implicit = written == nullptr && !drops_const;
  result->written = has_marks ? written->unqualified : nullptr;
  return result;
}

Expr* cast_place(Lowering& lowering, const clang::CastExpr& cast, Expr* operand, bool is_implicit) {
  const Type* type = lower_type(lowering, cast.getType());
  // A qualifier that the user adds can select an overload. One that is added implicitly follows from the overload.
  const bool keeps_type = is_implicit ? type->bare() == operand->type->bare() : type->plain == operand->type->plain;
  const bool drops_const = operand->type->is_read_only() && !cast.getType().isConstQualified();
  if (!is_implicit && operand->is(ExprKind::Materialize) && cast.isLValue()) operand->is_cast_to_lvalue = true;
  const bool undoes_move = !is_implicit && cast.isLValue() && operand->category == Category::Xvalue &&
                           !without_base_casts(operand)->is(ExprKind::Materialize);
  if (!keeps_type || drops_const || undoes_move) {
    operand = make_expr(lowering, ExprKind::Cast, cast, {operand});
    operand->is_implicit = is_implicit;
    operand->category = undoes_move ? Category::Lvalue : operand->operand().category;
    if (cast.getCastKind() == clang::CK_LValueBitCast) operand->text = "reinterpret_cast";
  }
  // `return local;` tries to move. From a constant that is a copy, and no compiler may elide that from a reference.
  const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(cast.getSubExpr()->IgnoreParens());
  const bool is_returned = is_implicit && cast.isXValue() && name != nullptr && cast.getType()->isRecordType();
  if (is_returned && cast.getType().isConstQualified()) return operand;
  is_implicit &= !is_returned || !name->getDecl()->getType()->isReferenceType();
  if (cast.isXValue() &&
      (operand->category == Category::Lvalue || (!is_implicit && operand->is(ExprKind::Materialize)))) {
    operand = make_expr(lowering, ExprKind::Move, cast, {operand});
    operand->is_implicit = is_implicit;
  }
  return operand;
}

bool casts_const_away(const clang::ExplicitCastExpr& cast) {
  const auto object_of = [&](clang::QualType type) { return cast.isGLValue() ? type : type->getPointeeType(); };
  const clang::QualType from = object_of(cast.getSubExprAsWritten()->getType());
  const clang::QualType to = object_of(cast.getType());
  return !to.isNull() && !to.isConstQualified() &&
         (from.isNull() ? cast.getSubExprAsWritten()->getType()->isArrayType() : from.isConstQualified());
}

}  // namespace

Expr* lower_cast(Lowering& lowering, const clang::CastExpr& cast) {
  if (cast.getCastKind() == clang::CK_LValueToRValue && is_folded_constant(lowering, *cast.getSubExpr())) {
    if (Expr* constant = lower_constant(lowering, cast)) return constant;
  }
  const auto* explicit_cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&cast);
  const auto* implicit_cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&cast);
  const Type* written =
      explicit_cast != nullptr ? read_marks(lowering, explicit_cast->getTypeAsWritten()).type : nullptr;
  if (implicit_cast != nullptr && implicit_cast->isPartOfExplicitCast()) written = lower_type(lowering, cast.getType());
  Expr* operand = lower_expr(lowering, cast.getSubExpr());
  lowering.program.drops_const |= explicit_cast != nullptr && casts_const_away(*explicit_cast);
  const auto builtin = [&](std::string text, const Type* type) {
    Expr* result = make_expr(lowering, ExprKind::Builtin, cast, {operand});
    result->text = std::move(text);
    result->written = type;
    return result;
  };
  switch (cast.getCastKind()) {
    case clang::CK_LValueToRValue:
      return load(lowering, operand);
    case clang::CK_ArrayToPointerDecay:
      return decay(lowering, cast, operand);
    case clang::CK_FunctionToPointerDecay:
      return address_of(lowering, operand);
    case clang::CK_ToVoid:
      return make_expr(lowering, ExprKind::Discard, cast, {operand});
    case clang::CK_NullToPointer:
    case clang::CK_NullToMemberPointer:
      return after_effects_of(lowering, *cast.getSubExpr(), make_expr(lowering, ExprKind::Zero, cast));
    case clang::CK_Dynamic:
      if (written == written->plain) lowering.program.sought_classes.insert(written->element->bare());
      return builtin("dynamic_cast<@>($0)", written);
    case clang::CK_LValueToRValueBitCast:
      return builtin("__builtin_bit_cast(@, $0)", written->plain);
    case clang::CK_BaseToDerivedMemberPointer:
    case clang::CK_DerivedToBaseMemberPointer:
      lowering.converts_member_pointers = true;
      [[fallthrough]];
    case clang::CK_MemberPointerToBoolean:
      return builtin("static_cast<@>($0)", lower_type(lowering, cast.getType()));
    default:
      break;
  }
  if (cast.isGLValue()) return cast_place(lowering, cast, operand, written == nullptr);
  if (cast.getType()->isScalarType()) return convert(lowering, cast, operand, written);
  // A class is made by the construction or call under the cast, which has lost the written type.
  const bool makes_object =
      operand->is(ExprKind::Construct) || operand->is(ExprKind::List) || operand->is(ExprKind::Zero);
  if (explicit_cast != nullptr && makes_object) {
    operand->written = written->unqualified;
    operand->is_implicit = false;
  }
  return operand;
}

}  // namespace stagecraft::front
