#include "translator/front_end/libraries/eigen/formula.h"

#include <algorithm>

namespace stagecraft::front {
namespace {

bool is_eigen_block(const Type* type) {
  return type->is_library("Eigen::Block") || type->is_library("Eigen::VectorBlock");
}

bool has_real_scalars(const Type* type) {
  return !any_part(type, [](const Type* part) { return part->has(Trait::Number) || part->record != nullptr; });
}

/// Whether its coefficients lie in memory, where they can be read and written at any time.
bool lies_in_memory(const Type* type) {
  if (is_eigen_block(type) || type->is_library("Eigen::Transpose") || type->name.ends_with("Base"))
    return lies_in_memory(type->arguments[0]);
  return is_dense(type) && (!is_lazy(type) || type->is_view);
}

bool writes_operand(const Expr& call, std::size_t index) {
  const Function& callee = *call.function;
  const Type* type = call.operand(index).type;
  // These take their targets as const, so that a temporary block will do.
  if (callee.name == "swap" || (callee.name == "solveInPlace" && index == 1)) return true;
  if (type->is(TypeKind::Pointer)) return !type->element->is_read_only() && !is_eigen(call.type);
  const Variable* parameter = parameter_for(call, index);
  if (parameter == nullptr || !parameter->type->is(TypeKind::Reference) || parameter->type->element->is_read_only())
    return false;
  if (parameter != callee.self) return !call.is(ExprKind::Construct) || !is_lazy(call.type);
  const bool changes_object =
      call.type->is(TypeKind::Void) || callee.symbol == "<<" || (call.is_glvalue() && is_eigen(call.type));
  return changes_object && !callee.has_const_overload;
}

/// Eigen takes coefficients by reference and positions by value, except where a template takes either.
bool is_index_operand(const Expr& call, std::size_t index) {
  const Expr& operand = call.operand(index);
  if (!operand.type->is(TypeKind::Integer) && !operand.type->is(TypeKind::Enum)) return false;
  return !operand.is_glvalue() || call.function->symbol == "()" ||
         (call.is(ExprKind::Construct) && call.type->count == open_size);
}

bool runs_long_algorithm(const Expr& call) {
  if (branches_too_much(call.type->bare())) return true;
  if (call.operands.empty()) return false;
  const Type* object = without_base_casts(call.operands[0])->type->bare();
  constexpr std::uint64_t most_by_cofactors = 16;
  return branches_too_much(object) || (call.function->name == "determinant" && object->count > most_by_cofactors);
}

class FormulaReader {
 public:
  FormulaReader(Walk& walk, const Expr& root) : walk_(walk), root_(root) {}

  Formula read_operation(const Expr& expr, const Expr& call, const Type* hint, bool is_written, bool lasts) {
    Formula formula{.expr = &expr, .call = &call, .marked = marked_shape(call, hint), .is_written = is_written};
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      const bool writes = writes_operand(call, i) || (i == 0 && is_written && formula.shows_first_operand());
      Formula& operand = formula.operands.emplace_back(read_operand(formula, call.operand(i), writes, lasts));
      operand.lasts = lasts;
      operand.is_index = is_index_operand(call, i);
      if (operand.has_data && !formula.has_data) formula.why = operand.why;
      formula.has_data |= operand.has_data;
      formula.has_cells |= operand.has_cells && !(operand.is_late && !operand.is_leaf());
      formula.has_closure |= operand.has_closure;
    }
    formula.has_cells |= is_written_with_cells(call);
    formula.is_late = must_stay_whole(formula);
    if (formula.is_late && !formula.has_data)
      formula.why = {call.place, "it comes from '" + call.function->name + "', which runs at run time"};
    formula.has_data |= formula.is_late;
    return formula;
  }

 private:
  const Type* marked_shape(const Expr& call, const Type* hint) const {
    if (!call.is(ExprKind::Construct)) return nullptr;
    const Type* written = walk_.instance.bindings.shape_of(call.written != nullptr ? call.written : call.type);
    return written != written->plain && written->bare() == call.type->bare() ? written->unqualified : hint;
  }

  bool is_written_with_cells(const Expr& call) const {
    const TemplateBindings& bindings = walk_.instance.bindings;
    const auto is_cell = [&](const Type* type) { return stage_of(bindings.shape_of(type)) != Stage::First; };
    return is_mixed(call.type) || (call.written != nullptr && is_mixed(bindings.shape_of(call.written))) ||
           std::ranges::any_of(call.template_arguments, is_cell);
  }

  Formula read_operand(const Formula& parent, const Expr& expr, bool is_written, bool lasts) {
    const Expr* inner = &expr;
    while (inner->is(ExprKind::Materialize) || inner->is(ExprKind::Move)) inner = inner->operands[0];
    if (is_eigen(inner->type) && algebra_of(*inner) != nullptr)
      return read_operation(expr, *inner, nullptr, is_written, lasts && is_lazy(inner->type));

    // The rows of a list must agree on their scalars, so they follow what the last round made of the matrix.
    const Type* before = walk_.fact(*parent.call).shape;
    const bool lists_cells = expr.type->has(Trait::List) && before != nullptr && is_mixed(before);
    Formula leaf{.expr = &expr,
                 .value = infer(walk_, expr, lists_cells ? with_cells(walk_.types, expr.type) : nullptr),
                 .is_written = is_written};
    leaf.why = leaf.value.why;
    leaf.has_data = leaf.is_late = leaf.value.is_second();
    leaf.has_cells = is_mixed(leaf.value.shape);
    leaf.has_closure = any_part(leaf.value.shape, [](const Type* part) { return part->is(TypeKind::Closure); });
    return leaf;
  }

  /// Whether an operand that is no class of Eigen's keeps the operation from running on cells.
  bool bars_cells(const Formula& formula, const Formula& operand) const {
    const Type* type = operand.type();
    if (type->is_function_pointer() || type->is(TypeKind::Function) ||
        (type->is(TypeKind::Record) && !is_generated(type))) {
      return formula.has_cells || formula.has_data;
    }
    if (!operand.is_late) return false;
    if (type->is(TypeKind::Pointer)) {
      const Type* made = formula.type();
      return !formula.call->is(ExprKind::Construct) || !made->is_library("Eigen::Map") || !is_dense(made) ||
             !has_real_scalars(made);
    }
    return operand.is_index || (!type->is_arithmetic() && !type->has(Trait::Number));
  }

  bool must_stay_whole(const Formula& formula) {
    const Expr& call = *formula.call;
    if ((is_known_to_be_late(walk_, *call.function) && !walk_.at_build_time) || late_effect(walk_, call) != nullptr)
      return true;
    if (formula.marked != nullptr && is_second(formula.marked) && &call != &root_) return true;
    if (formula.has_cells && runs_long_algorithm(call)) return true;
    if (formula.has_data && !formula.has_cells) {
      const Type* whole = formula.operands[0].type();
      const bool is_part_of_unknown = is_eigen_block(call.type) && whole->count == open_size;
      const bool is_asked_for_cells = formula.marked != nullptr && is_mixed(formula.marked);
      if ((is_solver(call.type) && !is_asked_for_cells) || is_part_of_unknown || call.type->is_library("Eigen::Ref"))
        return true;
    }
    if (is_sized_assignment(walk_, formula)) return false;
    return std::ranges::any_of(formula.operands, [&](const Formula& operand) {
      if (!is_eigen(operand.type())) return bars_cells(formula, operand);
      return operand.is_late && !can_show_cells(walk_, operand);
    });
  }

  Walk& walk_;
  const Expr& root_;
};

}  // namespace

bool Formula::shows_first_operand() const {
  if (call->operands.empty()) return false;
  const bool has_object = call->is(ExprKind::Construct) || call->function->self != nullptr;
  return has_object && (call->is_glvalue() || is_lazy(call->type) || call->type->is(TypeKind::Pointer));
}

bool Formula::has_late_index() const {
  return std::ranges::any_of(operands, [](const Formula& operand) { return operand.is_index && operand.is_late; });
}

bool is_lasting(const Expr& root) {
  if (root.is_glvalue() || root.type->is_library("Eigen::CommaInitializer")) return false;
  return is_lazy(root.type) || root.type->is(TypeKind::Pointer);
}

Formula read_formula(Walk& walk, const Expr& root, const Type* hint) {
  return FormulaReader(walk, root).read_operation(root, root, hint, false, is_lasting(root));
}

Binding* map_of_known_size(Walk& walk, const Formula& leaf) {
  const Type* type = leaf.type();
  if (!leaf.expr->is(ExprKind::Local) || !type->is_library("Eigen::Map") || type->count != open_size ||
      !has_real_scalars(type) || walk.instance.function().body == nullptr) {
    return nullptr;
  }
  Binding* binding = walk.fact(*leaf.expr).binding;
  if (binding->declared != binding->declared->plain || binding->is_reference) return nullptr;
  bool is_known = false;
  for_each_stmt(*walk.instance.function().body, [&](const Stmt& stmt) {
    if (!stmt.is(StmtKind::Declare) || stmt.variable != binding->variable || !stmt.value->is(ExprKind::Construct))
      return;
    const auto is_first = [&](const Expr* size) {
      return size->type->is_scalar() && !is_second(walk.fact(*size).shape);
    };
    const std::vector<Expr*>& operands = stmt.value->operands;
    is_known = operands.size() > 1 && std::all_of(operands.begin() + 1, operands.end(), is_first);
  });
  return is_known ? binding : nullptr;
}

bool can_show_cells(Walk& walk, const Formula& operand) {
  const Type* type = operand.type();
  const auto has_no_way_back = [](const Type* part) {
    return part->record != nullptr && part->record->is_twin && !is_convertible(part->plain);
  };
  if (any_part(type, has_no_way_back)) return false;
  if (!is_dense(type)) return is_eigen_value(type) && !operand.is_written && !operand.lasts;
  if (type->count == open_size) return map_of_known_size(walk, operand) != nullptr;
  return (!operand.is_written && !operand.lasts) || (lies_in_memory(type) && has_real_scalars(type));
}

bool is_sized_assignment(Walk& walk, const Formula& formula) {
  const std::string& symbol = formula.call->text;
  if (!formula.call->is_operator || (symbol != "=" && symbol != "+=" && symbol != "-=")) return false;
  const Formula& target = formula.operands[0];
  const Formula& source = formula.operands[1];
  const Type* stored = target.type()->is_library("Eigen::NoAlias") ? target.type()->arguments[0] : target.type();
  if (!is_dense(stored) || !is_dense(source.type()) || target.is_late == source.is_late) return false;
  const Formula& whole = target.is_late ? target : source;
  const Formula& cells = target.is_late ? source : target;
  const bool is_resized = source.is_late && symbol == "=" && !is_lazy(stored) && stored->count == open_size;
  return cells.has_cells && !is_resized && !can_show_cells(walk, whole);
}

}  // namespace stagecraft::front
