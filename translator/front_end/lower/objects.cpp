// Expressions that make or destroy an object.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// Spells out the const that each reference parameter adds, so that no other constructor fits better.
void bind_exactly(Lowering& lowering, Expr& construction) {
  for (auto [operand, parameter] : llvm::zip(construction.operands, construction.function->parameters)) {
    const Type* type = parameter->type->plain;
    if (!type->is(TypeKind::Reference) || !type->element->is_const || operand->is_default_argument) continue;
    if (operand->is(ExprKind::Materialize)) operand->is_cast_to_lvalue = true;
    operand = make_expr(lowering, {.kind = ExprKind::Cast,
                                   .type = type->element,
                                   .category = Category::Lvalue,
                                   .place = operand->place,
                                   .operands = {operand}});
  }
}

Expr* lower_construction(Lowering& lowering, const clang::CXXConstructExpr& source) {
  // The 0 that an ordering is compared with must stay a literal.
  if (source.getConstructor()->getParent()->getName() == "__unspec") {
    return integer_literal(lowering, lowering.ast.IntTy, 0, place_of(lowering, source.getExprLoc()));
  }
  Expr* result = make_expr(lowering, ExprKind::Construct, source);
  result->function = &lower_function(lowering, *source.getConstructor());
  result->is_zeroed = source.requiresZeroInitialization() || source.getParenOrBraceRange().isValid();
  result->is_braced = source.isStdInitListInitialization();
  result->is_listed = source.isListInitialization();
  result->is_implicit =
      source.getParenOrBraceRange().isInvalid() && !source.isListInitialization() && source.getNumArgs() != 0;
  if (const auto* temporary = llvm::dyn_cast<clang::CXXTemporaryObjectExpr>(&source)) {
    result->written = read_marks(lowering, temporary->getTypeSourceInfo()->getType()).type->unqualified;
    if (result->written->plain != result->type) result->written = nullptr;  // Its arguments were deduced.
  }
  lower_arguments(lowering, {source.getArgs(), source.getNumArgs()}, *result);
  if (has_explicit_rival(lowering, source)) bind_exactly(lowering, *result);
  return result;
}

bool reads_only_its_object(const Expr& default_value) {
  bool reads_object = false;
  bool does_more = default_value.has_side_effects;
  for_each_expr(default_value, [&](const Expr& part) {
    reads_object |= part.is(ExprKind::Unsupported);
    does_more |= part.is(ExprKind::Global) || part.is_effect;
  });
  return reads_object && !does_more && (default_value.type->is_arithmetic() || default_value.is(ExprKind::Load));
}

Expr* lower_elements(Lowering& lowering, const clang::Expr& source, llvm::ArrayRef<clang::Expr*> elements,
                     const clang::Expr* filler) {
  std::vector<Expr*> operands;
  const auto add = [&](const clang::Expr* element, bool is_default) {
    // There, `this` is the object that is being made.
    const llvm::SaveAndRestore self(lowering.self,
                                    llvm::isa<clang::CXXDefaultInitExpr>(element) ? nullptr : lowering.self);
    operands.push_back(lower_expr(lowering, element));
    // It is not printed, so it matters only if it reads or does something at run time.
    if (is_default && reads_only_its_object(*operands.back()))
      operands.back() = make_expr(lowering, ExprKind::Zero, *element);
    operands.back()->is_default_argument = is_default;
  };
  const auto is_default = [](const clang::Expr* element) {
    return llvm::isa<clang::CXXDefaultInitExpr, clang::ImplicitValueInitExpr>(element);
  };
  const auto* list = llvm::dyn_cast<clang::InitListExpr>(&source);
  const bool is_empty = list != nullptr && list->getSyntacticForm() != nullptr &&
                        list->getSyntacticForm()->getNumInits() == 0 && source.getType()->isRecordType() &&
                        source.getType().isTrivialType(lowering.ast);
  const std::size_t written =
      is_empty ? 0 : llvm::find_if_not(llvm::reverse(elements), is_default).base() - elements.begin();
  for (std::size_t i = 0; i < elements.size(); ++i) add(elements[i], i >= written);
  if (filler != nullptr) add(filler, true);
  return make_expr(lowering, ExprKind::List, source, operands);
}

/// An anonymous member has no type that could be named, so its elements join those of the list around it.
void open_anonymous_members(Expr& list) {
  const auto is_anonymous = [](const Expr* part) {
    return part->type->record != nullptr && part->type->record->is_anonymous;
  };
  if (llvm::none_of(list.operands, is_anonymous)) return;
  std::vector<Expr*> elements;
  std::vector<Expr*> defaults;
  const auto open = [&](const auto& self, const Expr& braces) -> std::string {
    std::vector<std::string> parts;
    for (Expr* part : braces.operands) {
      if (part->is_default_argument) {
        if (!is_anonymous(part) || !part->is(ExprKind::Zero)) defaults.push_back(part);
      } else if (is_anonymous(part)) {
        parts.push_back(self(self, *part));
      } else {
        parts.push_back("$" + std::to_string(elements.size()));
        elements.push_back(part);
      }
    }
    const bool is_designated = braces.variable != nullptr && !parts.empty() && !braces.variable->name.empty();
    return "{" + (is_designated ? "." + braces.variable->name + " = " : "") + llvm::join(parts, ", ") + "}";
  };
  list.text = open(open, list);
  llvm::append_range(elements, defaults);
  list.operands = std::move(elements);
}

Expr* lower_list(Lowering& lowering, const clang::InitListExpr& list) {
  if (list.isTransparent()) return lower_expr(lowering, list.getInit(0));
  if (list.getType()->isScalarType()) return make_expr(lowering, ExprKind::Zero, list);
  Expr* result = lower_elements(lowering, list, list.inits(), list.getArrayFiller());
  if (const clang::FieldDecl* chosen = list.getInitializedFieldInUnion())
    result->variable = &lower_variable(lowering, *chosen);
  if (!result->type->record || !result->type->record->is_anonymous) open_anonymous_members(*result);
  return result;
}

Expr* lower_array_copy(Lowering& lowering, const clang::ArrayInitLoopExpr& copy) {
  constexpr std::uint64_t longest = 4096;
  if (copy.getArraySize().ugt(longest) || copy.getCommonExpr()->getSourceExpr()->HasSideEffects(lowering.ast)) {
    return unsupported(lowering, copy, "copying this array is not supported; use a reference or a std::array");
  }
  std::vector<Expr*> elements;
  for (std::uint64_t i = 0; i < copy.getArraySize().getZExtValue(); ++i) {
    const llvm::SaveAndRestore index(lowering.array_index, i);
    elements.push_back(lower_expr(lowering, copy.getSubExpr()));
  }
  return make_expr(lowering, ExprKind::List, copy, elements);
}

Expr* lower_lambda(Lowering& lowering, const clang::LambdaExpr& lambda) {
  std::vector<Expr*> values;
  for (const auto& [capture, value] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
    if (value == nullptr)
      return unsupported(lowering, lambda, "a variable-length array is not supported; use a std::vector");
    values.push_back(lower_expr(lowering, value));
    if (capture.getCaptureKind() == clang::LCK_This) values.back() = dereference(lowering, values.back());
  }
  Expr* result = make_expr(lowering, ExprKind::Lambda, lambda, values);
  for (const auto& [capture, value] : llvm::zip(result->type->record->fields, values))
    if (is_plain_copy(*value)) capture->copied_as = value->function->parameters[0]->type->plain;
  if (!lambda.isGenericLambda()) result->function = &lower_function(lowering, *lambda.getCallOperator());
  return result;
}

Expr* lower_new(Lowering& lowering, const clang::CXXNewExpr& source) {
  std::vector<Expr*> operands;
  if (source.isArray()) operands.push_back(lower_expr(lowering, *source.getArraySize()));
  if (source.hasInitializer()) operands.push_back(lower_expr(lowering, source.getInitializer()));
  for (const clang::Expr* argument : source.placement_arguments())
    if (!llvm::isa<clang::CXXDefaultArgExpr>(argument)) operands.push_back(lower_expr(lowering, argument));
  Expr* result = make_expr(lowering, ExprKind::New, source, operands);
  result->placement = operands.size() - (source.isArray() ? 1 : 0) - (source.hasInitializer() ? 1 : 0);
  // What it is given may be any object's memory.
  result->is_effect = result->placement != 0;

  result->written = read_marks(lowering, source.getAllocatedTypeSourceInfo()->getType()).type;
  if (result->written->plain != result->type->element) result->written = result->type->element;
  result->is_array = source.isArray();
  result->is_qualified = source.isGlobalNew();
  result->has_side_effects = true;
  return result;
}

}  // namespace

Expr* lower_object(Lowering& lowering, const clang::Expr& expr) {
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&expr)) return lower_construction(lowering, *made);
  if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(&expr)) return lower_list(lowering, *list);
  if (const auto* list = llvm::dyn_cast<clang::CXXParenListInitExpr>(&expr)) {
    return lower_elements(lowering, expr, list->getInitExprs(), list->getArrayFiller());
  }
  if (const auto* list = llvm::dyn_cast<clang::CXXStdInitializerListExpr>(&expr)) {
    const Expr* array = lower_expr(lowering, list->getSubExpr());
    while (array->is(ExprKind::Materialize)) array = array->operands[0];
    return make_expr(lowering, ExprKind::InitializerList, expr, array->operands);
  }
  if (const auto* copy = llvm::dyn_cast<clang::ArrayInitLoopExpr>(&expr)) return lower_array_copy(lowering, *copy);
  if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&expr)) return lower_lambda(lowering, *lambda);
  if (const auto* made = llvm::dyn_cast<clang::CXXNewExpr>(&expr)) return lower_new(lowering, *made);
  if (const auto* literal = llvm::dyn_cast<clang::CompoundLiteralExpr>(&expr); literal != nullptr && expr.isPRValue()) {
    return lower_expr(lowering, literal->getInitializer());
  }
  if (const auto* deletion = llvm::dyn_cast<clang::CXXDeleteExpr>(&expr)) {
    Expr* result = make_expr(lowering, ExprKind::Delete, expr, {lower_expr(lowering, deletion->getArgument())});
    result->is_array = deletion->isArrayForm();
    result->is_qualified = deletion->isGlobalDelete();
    result->has_side_effects = true;
    return result;
  }
  if (llvm::isa<clang::CXXScalarValueInitExpr, clang::ImplicitValueInitExpr, clang::CXXNullPtrLiteralExpr>(expr)) {
    Expr* zero = make_expr(lowering, ExprKind::Zero, expr);
    const auto* scalar = llvm::dyn_cast<clang::CXXScalarValueInitExpr>(&expr);
    if (scalar != nullptr && scalar->getTypeSourceInfo() != nullptr) {
      zero->written = read_marks(lowering, scalar->getTypeSourceInfo()->getType()).type->unqualified;
    }
    return zero;
  }
  return nullptr;
}

}  // namespace stagecraft::front
