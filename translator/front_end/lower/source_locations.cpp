// `std::source_location::current()`, `__builtin_LINE()` and the like keep the place that they have in the source.
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Lexer.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

Expr* refuse_location(Lowering& lowering, const clang::Expr& source) {
  Expr* refusal = make_expr(lowering, ExprKind::Unsupported, source);
  refusal->text = "GCC and Clang give different places here; pass __FILE__ and __LINE__";
  refusal->is_effect = true;
  return refusal;
}

Expr* string_at(Lowering& lowering, const clang::Expr& source, const clang::APValue& pointer) {
  Expr* literal = lower_expr(lowering, pointer.getLValueBase().get<const clang::Expr*>());
  literal->place = place_of(lowering, source.getExprLoc());
  return make_expr(lowering, {.kind = ExprKind::Decay,
                              .type = lowering.program.types.pointer_to(literal->type->element),
                              .place = literal->place,
                              .operands = {literal}});
}

/// GCC takes the opening parenthesis of a call. Invalid where it is not known what it takes.
clang::PresumedLoc place_for_gcc(const Lowering& lowering, const clang::Expr* user) {
  const auto* call = llvm::dyn_cast_or_null<clang::CallExpr>(user);
  if (call == nullptr || llvm::isa<clang::CXXOperatorCallExpr>(call) || !call->getCallee()->getEndLoc().isFileID())
    return {};
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const auto opening = clang::Lexer::findNextToken(call->getCallee()->getEndLoc(), sources, lowering.ast.getLangOpts());
  return opening && opening->is(clang::tok::l_paren) ? sources.getPresumedLoc(opening->getLocation())
                                                     : clang::PresumedLoc();
}

bool is_on_one_line(const Lowering& lowering, const clang::Expr& expr) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::CharSourceRange range = sources.getExpansionRange(expr.getSourceRange());
  return sources.getExpansionLineNumber(range.getBegin()) == sources.getExpansionLineNumber(range.getEnd());
}

}  // namespace

bool asks_for_its_place(const clang::Expr& expr) {
  bool found = false;
  for_each_node(&expr, [&](const clang::Stmt& node) { found |= llvm::isa<clang::SourceLocExpr>(node); });
  return found;
}

Expr* lower_place_builtin(Lowering& lowering, const clang::SourceLocExpr& builtin) {
  const DefaultUse& use = lowering.default_use;
  const clang::APValue value = builtin.EvaluateInContext(lowering.ast, use.argument);
  if (lowering.program.is_for_gcc) {
    const bool is_disputed = builtin.isIntType() ? use.call != nullptr && !is_on_one_line(lowering, *use.call)
                                                 : builtin.getIdentKind() == clang::SourceLocIdentKind::Function &&
                                                       lowering.function->is_template;
    if (is_disputed) return refuse_location(lowering, builtin);
  }
  if (builtin.isIntType()) {
    return integer_literal(lowering, builtin.getType(), value.getInt().getZExtValue(),
                           place_of(lowering, builtin.getExprLoc()));
  }
  const bool is_text = builtin.getIdentKind() != clang::SourceLocIdentKind::SourceLocStruct;
  return is_text ? string_at(lowering, builtin, value) : refuse_location(lowering, builtin);
}

Expr* lower_current_location(Lowering& lowering, const clang::CallExpr& call) {
  const auto* given = call.getNumArgs() == 1 ? llvm::dyn_cast<clang::CXXDefaultArgExpr>(call.getArg(0)) : nullptr;
  const auto* builtin =
      given != nullptr ? llvm::dyn_cast<clang::SourceLocExpr>(given->getExpr()->IgnoreParenCasts()) : nullptr;
  if (builtin == nullptr || lowering.declaration == nullptr) return refuse_location(lowering, call);
  const DefaultUse use = lowering.default_use.argument != nullptr ? lowering.default_use : DefaultUse{given, &call};

  // The fields are the file, the function, the line and the column.
  const clang::APValue pointer = builtin->EvaluateInContext(lowering.ast, use.argument);
  const clang::APValue& fields =
      llvm::cast<clang::UnnamedGlobalConstantDecl>(pointer.getLValueBase().get<const clang::ValueDecl*>())->getValue();
  std::uint64_t line = fields.getStructField(2).getInt().getZExtValue();
  std::uint64_t column = fields.getStructField(3).getInt().getZExtValue();
  Expr* function = string_at(lowering, call, fields.getStructField(1));
  if (lowering.program.is_for_gcc) {
    const clang::PresumedLoc place = place_for_gcc(lowering, use.call);
    if (place.isInvalid()) return refuse_location(lowering, call);
    line = place.getLine();
    column = place.getColumn();
    note_pretty_name(lowering, *function->operands[0]);
  }
  Expr* result =
      make_expr(lowering, ExprKind::Builtin, call, {string_at(lowering, call, fields.getStructField(0)), function});
  result->text =
      "(__extension__({ static constexpr struct { const char *file, *function; unsigned line, column; } place_ = {$0, "
      "$1, " +
      std::to_string(line) + ", " + std::to_string(column) + "}; __builtin_bit_cast(@, &place_); }))";
  result->written = result->type;
  result->is_effect = result->is_late = true;
  return result;
}

}  // namespace stagecraft::front
