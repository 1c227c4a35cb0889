#include "translator/front_end/libraries/eigen/classes.h"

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

const Type* with_cells(TypeTable& types, const Type* type) {
  if (type->is_arithmetic()) return types.second(type);
  const bool holds_scalars = type->traits.has_any({Trait::Number, Trait::List}) ||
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
