#include "translator/front_end/tree/eigen.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace stagecraft::front {
namespace {

bool is_decomposition(const Type* type) {
  constexpr std::array<std::string_view, 10> endings = {"LLT",    "LDLT",  "LU", "QR",          "SVD",
                                                        "Solver", "Schur", "QZ", "composition", "onalization"};
  return is_eigen(type) &&
         std::ranges::any_of(endings, [&](std::string_view ending) { return type->name.ends_with(ending); });
}

bool belongs_to_eigen(const Function& function) {
  // An iterator is no matrix, and the rules for the standard ones fit it.
  if (function.owner != nullptr) return is_eigen(function.owner) && !function.owner->name.ends_with("iterator");
  return function.qualified_name.starts_with("Eigen::");
}

}  // namespace

bool is_lazy(const Type* type) {
  return is_eigen(type) && !is_decomposition(type) && std::ranges::any_of(type->arguments, is_eigen);
}

bool is_solver(const Type* type) {
  return is_decomposition(type) || type->is_library("Eigen::Inverse") || type->is_library("Eigen::Solve");
}

bool is_eigen_value(const Type* type) {
  return type->is_library("Eigen::Matrix") || type->is_library("Eigen::Array") ||
         type->is_library("Eigen::Quaternion") || type->is_library("Eigen::Transform");
}

bool is_eigen_operation(const Expr& expr) {
  if (expr.is(ExprKind::Construct))
    return is_eigen(expr.type) && !expr.function->is_copy_or_move && belongs_to_eigen(*expr.function);
  return expr.is(ExprKind::Call) && belongs_to_eigen(*expr.function) &&
         (is_eigen(expr.type) ||
          std::ranges::any_of(expr.operands, [](const Expr* operand) { return is_eigen(operand->type); }));
}

const Type* with_cells(TypeTable& types, const Type* type) {
  if (type->is_arithmetic()) return types.second(type);
  const bool holds_scalars = type->is_library("std::complex") || type->is_library("std::initializer_list") ||
                             (is_eigen(type) && !type->is_library("Eigen::ArithmeticSequence"));
  if (!holds_scalars) return type;
  Type result = *type;
  const bool is_functor = type->name.starts_with("Eigen::internal::scalar_");
  for (std::size_t i = 0; i < result.arguments.size(); ++i) {
    const Type*& argument = result.arguments[i];
    if (i == 0 || is_functor || !argument->is_arithmetic()) argument = with_cells(types, argument);
  }
  return types.intern(std::move(result));
}

}  // namespace stagecraft::front
