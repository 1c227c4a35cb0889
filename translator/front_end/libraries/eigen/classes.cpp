#include "translator/front_end/libraries/eigen/classes.h"

#include <llvm/ADT/StringRef.h>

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

/// A number with its derivatives. It holds a matrix, and matrices hold it.
bool is_active_scalar(const Type* type) { return type->is_library("Eigen::AutoDiffScalar"); }

}  // namespace

bool is_lazy(const Type* type) {
  if (is_active_scalar(type)) return is_lazy(type->arguments[0]->referred()) || type->arguments[0]->is_reference();
  const auto is_operand = [](const Type* argument) { return is_eigen(argument) && !is_active_scalar(argument); };
  return is_eigen(type) && !is_decomposition(type) && std::ranges::any_of(type->arguments, is_operand);
}

bool is_solver(const Type* type) {
  return is_decomposition(type) || type->is_library("Eigen::Inverse") || type->is_library("Eigen::Solve");
}

bool branches_too_much(const Type* type) {
  if (!is_eigen(type) || type->arguments.empty()) return false;
  const llvm::StringRef name = llvm::StringRef(type->name).drop_front(std::string_view("Eigen::").size());
  if (name.starts_with("Matrix") && name.ends_with("ReturnValue")) return true;  // Such as exp() and log().
  constexpr std::uint64_t most_pivoted = 9, most_by_cofactors = 16;
  const std::uint64_t size = type->arguments[0]->count;
  if (name == "Inverse") return is_dense(type->arguments[0]) && size > most_by_cofactors;
  if (!is_decomposition(type) || name == "LLT" || name == "HouseholderQR") return false;
  const bool only_pivots = name == "LDLT" || name == "PartialPivLU";
  return !only_pivots || size > most_pivoted;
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
