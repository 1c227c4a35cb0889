// The arguments behind `...` exist only at run time, and each compiler has a name of its own for their list.
#include <clang/Basic/Builtins.h>

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {

Expr* lower_variadic_access(Lowering& lowering, const clang::Expr& expr) {
  const auto* next = llvm::dyn_cast<clang::VAArgExpr>(&expr);
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&expr);
  const bool starts = call != nullptr && (call->getBuiltinCallee() == clang::Builtin::BI__builtin_va_start ||
                                          call->getBuiltinCallee() == clang::Builtin::BIva_start);
  if (next == nullptr && !starts) return nullptr;
  Expr* access = make_expr(lowering, ExprKind::Builtin, expr,
                           {lower_expr(lowering, starts ? call->getArg(0) : next->getSubExpr())});
  access->is_effect = access->is_late = access->has_side_effects = true;
  // Only an entry's body is ever staged around a va_start, and it keeps its parameters.
  access->text = starts ? "__builtin_va_start($0, " + as_pattern(lowering.function->parameters.back()->name) + ")"
                        : "__builtin_va_arg($0, @)";
  if (!starts) access->written = access->type;
  return access;
}

std::string name_of_argument_list(const clang::CXXRecordDecl& decl) {
  const clang::QualType list = decl.getASTContext().getBuiltinVaListType();
  if (list->getBaseElementTypeUnsafe()->getAsCXXRecordDecl() != &decl) return "";
  return list->isArrayType() ? "__typeof__(__typeof__(**static_cast<__builtin_va_list*>(nullptr)))"
                             : "__typeof__(__builtin_va_list)";
}

}  // namespace stagecraft::front
