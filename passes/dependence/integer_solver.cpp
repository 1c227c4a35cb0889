#include "passes/dependence/integer_solver.h"

#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/set.h>

#include <stdexcept>

namespace stagecraft::dependence {

IntegerSolver::IntegerSolver(Budget budget) : budget_(budget), context_(isl_ctx_alloc(), isl_ctx_free) {
  isl_options_set_on_error(context_.get(), ISL_ON_ERROR_CONTINUE);
}

std::optional<bool> IntegerSolver::has_solution(const std::string& set) {
  if (const auto known = answers_.find(set); known != answers_.end()) return known->second;
  if (answers_.size() >= budget_.questions) return std::nullopt;
  // isl's parser prints to standard error when it is interrupted, and its work is bounded by the text anyway.
  isl_ctx_set_max_operations(context_.get(), 0);
  isl_set* const points = isl_set_read_from_str(context_.get(), set.c_str());
  if (points == nullptr) throw std::logic_error("isl cannot read " + set);
  isl_ctx_reset_operations(context_.get());
  isl_ctx_set_max_operations(context_.get(), budget_.operations_per_question);
  const isl_bool is_empty = isl_set_is_empty(points);
  isl_set_free(points);
  isl_ctx_reset_error(context_.get());
  return answers_[set] = is_empty == isl_bool_error ? std::nullopt : std::optional(is_empty == isl_bool_false);
}

}  // namespace stagecraft::dependence
