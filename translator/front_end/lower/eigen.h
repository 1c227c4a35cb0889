// What only Clang's AST tells about Eigen's classes.
#pragma once

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {

/// The `count` of its type: see tree/eigen.h.
std::uint64_t count_coefficients(const Lowering& lowering, const clang::CXXRecordDecl& decl);

/// `rows()`, `cols()` or `size()` as a literal, where the object's type tells it. Otherwise null.
Expr* lower_fixed_extent(Lowering& lowering, const clang::CallExpr& call);

/// Whether it gives one coefficient or extent, and does nothing else.
bool is_eigen_accessor(const clang::FunctionDecl& decl);

}  // namespace stagecraft::front
