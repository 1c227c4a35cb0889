// Calls of every spelling, as one kind of node with the object as its first operand.
#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// The template arguments after a function's name, and the class before it.
template <class Name>
void read_written_parts(Lowering& lowering, const Name& name, const clang::FunctionDecl& decl, Expr& result) {
  if (const clang::Type* scope = type_in(name.getQualifier()); scope != nullptr && decl.isCXXClassMember())
    result.written = read_marks(lowering, clang::QualType(scope, 0)).type;
  if (decl.getTemplateSpecializationArgs() == nullptr) return;
  const std::vector<clang::TemplateArgument> actual = flatten(decl.getTemplateSpecializationArgs()->asArray());
  const bool needs_types = deduces_type_of_a_value(*decl.getPrimaryTemplate()->getTemplateParameters());
  // The digits of a literal such as 10ms are template arguments that nobody wrote.
  if (decl.getLiteralIdentifier() != nullptr) {
    for (const auto& digit : actual)
      result.template_arguments.push_back(lower_template_argument(lowering, digit, false));
  }
  if (name.hasExplicitTemplateArgs() && name.getNumTemplateArgs() == 0)
    result.template_arguments.push_back(lowering.program.types.intern({.kind = TypeKind::Constant}));
  for (const auto& [written, argument] : llvm::zip(name.template_arguments(), actual)) {
    const bool is_type =
        written.getArgument().getKind() == clang::TemplateArgument::Type && !has_restrict(argument.getAsType());
    result.template_arguments.push_back(is_type ? read_marks(lowering, written.getArgument().getAsType()).type
                                                : lower_template_argument(lowering, argument, needs_types));
  }
}

bool has_overload_after(const Lowering& lowering, const clang::FunctionDecl& decl, clang::SourceLocation use) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const auto namesakes = decl.getDeclContext()->getRedeclContext()->lookup(decl.getDeclName());
  if (decl.isCXXClassMember() || namesakes.isSingleResult() || use.isInvalid()) return false;
  return llvm::any_of(namesakes, [&](const clang::NamedDecl* other) {
    const clang::SourceLocation first = other->getCanonicalDecl()->getLocation();
    return first.isValid() && (!is_library(lowering, decl) || !sources.isInSystemHeader(first)) &&
           sources.isBeforeInTranslationUnit(use, first);
  });
}

/// Whether an assignment operator can stand for `=` on cells and on second-stage objects.
bool is_usual_assignment(const Function& function) {
  if (function.is_library || function.is_implicit) return true;
  const Type* source = function.parameters[0]->type->plain;
  return (source->is(TypeKind::RvalueReference) || (source->is_reference() && source->element->is_const)) &&
         function.result->type->plain->is(TypeKind::Reference);
}

void read_callee(Lowering& lowering, const clang::Expr& callee, const clang::FunctionDecl& decl, Expr& result) {
  const clang::Expr* name = callee.IgnoreParenImpCasts();
  if (const auto* plain = llvm::dyn_cast<clang::DeclRefExpr>(name)) {
    read_written_parts(lowering, *plain, decl, result);
    result.is_qualified =
        !decl.isCXXClassMember() && (plain->hasQualifier() || llvm::isa<clang::ParenExpr>(callee.IgnoreImpCasts()));
    result.has_later_overload = has_overload_after(lowering, decl, plain->getLocation());
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(name)) {
    read_written_parts(lowering, *member, decl, result);
    result.is_qualified = member->hasQualifier();
  }
}

/// Calls that only change how their operand is seen. Null for any other.
Expr* lower_transparent_call(Lowering& lowering, const clang::CallExpr& call, const clang::FunctionDecl& decl) {
  const auto operand = [&] { return lower_expr(lowering, call.getArg(0)); };
  if ((decl.isInStdNamespace() && decl.getIdentifier() != nullptr && decl.getName() == "is_constant_evaluated") ||
      decl.getBuiltinID() == clang::Builtin::BI__builtin_is_constant_evaluated) {
    lowering.program.semantics.asks_if_constant = true;
    return integer_literal(lowering, call.getType(), 0, place_of(lowering, call.getExprLoc()));
  }
  switch (decl.getBuiltinID()) {
    case clang::Builtin::BImove:
    case clang::Builtin::BIforward:
    case clang::Builtin::BImove_if_noexcept:
      return call.isXValue() ? make_expr(lowering, ExprKind::Move, call, {operand()}) : operand();
    case clang::Builtin::BIaddressof:
    case clang::Builtin::BI__builtin_addressof:
      return address_of(lowering, operand());
    case clang::Builtin::BI__builtin_expect:
      return operand();
    case clang::Builtin::BI__builtin_constant_p:
      // Only what an optimizer would find is open; a constant expression is always one.
      if (clang::Expr::EvalResult known; call.EvaluateAsInt(known, lowering.ast) && known.Val.getInt() != 0)
        return integer_literal(lowering, call.getType(), 1, place_of(lowering, call.getExprLoc()));
      return integer_literal(lowering, call.getType(), 0, place_of(lowering, call.getExprLoc()));
    default:
      return nullptr;
  }
}

/// A size as a literal, where the object's type tells it. Otherwise null.
Expr* lower_fixed_size(Lowering& lowering, const clang::CallExpr& call, const clang::FunctionDecl& decl) {
  const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  if (decl.getIdentifier() == nullptr || call.getNumArgs() != (member != nullptr ? 0 : 1) ||
      !call.getType()->isIntegerType() || !is_library(lowering, decl))
    return nullptr;
  const bool asks_size = top_namespace(decl) == "std" && is_among(decl.getName(), "size ssize");
  if (member == nullptr && !asks_size) return nullptr;
  const clang::Expr& object =
      *(member != nullptr ? member->getImplicitObjectArgument() : call.getArg(0))->IgnoreParenImpCasts();
  if (object.HasSideEffects(lowering.ast)) return nullptr;
  const Type* type = lower_type(lowering, object.getType());
  const auto constants = [&](llvm::StringRef base, llvm::StringRef name) {
    return base_constant(*object.getType()->getAsCXXRecordDecl(), base, name);
  };
  const std::optional<std::uint64_t> size =
      asks_size ? fixed_length(type) : ask_adapters(&Adapter::fixed_result, *type, decl.getName(), constants);
  return size ? integer_literal(lowering, call.getType(), *size, place_of(lowering, call.getExprLoc())) : nullptr;
}

Expr* lower_destructor_call(Lowering& lowering, const clang::CXXMemberCallExpr& call,
                            const clang::CXXMethodDecl& method) {
  const auto* name = llvm::cast<clang::MemberExpr>(call.getCallee()->IgnoreParens());
  Expr* object = lower_expr(lowering, name->getBase());
  if (name->isArrow()) object = dereference(lowering, object);
  const Record* record = object->type->record;
  const std::string own_name = record != nullptr ? record->name : method.getParent()->getNameAsString();
  Expr* result = make_expr(lowering, ExprKind::Builtin, call, {object});
  result->text = "$0." + (name->hasQualifier() ? own_name + "::" : "") + "~" + own_name + "()";
  result->is_effect = result->is_late = result->has_side_effects = true;
  return result;
}

Expr* lower_indirect_call(Lowering& lowering, const clang::CallExpr& call) {
  if (const auto* scalar = llvm::dyn_cast<clang::CXXPseudoDestructorExpr>(call.getCallee()->IgnoreParens()))
    return make_expr(lowering, ExprKind::Discard, call, {lower_expr(lowering, scalar->getBase())});
  const auto* through_member = llvm::dyn_cast<clang::BinaryOperator>(call.getCallee()->IgnoreParens());
  const bool is_member = through_member != nullptr && through_member->isPtrMemOp();
  if (!is_member && !call.getCallee()->getType()->isFunctionPointerType()) {
    return unsupported(lowering, call, "this kind of call is not supported; move it into a [[gnu::noinline]] function");
  }
  std::vector<Expr*> operands{lower_expr(lowering, is_member ? through_member->getLHS() : call.getCallee())};
  if (is_member) {
    if (through_member->getOpcode() == clang::BO_PtrMemI) operands[0] = dereference(lowering, operands[0]);
    operands.push_back(lower_expr(lowering, through_member->getRHS()));
  }
  std::vector<std::string> holes;
  for (const clang::Expr* argument : call.arguments()) {
    holes.push_back("$" + std::to_string(operands.size()));
    operands.push_back(lower_expr(lowering, argument));
  }
  Expr* result = make_expr(lowering, is_member ? ExprKind::Builtin : ExprKind::IndirectCall, call, operands);
  if (is_member) result->text = "($0.*$1)(" + llvm::join(holes, ", ") + ")";
  result->has_side_effects = true;
  result->is_effect = is_member;
  return result;
}

/// A library's template is given a closure in place of a function's name, so that its calls can be staged.
Expr* wrap_function_argument(Lowering& lowering, Expr* argument, Expr& call) {
  const Expr* name = argument->is(ExprKind::AddressOf) ? argument->operands[0] : argument;
  if (!name->is(ExprKind::FunctionName) || name->function->is_library || name->function->is_member ||
      name->function->is_template || name->type->is_variadic) {
    return argument;
  }
  const Record& closure = wrap_function(lowering, *name->function);
  call.callbacks.push_back(closure.wrapper);
  Expr* lambda = make_expr(
      lowering, {.kind = ExprKind::Lambda, .type = closure.type, .place = name->place, .function = closure.wrapper});
  if (!argument->is_glvalue()) return lambda;
  return make_expr(lowering, {.kind = ExprKind::Materialize,
                              .type = closure.type,
                              .category = Category::Xvalue,
                              .place = name->place,
                              .operands = {lambda}});
}

/// A lambda without captures, turned into a pointer to a function.
Expr* lower_closure_conversion(Lowering& lowering, const clang::CallExpr& call, const clang::CXXMethodDecl& method,
                               Expr* closure) {
  Expr* result = make_expr(lowering, ExprKind::Builtin, call, {closure});
  result->text = "static_cast<@>($0)";
  result->written = result->type;
  const clang::CXXMethodDecl& body = *method.getParent()->getLambdaCallOperator();
  result->is_effect = body.isDependentContext();
  if (!result->is_effect) result->function = &lower_function(lowering, body);
  return result;
}

}  // namespace

void lower_arguments(Lowering& lowering, llvm::ArrayRef<const clang::Expr*> arguments, Expr& call) {
  const Function& callee = *call.function;
  const auto is_placeless_default = [](const clang::Expr* argument) {
    return llvm::isa<clang::CXXDefaultArgExpr>(argument) && !asks_for_its_place(*argument);
  };
  for (const clang::Expr* const& source : arguments) {
    if (callee.is_library && llvm::all_of(arguments.drop_front(&source - arguments.begin()), is_placeless_default))
      break;
    Expr* argument = lower_expr(lowering, source);
    const Variable* parameter = parameter_for(call, call.operands.size());
    if (callee.is_library) argument = without_base_casts(argument);
    // Where the argument is stored, its type is part of another.
    const bool stores_type = call.is(ExprKind::Construct)
                                 ? !call.type->has(Trait::Callable)
                                 : callee.is_member || (call.type->is_class() && !call.type->is_view);
    if (callee.is_library && parameter != nullptr && parameter->is_deduced && !stores_type) {
      argument = wrap_function_argument(lowering, argument, call);
    }
    call.operands.push_back(argument);
    call.has_side_effects |= argument->has_side_effects;
  }
  call.has_side_effects |= !callee.is_pure && !callee.only_reads;
}

Expr* lower_function_name(Lowering& lowering, const clang::Expr& source, const clang::FunctionDecl& decl) {
  Expr* name = make_expr(lowering, ExprKind::FunctionName, source);
  name->function = &lower_function(lowering, decl);
  read_callee(lowering, source, decl, *name);
  if (!llvm::is_contained(lowering.program.address_taken, name->function))
    lowering.program.address_taken.push_back(name->function);
  return name;
}

Expr* lower_call(Lowering& lowering, const clang::CallExpr& call) {
  const clang::FunctionDecl* decl = call.getDirectCallee();
  if (decl == nullptr || llvm::isa<clang::BinaryOperator>(call.getCallee()->IgnoreParens()))
    return lower_indirect_call(lowering, call);
  if (Expr* operand = lower_transparent_call(lowering, call, *decl)) return operand;
  if (Expr* size = lower_fixed_size(lowering, call, *decl)) return size;
  if (decl->hasAttr<clang::ReturnsTwiceAttr>() && decl->getName().contains("jmp")) {
    Expr* result = unsupported(lowering, call, "setjmp is not supported; move it into a [[gnu::noinline]] function");
    result->is_effect = true;
    return result;
  }
  if (decl->isConsteval() && decl->getQualifiedNameAsString() == "std::source_location::current")
    return lower_current_location(lowering, call);
  if (const auto* destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(decl))
    return lower_destructor_call(lowering, llvm::cast<clang::CXXMemberCallExpr>(call), *destructor);

  Expr* result = make_expr(lowering, ExprKind::Call, call);
  read_callee(lowering, *call.getCallee(), *decl, *result);
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(decl);
  const auto* member_call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call);
  llvm::ArrayRef<const clang::Expr*> arguments(call.getArgs(), call.getNumArgs());
  if (method != nullptr && method->isInstance()) {
    const clang::Expr* source = member_call != nullptr ? member_call->getImplicitObjectArgument() : arguments.front();
    if (member_call == nullptr) arguments = arguments.drop_front();
    Expr* object = lower_expr(lowering, source);
    if (source->getType()->isPointerType()) object = dereference(lowering, object);
    if (method->getParent()->isLambda() && llvm::isa<clang::CXXConversionDecl>(method)) {
      return lower_closure_conversion(lowering, call, *method, object);
    }
    result->is_virtual =
        method->isVirtual() && !result->is_qualified && method->getDevirtualizedMethod(source, false) != method;
    result->operands = {is_library(lowering, *method) ? without_base_casts(object) : object};
    result->has_side_effects = object->has_side_effects;
  }
  result->function = &lower_function(lowering, *decl);
  if (!result->function->is_library || decl->getNameAsString() == "try_few_paths") result->number = ++lowering.loops;
  lower_arguments(lowering, arguments, *result);

  // Assigning to a map or block copies what it refers to, not the object.
  // A call by name has another order than `=`, and may pass over an overrider.
  const bool needs_its_name =
      member_call != nullptr &&
      (result->function->is_virtual || llvm::any_of(result->operands, std::mem_fn(&Expr::has_side_effects)));
  if (result->function->is_copy_or_move && !needs_its_name && !result->operand().type->has(Trait::Lazy) &&
      is_usual_assignment(*result->function)) {
    result->kind = ExprKind::Assign;
    result->text = "=";
  } else if (llvm::isa<clang::CXXOperatorCallExpr>(call) && result->function->symbol != "->") {
    result->is_operator = true;
    result->text = result->function->symbol;
    result->is_postfix = (result->text == "++" || result->text == "--") && result->operands.size() == 2;
  }
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(call.getCallee()->IgnoreParenImpCasts());
  return member != nullptr && method->isStatic() ? after_effects_of(lowering, *member->getBase(), result) : result;
}

Expr* lower_rewritten_comparison(Lowering& lowering, const clang::CXXRewrittenBinaryOperator& comparison) {
  const clang::CXXRewrittenBinaryOperator::DecomposedForm form = comparison.getDecomposedForm();
  const auto* inner = llvm::dyn_cast<clang::CallExpr>(form.InnerBinOp);
  if (inner == nullptr || !is_library(lowering, *inner->getDirectCallee()))
    return lower_expr(lowering, comparison.getSemanticForm());
  // A library's operator is left for the compiler to find again.
  Expr* result = lower_call(lowering, *inner);
  if (comparison.isReversed()) std::swap(result->operands[0], result->operands[1]);
  result->type = lower_type(lowering, comparison.getType());
  result->text = comparison.getOpcodeStr();
  return result;
}

}  // namespace stagecraft::front
