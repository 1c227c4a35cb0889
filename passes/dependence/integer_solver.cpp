#include "passes/dependence/integer_solver.h"

#include <isl/ctx.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <algorithm>

namespace stagecraft::dependence {
namespace {

isl_basic_set* points_of(isl_ctx* context, const Inequalities& inequalities) {
  unsigned variables = 0;
  for (const Polynomial& inequality : inequalities)
    for (const ir::ValueId atom : inequality.atoms()) variables = std::max(variables, atom + 1);
  isl_mat* matrix = isl_mat_add_zero_rows(isl_mat_alloc(context, 0, variables + 1), inequalities.size());
  int row = 0;
  for (const Polynomial& inequality : inequalities) {
    for (const auto& [monomial, coefficient] : inequality.terms()) {
      const int column = monomial.empty() ? 0 : static_cast<int>(monomial[0]) + 1;
      matrix = isl_mat_set_element_val(matrix, row, column, isl_val_int_from_si(context, coefficient));
    }
    ++row;
  }
  return isl_basic_set_from_constraint_matrices(isl_space_set_alloc(context, 0, variables),
                                                isl_mat_alloc(context, 0, variables + 1), matrix, isl_dim_cst,
                                                isl_dim_set, isl_dim_param, isl_dim_div);
}

}  // namespace

IntegerSolver::IntegerSolver(Budget budget) : budget_(budget), context_(isl_ctx_alloc(), isl_ctx_free) {
  isl_options_set_on_error(context_.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context_.get(), budget_.operations_per_question);
}

std::optional<bool> IntegerSolver::has_solution(const Inequalities& inequalities) {
  if (const auto known = answers_.find(inequalities); known != answers_.end()) return known->second;
  if (answers_.size() >= budget_.questions) return std::nullopt;
  isl_ctx_reset_operations(context_.get());
  // Past the budget, isl hands on null, and at last answers with an error.
  isl_basic_set* const points = points_of(context_.get(), inequalities);
  const isl_bool is_empty = isl_basic_set_is_empty(points);
  isl_basic_set_free(points);
  isl_ctx_reset_error(context_.get());
  return answers_[inequalities] = is_empty == isl_bool_error ? std::nullopt : std::optional(is_empty == isl_bool_false);
}

}  // namespace stagecraft::dependence
