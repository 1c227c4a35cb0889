// Eigen's expression templates make one computation out of nested calls, so their stages are decided together.
#pragma once

#include <vector>

#include "translator/front_end/libraries/eigen/classes.h"
#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {

/// An operation of Eigen's with its operands, or a leaf: any other expression.
struct Formula {
  const Expr* expr = nullptr;  ///< As its consumer sees it: a temporary, perhaps.
  const Expr* call = nullptr;  ///< The operation in it. Null for a leaf.
  std::vector<Formula> operands = {};
  Value value = {};              ///< Of a leaf.
  const Type* marked = nullptr;  ///< The shape that a construction is written with, or asked for.
  Reason why = {};               ///< If it has data.

  bool is_written = false;
  bool lasts = false;     ///< A variable may keep an expression that refers to it.
  bool is_index = false;  ///< A position or a size, as opposed to a coefficient.
  bool has_cells = false;
  bool has_data = false;  ///< Something in it belongs to the second stage.
  bool has_closure = false;
  bool is_late = false;  ///< It is, or has to be, computed in the second stage as it is written.

  bool is_leaf() const { return call == nullptr; }
  const Type* type() const { return expr->type; }
  /// Whether its result is, or refers to, the coefficients of its first operand.
  bool shows_first_operand() const;
  bool has_late_index() const;
};

/// Infers the leaves, in order, and finds out what each operation could run on. Decides nothing.
Formula read_formula(Walk& walk, const Expr& root, const Type* hint);

/// Whether cells can stand for a second-stage operand.
bool can_show_cells(Walk& walk, const Formula& operand);

/// An `=`, `+=` or `-=` whose second-stage side can take its size from the cells on the other.
bool is_sized_assignment(Walk& walk, const Formula& formula);

/// The local that a leaf names, if that maps second-stage memory with sizes that only the first stage knows.
Binding* map_of_known_size(Walk& walk, const Formula& leaf);

/// Whether the result may be kept in a variable, and then refers to the operands.
bool is_lasting(const Expr& root);

/// Stages an expression for which algebra_of() gives Eigen. Defined in stages.cpp.
Value infer_eigen(Walk& walk, const Expr& root, const Type* hint);

}  // namespace stagecraft::front
