// Each of Eigen's operations runs in one of three ways: natively, in the first stage; on cells, which operands of the
// other stages are then made to show; or as it is written, in the second stage, on copies of any cells.
#include <llvm/ADT/StringSet.h>

#include <algorithm>

#include "translator/front_end/libraries/eigen/formula.h"

namespace stagecraft::front {
namespace {

template <class Visit>
void for_each_leaf(const Formula& formula, Visit&& visit) {
  if (formula.is_leaf()) return visit(formula);
  for (const Formula& operand : formula.operands) for_each_leaf(operand, visit);
}

/// The leaf whose coefficients the result refers to, if there is one.
const Formula* shown_leaf(const Formula& formula) {
  if (formula.is_leaf()) return &formula;
  return formula.shows_first_operand() ? shown_leaf(formula.operands[0]) : nullptr;
}

Bindings reached_by(const Formula& leaf) {
  Bindings reached = leaf.type()->is_scalar() ? Bindings() : leaf.value.places;
  reached.set_union(leaf.value.pointees);
  return reached;
}

bool tells_structure(const Function& callee) {
  static const llvm::StringSet<> names = {"rows",        "cols",        "size",      "innerSize", "outerSize",
                                          "innerStride", "outerStride", "rowStride", "colStride", "nonZeros"};
  return names.contains(callee.name);
}

class FormulaStager {
 public:
  FormulaStager(Walk& walk, const Formula& root) : walk_(walk), types_(walk.types), root_(root), marks_(types_) {
    for_each_leaf(root, [&](const Formula& leaf) {
      any_part(leaf.value.shape, [&](const Type* part) {
        if (part->is(TypeKind::Closure)) marks_.learn(part);
        return false;
      });
    });
  }

  Value stage(const Type* hint) {
    const Expr& call = *root_.call;
    const Type* asked = root_.marked != nullptr ? root_.marked : hint;
    if (!root_.is_late && !walk_.fact(call).is_forced) {
      if (root_.has_cells || (asked != nullptr && is_mixed(asked) && (root_.has_data || is_made_of_cells())))
        return result_in_first_stage(run_on_cells(root_));
      if (!root_.has_data && (root_.marked == nullptr || !is_second(root_.marked)))
        return result_in_first_stage(run_first(root_));
    }
    Value result = run_late(root_);
    // It may refer into a constant copy.
    const Formula* shown = call.is_glvalue() ? shown_leaf(root_) : nullptr;
    if (shown != nullptr && (shown->value.is_table || !shown->value.is_second())) {
      result.is_table = true;
      result.places = reached_by(*shown);
    }
    return result;
  }

 private:
  /// Whether a construction from first-stage values that is asked for cells cannot just be converted afterwards.
  bool is_made_of_cells() const {
    const auto is_computed_from = [](const Formula& operand) {
      return is_eigen(operand.type()) || operand.type()->is(TypeKind::Pointer);
    };
    return root_.marked != nullptr && !root_.type()->is_library("Eigen::Ref") &&
           (!is_eigen_value(root_.type()) || std::ranges::none_of(root_.operands, is_computed_from));
  }

  /// Writes the facts of an operation and of the temporary around it, as infer() does for other expressions.
  void settle(const Formula& formula, Mode mode, const Type* shape) {
    for (const Expr* expr = formula.expr;; expr = expr->operands[0]) {
      Fact& fact = walk_.fact(*expr);
      fact.shape = types_.qualified_as(shape->unqualified, expr->type);
      fact.mode = expr == formula.call ? mode : Mode::Native;
      fact.crossing = Crossing::None;
      fact.wanted = nullptr;
      if (expr == formula.call) break;
    }
    walk_.solver.use_type(shape, walk_.viewpoint());
  }

  void cross(const Formula& operand, Crossing crossing, const Type* wanted) {
    Fact& fact = walk_.fact(*operand.expr);
    fact.crossing = crossing;
    fact.wanted = wanted;
    fact.algebra = root_.call->function->algebra;
  }

  /// If the user's functions cannot run where the operation does, the whole formula moves to the second stage.
  void stage_callbacks(const Formula& formula, bool is_on_cells) {
    if (formula.call->function->callbacks.empty()) return;
    Marks marks = marks_;
    marks.learn(types_.intern(
        {.kind = TypeKind::Integer, .name = walk_.solver.program.data_model.word_bits == 64 ? "long" : "int"}));
    for (const Formula& operand : formula.operands) {
      if (is_on_cells && is_eigen(operand.type())) marks.learn(shape_on_cells(operand));
    }
    const Callbacks callbacks = infer_callbacks(walk_, *formula.call, {}, marks, nullptr);
    const auto gives_data = [](const Instance* callback) { return is_second(callback->result->shape); };
    if (callbacks.effect != nullptr || (!is_on_cells && std::ranges::any_of(callbacks.instances, gives_data)))
      walk_.raise(walk_.fact(*root_.call).is_forced);
  }

  const Type* run_first(const Formula& formula) {
    if (formula.is_leaf()) return formula.value.shape;
    for (const Formula& operand : formula.operands) run_first(operand);
    stage_callbacks(formula, false);
    const Type* shape = marks_.apply(formula.type());
    settle(formula, Mode::Native, shape);
    return shape;
  }

  const Type* shape_on_cells(const Formula& formula) const {
    if (formula.marked != nullptr && is_mixed(formula.marked)) return formula.marked;
    const Type* type = formula.type();
    if (type->is(TypeKind::Pointer)) return types_.pointer_to(with_cells(types_, type->element));
    if (!type->is_scalar()) return with_cells(types_, marks_.apply(type));
    // Even a flag or a rank differs from path to path.
    return tells_structure(*formula.call->function) ? type : types_.second(type);
  }

  const Type* run_on_cells(const Formula& formula) {
    const bool is_sized = is_sized_assignment(walk_, formula);
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
      const Formula& operand = formula.operands[i];
      if (is_sized && operand.is_late) {
        run_late(operand);
      } else if (is_eigen(operand.type())) {
        show_cells(operand);
      } else {
        pass_scalars(formula, i);
      }
    }
    stage_callbacks(formula, true);
    ++walk_.tally.generated;
    const bool gives_target = is_sized && formula.operands[0].is_late;
    const Type* shape = gives_target ? types_.second(formula.type()) : shape_on_cells(formula);
    settle(formula, Mode::Library, shape);
    return shape;
  }

  void show_cells(const Formula& operand) {
    const Type* shape = shape_on_cells(operand)->unqualified;
    if (operand.is_leaf() && operand.has_cells) return;
    if (Binding* map = operand.is_late ? map_of_known_size(walk_, operand) : nullptr) {
      // As if it had been declared with dyn scalars.
      return walk_.solver.lattice.declare_mixed(*map, with_cells(types_, map->declared));
    }
    if (operand.is_late) {
      run_late(operand);
    } else if (operand.is_leaf()) {
      if (operand.is_written) promote(walk_, reached_by(operand), {operand.expr->place, "it gets second-stage cells"});
    } else if (operand.has_cells || operand.has_data || operand.has_closure || operand.is_written ||
               (is_lazy(operand.type()) && !is_dense(operand.type()))) {
      run_on_cells(operand);
      return;
    } else {
      run_first(operand);
    }
    if (!is_mixed(shape)) return;
    const bool is_copied = !operand.is_written && !operand.lasts;
    cross(operand, Crossing::Cells,
          is_copied ? shape : types_.reference_to(types_.qualified(shape, !operand.is_written)));
  }

  /// An operand of an operation on cells that is no class of Eigen's.
  void pass_scalars(const Formula& formula, std::size_t index) {
    const Formula& operand = formula.operands[index];
    const Type* type = operand.type();
    const Value& value = operand.value;
    const Variable* parameter = parameter_for(*formula.call, index);
    if (operand.is_index) return note_need(walk_, value.sources);
    if (type->is(TypeKind::Pointer) && is_eigen(formula.type()) && !operand.has_cells) {
      pass_value(walk_, *operand.expr, value, types_.second(type));
    } else if (type->has(Trait::Number) || type->has(Trait::List)) {
      pass_value(walk_, *operand.expr, value, with_cells(types_, type));
    } else if (type->is(TypeKind::Floating) && parameter != nullptr && parameter->is_deduced) {
      pass_value(walk_, *operand.expr, value, types_.second(type));
    }
  }

  Value result_in_first_stage(const Type* shape) {
    const Expr& call = *root_.call;
    Value result{.shape = shape, .why = {call.place, "it is a dyn cell, or computed from one"}};
    note_call(walk_);
    Bindings written;
    for_each_leaf(root_, [&](const Formula& leaf) {
      note_read(walk_, leaf.value.pointees);
      result.sources.set_union(leaf.value.sources);
      result.sources.set_union(leaf.value.pointees);
      // The cells of a mixed object change, but not its structure.
      if (leaf.is_written && !leaf.has_cells) written.set_union(reached_by(leaf));
      if (is_lazy(shape) || shape->is(TypeKind::Pointer)) result.pointees.set_union(reached_by(leaf));
    });
    for (Binding* binding : storage_of(written)) grow(walk_, binding->sources, result.sources);
    note_lookup(walk_, result.sources);
    note_write(walk_, written);
    if (result.is_second()) {
      walk_.fact(call).is_guess = call.type->is_scalar() && !(call.is_glvalue() && call.type->is(TypeKind::Floating));
      return {.shape = shape, .why = result.why, .is_cell = call.is_glvalue() && call.type->is_scalar()};
    }
    if (is_lasting(call)) {
      for (Binding* binding : storage_of(result.pointees)) walk_.raise(binding->is_aliased);
    }
    if (const Formula* shown = call.is_glvalue() ? shown_leaf(root_) : nullptr) result.places = reached_by(*shown);
    return result;
  }

  /// `is_indexed`: its consumer takes a part of it at a second-stage position.
  Value run_late(const Formula& formula, bool is_indexed = false) {
    if (formula.is_leaf()) return formula.value;
    std::vector<Value> operands;
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
      const bool is_shown = i == 0 && formula.shows_first_operand();
      const bool is_constant = parameter_for(*formula.call, i)->type->referred()->is_read_only();
      operands.push_back(
          late_operand(formula.operands[i], is_shown && (is_indexed || formula.has_late_index()), is_constant));
    }
    settle(formula, Mode::Opaque, types_.second(formula.type()));
    const Reason asked{formula.call->place, "the second stage needs it"};
    return make_opaque(walk_, *formula.call, operands, formula.has_data ? formula.why : asked);
  }

  Value late_operand(const Formula& operand, bool is_indexed, bool is_constant) {
    const Type* type = operand.type();
    if (!is_eigen(type)) return operand.value;
    Value whole{.shape = types_.second(type), .why = operand.why};
    if (operand.is_leaf()) {
      pass_late(operand, is_indexed, is_constant);
    } else if (operand.has_cells && !operand.is_late && !operand.is_written && !operand.lasts && is_eigen_value(type)) {
      run_on_cells(operand);
      cross(operand, Crossing::Convert, whole.shape->unqualified);
    } else {
      run_late(operand, is_indexed);
    }
    return whole;
  }

  /// No copy will do: the second stage writes the object, or keeps a reference to it.
  void give_up_cells(const Formula& leaf) {
    const Bindings storage = storage_of(leaf.value.places);
    const auto is_unqualified = [](const Binding* binding) { return binding->pin == Pin::None; };
    if (!storage.empty() && std::ranges::all_of(storage, is_unqualified))
      return promote(walk_, storage, {leaf.expr->place, "an operation that runs at run time uses it"});
    fail(walk_, leaf.expr->place,
         "this mixed matrix is part of an operation that has to run at run time, since it has an effect, or an operand "
         "without a fixed size; fix that size, as head<3>() does, or take dyn off this matrix",
         root_.why);
  }

  void pass_late(const Formula& leaf, bool is_indexed, bool is_constant) {
    const Expr& expr = *leaf.expr;
    const Value& value = leaf.value;
    const Type* whole = types_.second(leaf.type());
    for (Binding* binding :
         leaf.has_cells && (is_lazy(leaf.type()) || is_solver(leaf.type())) ? value.places : Bindings()) {
      // A map or a decomposition with dyn scalars can become an ordinary one.
      if (binding->pin == Pin::Structure && binding->role != Role::Field) binding->pin = Pin::None;
    }
    const bool is_read = !leaf.is_written && (!leaf.lasts || is_constant || leaf.type()->is_const);
    if (leaf.has_cells && is_indexed) {
      promote(walk_, value.places, {expr.place, "it is indexed with a second-stage value"});
    } else if (leaf.has_cells && (!is_read || branches_too_much(without_base_casts(&expr)->type->bare()))) {
      give_up_cells(leaf);
    } else if (is_read && !leaf.lasts && !value.is_second() && is_eigen_value(leaf.type()) &&
               is_convertible(leaf.type()) && !is_liftable(leaf.type())) {
      cross(leaf, Crossing::Convert, whole->unqualified);
    } else if (expr.is_glvalue()) {
      pass_reference(walk_, expr, value, types_.qualified(whole, is_read),
                     !is_read     ? Escape::Lastingly
                     : leaf.lasts ? Escape::Privately
                                  : Escape::Briefly);
    } else {
      pass_value(walk_, expr, value, whole);
    }
  }

  Walk& walk_;
  TypeTable& types_;
  const Formula& root_;
  Marks marks_;  ///< Of the closures among the leaves.
};

}  // namespace

Value infer_eigen(Walk& walk, const Expr& root, const Type* hint) {
  const Formula formula = read_formula(walk, root, hint);
  return FormulaStager(walk, formula).stage(hint);
}

}  // namespace stagecraft::front
