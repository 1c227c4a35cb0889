// Names and operators. Casts, calls and objects have files of their own.
#include <clang/AST/ExprConcepts.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

constexpr unsigned nesting_limit = 1000;

/// What has no meaning of its own: parentheses, cleanups, defaults. Null for anything else.
const clang::Expr* wrapped_by(const clang::Expr& expr) {
  if (const auto* full = llvm::dyn_cast<clang::FullExpr>(&expr)) return full->getSubExpr();
  if (const auto* bound = llvm::dyn_cast<clang::CXXBindTemporaryExpr>(&expr)) return bound->getSubExpr();
  if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&expr)) return argument->getExpr();
  if (const auto* value = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&expr)) return value->getExpr();
  if (const auto* parameter = llvm::dyn_cast<clang::SubstNonTypeTemplateParmExpr>(&expr))
    return parameter->getReplacement();
  if (const auto* opaque = llvm::dyn_cast<clang::OpaqueValueExpr>(&expr)) return opaque->getSourceExpr();
  const clang::Expr* inner = expr.IgnoreParens();
  return inner != &expr ? inner : nullptr;
}

bool is_constant_node(const clang::Expr& expr) {
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&expr))
    return llvm::isa<clang::EnumConstantDecl>(name->getDecl());
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expr))
    return llvm::isa<clang::EnumConstantDecl>(member->getMemberDecl());
  return llvm::isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral, clang::StringLiteral,
                   clang::CXXBoolLiteralExpr, clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr,
                   clang::SizeOfPackExpr, clang::TypeTraitExpr, clang::CXXNoexceptExpr,
                   clang::ConceptSpecializationExpr, clang::RequiresExpr, clang::ConstantExpr,
                   clang::SubstNonTypeTemplateParmExpr>(expr);
}

Expr* lower_named_value(Lowering& lowering, const clang::Expr& source, const clang::ValueDecl& decl) {
  const Place place = place_of(lowering, source.getExprLoc());
  const Type* owner = lowering.function->owner;
  if (Variable* capture = lowering.captures.lookup({owner != nullptr ? owner->record : nullptr, &decl})) {
    Expr* name = name_variable(lowering, *capture, place);
    name->type = lower_type(lowering, source.getType());
    return name;
  }
  if (const auto* binding = llvm::dyn_cast<clang::BindingDecl>(&decl))
    return lower_expr(lowering, binding->getBinding());
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl))
    return lower_function_name(lowering, source, *function);
  if (const auto* enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(&decl))
    return enumerator_literal(lowering, *enumerator, place);
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  if (variable == nullptr)
    return unsupported(lowering, source,
                       "an object as a template argument is not supported; pass it as a static_ parameter");
  const clang::CXXRecordDecl* closure = source.getType()->getAsCXXRecordDecl();
  if (variable->hasGlobalStorage() && closure != nullptr && closure->isLambda() && closure->capture_size() == 0 &&
      !is_library(lowering, *closure)) {
    Expr* lambda = make_expr(lowering, ExprKind::Lambda, source);
    lambda->category = Category::Prvalue;
    if (!variable->isStaticLocal()) lambda->variable = &lower_variable(lowering, *variable);
    return make_expr(lowering, ExprKind::Materialize, source, {lambda});
  }
  return name_variable(lowering, lower_variable(lowering, *variable), place);
}

Expr* lower_member(Lowering& lowering, const clang::MemberExpr& member) {
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(member.getMemberDecl());
  if (field == nullptr)
    return after_effects_of(lowering, *member.getBase(), lower_named_value(lowering, member, *member.getMemberDecl()));
  Expr* object = lower_expr(lowering, member.getBase());
  if (member.isArrow()) object = dereference(lowering, object);
  if (field->isAnonymousStructOrUnion()) return object;
  Expr* result = make_expr(lowering, ExprKind::Member, member, {object});
  result->variable = &lower_variable(lowering, *field);
  if (llvm::isa<clang::CXXThisExpr>(member.getBase()->IgnoreParenImpCasts()))
    note_known_member(lowering, *field, *result->variable);
  // The field may be hidden in the derived class unless it was found through it.
  if (const auto* base = llvm::dyn_cast<clang::ImplicitCastExpr>(member.getBase());
      base != nullptr && !member.hasQualifier()) {
    result->operands[0] = without_base_casts(object);
  }
  return result;
}

Expr* lower_unary(Lowering& lowering, const clang::UnaryOperator& unary) {
  if (unary.getType()->isMemberPointerType() && unary.getOpcode() == clang::UO_AddrOf) {
    Expr* pointer = make_expr(lowering, ExprKind::Builtin, unary);
    const clang::ValueDecl& member = *llvm::cast<clang::DeclRefExpr>(unary.getSubExpr()->IgnoreParens())->getDecl();
    const bool is_overloaded = !member.getDeclContext()->lookup(member.getDeclName()).isSingleResult() ||
                               (member.getAsFunction() != nullptr && member.getAsFunction()->isTemplateInstantiation());
    pointer->text = (is_overloaded ? "static_cast<@>(&::" : "(&::") + qualified_name(lowering, member) + ")";
    pointer->written = pointer->type;
    lowering.program.member_pointers.push_back(pointer);
    return pointer;
  }
  Expr* operand = lower_expr(lowering, unary.getSubExpr());
  if (unary.getOpcode() == clang::UO_Deref) return dereference(lowering, operand);
  if (unary.getOpcode() == clang::UO_AddrOf) return address_of(lowering, operand);
  if (unary.getOpcode() == clang::UO_Plus) return operand;
  if (!unary.isIncrementDecrementOp() && !unary.isArithmeticOp()) {
    return unsupported(lowering, unary, "this operator is not supported; use std::complex or an ordinary function");
  }
  Expr* result =
      make_expr(lowering, unary.isIncrementDecrementOp() ? ExprKind::Increment : ExprKind::Unary, unary, {operand});
  result->text = clang::UnaryOperator::getOpcodeStr(unary.getOpcode());
  result->is_postfix = unary.isPostfix();
  result->has_side_effects |= unary.isIncrementDecrementOp();
  return result;
}

Expr* lower_binary(Lowering& lowering, const clang::BinaryOperator& binary) {
  Expr* left = lower_expr(lowering, binary.getLHS());
  Expr* right = lower_expr(lowering, binary.getRHS());
  if (binary.getOpcode() == clang::BO_PtrMemI) left = dereference(lowering, left);
  left->is_overwritten = binary.getOpcode() == clang::BO_Assign;
  const bool is_native = binary.isPtrMemOp() || binary.getOpcode() == clang::BO_Cmp;
  const ExprKind kind = is_native                 ? ExprKind::Builtin
                        : binary.isAssignmentOp() ? ExprKind::Assign
                        : binary.isLogicalOp()    ? ExprKind::Logical
                        : binary.isCommaOp()      ? ExprKind::Comma
                                                  : ExprKind::Binary;
  Expr* result = make_expr(lowering, kind, binary, {left, right});
  result->text = binary.isPtrMemOp() ? "($0.*$1)" : is_native ? "($0 <=> $1)" : binary.getOpcodeStr();
  result->has_side_effects |= binary.isAssignmentOp();
  return result;
}

Expr* lower_type_id(Lowering& lowering, const clang::CXXTypeidExpr& expr) {
  Expr* result = make_expr(lowering, ExprKind::Builtin, expr);
  if (expr.isPotentiallyEvaluated()) {
    result->operands = {lower_expr(lowering, expr.getExprOperand())};
    result->text = "typeid($0)";
  } else {
    result->written = lower_type(
        lowering, expr.isTypeOperand() ? expr.getTypeOperand(lowering.ast) : expr.getExprOperand()->getType());
    result->text = "typeid(@)";
    lowering.program.sought_classes.insert(result->written->bare());
  }
  return result;
}

Expr* lower_this(Lowering& lowering, const clang::CXXThisExpr& expr) {
  if (lowering.self == nullptr) {
    return unsupported(lowering, expr,
                       "a default member initializer that reads another member is not supported here; give the value");
  }
  return address_of(lowering, name_variable(lowering, *lowering.self, place_of(lowering, expr.getExprLoc())));
}

/// Each compiler words `__PRETTY_FUNCTION__` in its own way, so the printer has to ask for the text.
Expr* lower_function_text(Lowering& lowering, const clang::PredefinedExpr& name) {
  Expr* literal = lower_expr(lowering, name.getFunctionName());
  if (name.getIdentKind() != clang::PredefinedIdentKind::PrettyFunction || !lowering.program.is_for_gcc ||
      lowering.declaration == nullptr)
    return literal;
  note_pretty_name(lowering, *literal);
  // Code that runs as it stands would have Clang's text. That of a macro such as `assert` only goes into a message.
  literal->is_effect = !lowering.ast.getSourceManager().isInSystemMacro(name.getLocation());
  return literal;
}

Expr* lower_node(Lowering& lowering, const clang::Expr& expr) {
  if (Expr* replacement = lowering.replacements.lookup(&expr)) return replacement;
  const char* obstacle = why_disputed(lowering, expr);
  if (note_identity(lowering, expr))
    obstacle = "the type of a local enum is not supported here; move the enum out of its function";
  if (obstacle != nullptr) {
    Expr* result = unsupported(lowering, expr, obstacle);
    result->is_effect = true;
    return result;
  }
  if (const auto* builtin = llvm::dyn_cast<clang::SourceLocExpr>(&expr)) return lower_place_builtin(lowering, *builtin);
  if (llvm::isa<clang::CXXDefaultArgExpr, clang::CXXDefaultInitExpr>(expr) &&
      lowering.default_use.argument == nullptr) {
    const llvm::SaveAndRestore use(lowering.default_use, {&expr, lowering.call});
    return lower_expr(lowering, wrapped_by(expr));
  }
  const llvm::SaveAndRestore call(lowering.call,
                                  llvm::isa<clang::CallExpr, clang::CXXConstructExpr>(expr) ? &expr : lowering.call);
  if (Expr* use = lower_use_of_variable_array(lowering, expr)) return use;
  if (is_constant_node(expr)) {
    if (Expr* constant = lower_constant(lowering, expr)) return constant;
  }
  if (const clang::Expr* inner = wrapped_by(expr)) return lower_expr(lowering, inner);
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&expr))
    return lower_named_value(lowering, expr, *name->getDecl());
  if (expr.isLValue() && llvm::isa<clang::UnaryOperator, clang::ArraySubscriptExpr, clang::ExplicitCastExpr>(expr) &&
      is_accessed_unusually(lowering, expr.getType())) {
    return unsupported(lowering, expr,
                       "an access through an unaligned or may_alias typedef is not supported; use memcpy");
  }
  if (Expr* access = lower_variadic_access(lowering, expr)) return access;
  if (Expr* operation = lower_vector_operation(lowering, expr)) return operation;
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&expr)) return lower_cast(lowering, *cast);
  if (const auto* name = llvm::dyn_cast<clang::PredefinedExpr>(&expr)) return lower_function_text(lowering, *name);
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&expr)) return lower_binary(lowering, *binary);
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&expr)) return lower_unary(lowering, *unary);
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&expr)) return lower_call(lowering, *call);
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expr)) return lower_member(lowering, *member);
  if (const auto* self = llvm::dyn_cast<clang::CXXThisExpr>(&expr)) return lower_this(lowering, *self);
  if (const auto* offset = llvm::dyn_cast<clang::OffsetOfExpr>(&expr)) return lower_offset_of(lowering, *offset);
  if (const auto* id = llvm::dyn_cast<clang::CXXTypeidExpr>(&expr)) return lower_type_id(lowering, *id);
  if (const auto* comparison = llvm::dyn_cast<clang::CXXRewrittenBinaryOperator>(&expr)) {
    return lower_rewritten_comparison(lowering, *comparison);
  }
  if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(&expr)) {
    Expr* base = lower_expr(lowering, element->getBase());
    if (base->is(ExprKind::Decay)) base = base->operands[0];
    if (base->type->element != nullptr) {
      return make_expr(lowering, ExprKind::Subscript, expr, {base, lower_expr(lowering, element->getIdx())});
    }
  }
  if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(&expr)) {
    return make_expr(lowering, ExprKind::Conditional, expr,
                     {lower_expr(lowering, choice->getCond()), lower_expr(lowering, choice->getTrueExpr()),
                      lower_expr(lowering, choice->getFalseExpr())});
  }
  if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(&expr)) {
    return make_expr(lowering, ExprKind::Materialize, expr, {lower_expr(lowering, temporary->getSubExpr())});
  }
  if (const auto* thrown = llvm::dyn_cast<clang::CXXThrowExpr>(&expr)) {
    Expr* result = make_expr(lowering, ExprKind::Throw, expr);
    if (thrown->getSubExpr() != nullptr) result->operands = {lower_expr(lowering, thrown->getSubExpr())};
    result->has_side_effects = true;
    return result;
  }
  if (llvm::isa<clang::ArrayInitIndexExpr>(expr)) {
    return integer_literal(lowering, expr.getType(), lowering.array_index, lowering.function->place);
  }
  if (llvm::isa<clang::GNUNullExpr>(expr))
    return integer_literal(lowering, expr.getType(), 0, lowering.function->place);
  if (Expr* object = lower_object(lowering, expr)) return object;
  if (const auto* block = llvm::dyn_cast<clang::StmtExpr>(&expr)) return lower_statement_expression(lowering, *block);
  if (const auto* choice = llvm::dyn_cast<clang::BinaryConditionalOperator>(&expr))
    return lower_short_conditional(lowering, *choice);
  if (const auto* address = llvm::dyn_cast<clang::AddrLabelExpr>(&expr)) return lower_label_address(lowering, *address);
  if (llvm::isa<clang::CoroutineSuspendExpr>(expr))
    return unsupported(lowering, expr, "coroutines are not supported; write an ordinary function");
  return unsupported(lowering, expr,
                     std::string("this kind of expression (") + expr.getStmtClassName() +
                         ") is not supported; move it into a [[gnu::noinline]] function");
}

}  // namespace

Expr* make_expr(Lowering& lowering, Expr expr) {
  expr.has_side_effects |= llvm::any_of(expr.operands, [](const Expr* operand) { return operand->has_side_effects; });
  return &lowering.program.expressions.emplace_back(std::move(expr));
}

Expr* make_expr(Lowering& lowering, ExprKind kind, const clang::Expr& source, std::vector<Expr*> operands) {
  const Category category = source.isPRValue()  ? Category::Prvalue
                            : source.isLValue() ? Category::Lvalue
                                                : Category::Xvalue;
  const Type* type = lower_type(lowering, source.getType());
  return make_expr(lowering, {.kind = kind,
                              .type = source.isPRValue() ? type->unqualified : type,
                              .category = category,
                              .place = place_of(lowering, source.getExprLoc()),
                              .operands = std::move(operands)});
}

Expr* after_effects_of(Lowering& lowering, const clang::Expr& unused, Expr* result) {
  if (!unused.HasSideEffects(lowering.ast)) return result;
  return make_expr(lowering, {.kind = ExprKind::Comma,
                              .type = result->type,
                              .category = result->category,
                              .place = result->place,
                              .operands = {lower_expr(lowering, &unused), result},
                              .text = ","});
}

Expr* unsupported(Lowering& lowering, const clang::Expr& source, std::string message) {
  Expr* result = make_expr(lowering, ExprKind::Unsupported, source);
  result->text = std::move(message);
  // Code that runs as it stands may hold it, so its parts still count towards that code's effects.
  for (const clang::Stmt* child : source.children()) {
    if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child)) {
      result->operands.push_back(lower_expr(lowering, operand));
    } else if (child != nullptr) {
      result->is_effect = true;
    }
  }
  result->is_effect |= llvm::isa<clang::CoroutineSuspendExpr>(source);
  return result;
}

void note_pretty_name(Lowering& lowering, Expr& literal) {
  literal.is_pretty_name = true;
  lowering.function->linker_name = lowering.symbols.getName(lowering.declaration);
}

Expr* name_variable(Lowering& lowering, Variable& variable, const Place& place) {
  const bool is_global = variable.storage == Storage::Global || variable.storage == Storage::StaticLocal;
  return make_expr(lowering,
                   {.kind = is_global ? ExprKind::Global : ExprKind::Local,
                    .type = variable.type->plain->referred(),
                    .category = Category::Lvalue,
                    .place = place,
                    .variable = &variable,
                    .has_side_effects = variable.is_made_on_first_use && variable.storage == Storage::Global});
}

Expr* dereference(Lowering& lowering, Expr* pointer) {
  if (pointer->is(ExprKind::AddressOf)) return pointer->operands[0];
  if (pointer->is(ExprKind::Convert) && pointer->is_implicit && pointer->operand().type->is(TypeKind::Pointer)) {
    // What is dereferenced is never null, so the conversion can apply to the object.
    Expr* object = dereference(lowering, pointer->operands[0]);
    if (object->type->bare() == pointer->type->element->bare()) return object;
    return make_expr(lowering, {.kind = ExprKind::Cast,
                                .type = pointer->type->element,
                                .category = Category::Lvalue,
                                .place = pointer->place,
                                .operands = {object},
                                .is_implicit = true});
  }
  return make_expr(lowering, {.kind = ExprKind::Deref,
                              .type = pointer->type->element,
                              .category = Category::Lvalue,
                              .place = pointer->place,
                              .operands = {pointer}});
}

Expr* address_of(Lowering& lowering, Expr* lvalue) {
  if (lvalue->is(ExprKind::Deref)) return lvalue->operands[0];
  return make_expr(lowering, {.kind = ExprKind::AddressOf,
                              .type = lowering.program.types.pointer_to(lvalue->type),
                              .place = lvalue->place,
                              .operands = {lvalue}});
}

Expr* lower_expr(Lowering& lowering, const clang::Expr* expr) {
  const llvm::SaveAndRestore deeper(lowering.depth, lowering.depth + 1);
  if (lowering.depth > nesting_limit) {
    throw InputError(place_of(lowering, expr->getExprLoc()), "expressions and statements are nested more than " +
                                                                 std::to_string(nesting_limit) +
                                                                 " deep here; name some of the parts");
  }
  note_word_use(lowering, *expr);
  return lower_node(lowering, *expr);
}

}  // namespace stagecraft::front
