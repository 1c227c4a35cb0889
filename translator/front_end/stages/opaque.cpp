// Operations that we do not look into: they run as they are written, in one stage or in the other.
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "passes/ir/openmp.h"
#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/address_use.h"
#include "translator/front_end/tree/order.h"

namespace stagecraft::front {
namespace {

/// Whether the result of a library's function may refer to this operand.
bool may_give_back(const Expr& expr, const Expr& operand) {
  const Function& callee = *expr.function;
  const bool is_first = &operand == expr.operands[0];
  if (callee.forgets && (callee.symbol == "<<" || callee.kind == FunctionKind::Constructor))
    return is_first && expr.is_glvalue();
  if (expr.is_glvalue() && (is_first || (!callee.symbol.ends_with('=') && callee.self == nullptr))) return true;
  if (expr.is_glvalue() && operand.type->bare() == expr.type->bare() && !callee.symbol.ends_with('=')) return true;
  // A container copies the numbers that it is given.
  const bool is_number = operand.is_glvalue() && operand.type->is_scalar();
  const bool is_copied =
      is_number && (expr.type->has(Trait::Algebra) || (callee.self != nullptr && expr.is(ExprKind::Call)));
  return may_hold_pointers(expr.type) && !is_copied;
}

/// An operation keeps all that it is given, unless its body or its library shows otherwise.
Escape escape_of(const Expr& expr, std::size_t index) {
  const Expr& operand = expr.operand(index);
  const bool is_call = expr.has_callee();
  const bool is_given_back = is_call && (expr.function->is_library || expr.function->is_implicit)
                                 ? may_give_back(expr, operand)
                                 : expr.is_glvalue() || may_hold_pointers(expr.type);
  const bool is_temporary = without_base_casts(&operand)->is(ExprKind::Materialize) && !may_hold_pointers(operand.type);
  if (is_temporary && expr.ends_statement && !is_given_back) return Escape::Briefly;
  if (!is_call || !forgets_operand(expr, index)) return Escape::Lastingly;
  if (!is_given_back || (!expr.function->is_library && !expr.function->is_implicit)) return Escape::Briefly;
  const bool is_followed = expr.is_glvalue() ? index == 0 : is_iterator(expr.type);
  return is_followed ? Escape::Privately : Escape::Lastingly;
}

void pass_operand(Walk& walk, const Expr& expr, std::size_t index, const Value& value) {
  const Expr& operand = expr.operand(index);
  const Type* wanted = walk.types.second(operand.type);
  const Escape escape = escape_of(expr, index);
  if (const Record* closure = value.shape->is(TypeKind::Closure) ? value.shape->record : nullptr;
      closure != nullptr && closure->global == nullptr && closure->wrapped == nullptr && tells_lambdas_apart(expr) &&
      !is_in_an_entry(walk.solver.program, closure->place)) {
    obstruct(walk, operand.place,
             "the second stage would have to write this lambda out again, and the program could tell; make it a "
             "function or a global");
  }
  // These are written into the operation as they stand.
  if (operand.is(ExprKind::Literal) || operand.is(ExprKind::FunctionName)) return;
  if (!operand.is_glvalue()) {
    // A class is made in place, so that nothing is copied that the plain build does not copy.
    const bool is_made_in_place =
        operand.is(ExprKind::InitializerList) || (operand.is(ExprKind::List) && is_mixed(value.shape));
    if (Fact& fact = walk.fact(operand);
        fact.mode == Mode::Unfolded && operand.is(ExprKind::Call) && has_visible_moves(operand.type)) {
      fact.why_kept = "its result must be made in place";
      walk.raise(fact.is_kept);
    }
    if (is_made_in_place && !value.is_second()) return walk.raise(walk.fact(operand).is_forced);
    pass_value(walk, operand, value, wanted, escape);
    const bool is_string = expr.function != nullptr && expr.function->reads_strings && escape == Escape::Briefly &&
                           operand.type->is(TypeKind::Pointer) && operand.type->element->name == "char";
    if (Fact& fact = walk.fact(operand); is_string && fact.crossing == Crossing::Lift) fact.crossing = Crossing::Text;
    return;
  }
  if (value.shape->is(TypeKind::Closure) && expr.type->has(Trait::Reference))
    return force_second(walk, operand, value, {expr.place, "a second-stage reference is bound to it"});
  const bool is_call = expr.has_callee();
  const bool is_users = is_call ? lent_address(expr, index) == nullptr : expr.is(ExprKind::IndirectCall);
  if (is_users && value.is_second()) expose_neighbours(walk, operand, value);
  const Variable* parameter = is_call ? parameter_for(expr, index) : nullptr;
  bool is_read_only =
      operand.type->is_read_only() || (parameter != nullptr && parameter->type->referred()->is_read_only());
  if (expr.is(ExprKind::IndirectCall) && index > 0 && index <= expr.operand().type->element->arguments.size()) {
    is_read_only |= expr.operand().type->element->arguments[index - 1]->referred()->is_read_only();
  }
  pass_reference(walk, operand, value, is_read_only ? walk.types.qualified(wanted, true) : wanted, escape);
}

void note_write_through_const(Walk& walk, const Bindings& places, const Type* type) {
  const bool has_mutable = has_mutable_member(type);
  if (!has_mutable && !walk.solver.program.drops_const) return;
  Bindings written = storage_of(places);
  // No cast may write to an object that is itself const.
  written.remove_if([&](const Binding* object) {
    return !has_mutable && !object->is_reference && object->role != Role::Target && object->shape->is_read_only();
  });
  note_write(walk, written);
}

bool is_type_id(const Expr& expr) { return expr.is(ExprKind::Builtin) && expr.text.starts_with("typeid("); }

const Expr& without_temporary(const Expr& expr) { return expr.is(ExprKind::Materialize) ? expr.operand() : expr; }

/// Readies a lambda for being written out in the second stage.
void pass_captures(Walk& walk, const Type* closure, const Place& place) {
  const Record& record = *closure->record;
  if (record.global != nullptr) return require_visible(walk, record.global->visibility, record.global->name, place);
  if (record.wrapped != nullptr) require_visible(walk, record.wrapped->visibility, record.name, place);
  require_nameable(walk, closure->plain, place);
  const Twin& twin = walk.solver.twin(closure, walk.viewpoint());
  for (const Variable* field : record.fields) {
    if (!twin.fields.contains(field))
      return obstruct(walk, place, "it is not known where this lambda was made; pass it to the function that calls it");
    Binding& capture = *twin.fields.at(field);
    const bool is_constant =
        !capture.is_reference || capture.shape->is_read_only() ||
        (field->is_only_read &&
         std::ranges::all_of(storage_of(capture.referents), [](const Binding* b) { return b->pin == Pin::Static; }));
    const bool is_closure = capture.shape->is(TypeKind::Closure);
    if (is_closure && !capture.shape->record->is_mutable_closure) {
      pass_captures(walk, capture.shape, place);
    } else if (is_closure || is_mixed(capture.shape)) {
      obstruct(walk, place,
               "a lambda that runs in the second stage captures " + capture.name +
                   ", which lives in the first; capture plain values");
    } else if (!is_constant || !is_liftable(capture.shape->plain) ||
               (capture.shape->is(TypeKind::Array) && !capture.is_reference)) {
      promote(walk, capture, {place, "a lambda that runs in the second stage captures it"});
    }
  }
}

}  // namespace

bool may_call_impure(const Walk& walk, const Type* function) {
  return std::ranges::any_of(walk.solver.program.address_taken, [&](const Function* candidate) {
    return may_be_called_as(*candidate, function) && (candidate->summary.effect || candidate->summary.may_fail);
  });
}

const Finding* late_effect(const Walk& walk, const Expr& expr) {
  return walk.at_build_time && expr.observed != nullptr && !expr.observed->defies_promise ? nullptr
                                                                                          : finding_of(expr.observed);
}

bool is_known_to_be_late(const Walk& walk, const Function& callee) {
  return callee.needs_run_time || (callee.has_effect && walk.solver.options.predicts_effects);
}

Binding& unknown_target(Walk& walk, const Expr& call) {
  Binding& site = site_of(walk, call, call.type, "what this call gives");
  if (walk.at_build_time) site.pin = Pin::Static;
  if (is_second(site.shape)) walk.raise(walk.fact(call).is_forced);
  return site;
}

Value make_opaque(Walk& walk, const Expr& expr, const std::vector<Value>& operands, Reason why) {
  walk.fact(expr).mode = Mode::Opaque;
  ++walk.tally.generated;
  for (std::size_t i = 0; i < operands.size(); ++i) pass_operand(walk, expr, i, operands[i]);
  const Function* callee = expr.is(ExprKind::Builtin) ? nullptr : expr.function;
  if (callee != nullptr) require_visible(walk, callee->visibility, callee->name, expr.place);
  if (expr.is(ExprKind::Construct) || expr.is(ExprKind::List)) require_nameable(walk, expr.type, expr.place);
  for (const Type* argument : expr.template_arguments) require_nameable(walk, argument->plain, expr.place);
  if (expr.is(ExprKind::Builtin) && expr.written != nullptr) require_nameable(walk, expr.written->plain, expr.place);
  if (expr.is(ExprKind::Throw) || (callee != nullptr && callee->is_noreturn)) walk.flow.is_reachable = false;
  Value result = second_value(walk, expr, std::move(why));
  // A reference into a constant copy must not be written through.
  for (std::size_t i = 0; i < operands.size() && expr.is_glvalue(); ++i) {
    const bool is_copy = operands[i].is_table || walk.fact(expr.operand(i)).crossing == Crossing::Constant;
    if (!is_copy || i != 0) continue;
    result.is_table = true;
    result.places = operands[i].places;
  }
  return result;
}

Value run_natively(Walk& walk, const Expr& expr, const std::vector<Value>& operands, const Type* shape) {
  note_call(walk);
  Value result{.shape = shape};
  const bool holds_pointers = may_hold_pointers(shape) || shape->is_function_pointer();
  bool looks_up = false;
  const bool is_call = expr.has_callee();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Value& operand = operands[i];
    const Type* type = expr.operand(i).type;
    const Variable* parameter = is_call ? parameter_for(expr, i) : nullptr;
    const bool is_const = type->is_read_only() || (parameter != nullptr && parameter->type->referred()->is_read_only());
    if (!expr.is(ExprKind::Builtin)) {
      if (!is_const) note_write(walk, operand.places);
      const bool is_pointer = type->is(TypeKind::Pointer) && !type->is_function_pointer();
      if (is_pointer && !type->element->is_read_only()) note_write(walk, operand.pointees);
      if (!is_call || (!expr.function->is_library && (expr.is_virtual || expr.function->summary.changes_state)))
        note_write_through_const(walk, is_pointer ? operand.pointees : operand.places,
                                 is_pointer ? type->element : type);
    }
    note_read(walk, operand.pointees);
    if (is_lookup(expr, i)) looks_up = true;
    result.sources.set_union(operand.sources);
    if (expr.is_glvalue() && (!is_const || shape->is_read_only())) result.places.set_union(operand.places);
    if (expr.is_glvalue()) result.places.set_union(operand.pointees);
    if (!holds_pointers) continue;
    result.pointees.set_union(operand.pointees);
    if (!type->is_scalar() || !is_const) result.pointees.set_union(operand.places);
  }
  if (looks_up) note_lookup(walk, result.sources);
  if (is_type_id(expr)) result = {.shape = shape, .sources = result.sources};
  if (expr.is(ExprKind::Call) || expr.is(ExprKind::IndirectCall) || is_type_id(expr)) {
    if (expr.is_glvalue()) result.places.insert(&unknown_target(walk, expr));
    if (may_hold_pointers(shape)) result.pointees.insert(&unknown_target(walk, expr));
  }
  return result;
}

void pass_verbatim(Walk& walk, const Expr& expr, const Value& closure) {
  // Writing its text out again would copy its captures once more.
  if (has_visible_moves(closure.shape) && !without_temporary(expr).is(ExprKind::Lambda))
    return force_second(walk, expr, closure, {expr.place, "the second stage needs the lambda itself"});
  Fact& fact = walk.fact(expr);
  fact.crossing = Crossing::Verbatim;
  fact.wanted = closure.shape;
  pass_captures(walk, closure.shape, expr.place);
}

void consider_whole(Walk& walk, Expr& root, bool is_for_static) {
  bool makes_object = false;
  bool needs_own_order = false;
  bool is_fragile = false;
  bool can_be_written = root.original == nullptr && walk.instance.function().body != nullptr;
  std::set<const Expr*> made_in_place = {&root};
  for_each_expr(root, [&](const Expr& expr) {
    if (expr.is(ExprKind::New) && !expr.is_array && expr.operands.size() > expr.placement &&
        expr.operand().is(ExprKind::Construct))
      made_in_place.insert(expr.operands[0]);
    const auto found = walk.instance.facts.find(&expr);
    if (found == walk.instance.facts.end() || found->second.shape == nullptr) return;
    const Fact& fact = found->second;
    const Function* named = expr.is(ExprKind::Lambda) ? nullptr : expr.function;
    can_be_written &=
        !is_mixed(fact.shape) && !expr.type->has(Trait::Algebra) &&
        (named == nullptr || (!named->summary.has_marks && !named->summary.has_static &&
                              (walk.instance.function().is_entry || is_visible(walk, named->visibility))));
    // Paths that part before the object is made would each make their own.
    is_fragile |= fact.mode == Mode::Unfolded || expr.is(ExprKind::Conditional) || expr.is(ExprKind::Logical);
    // What the first stage reads, only the first stage can change.
    const auto is_steady = [&](const Expr& node) {
      const auto read = walk.instance.facts.find(&node);
      return read != walk.instance.facts.end() && read->second.shape != nullptr && !is_generated(read->second.shape) &&
             read->second.mode == Mode::Native && (read->second.reads_constant || !fact.right_side_writes);
    };
    const Function& function = walk.instance.function();
    needs_own_order |= (fact.mode != Mode::Unfolded && needs_right_side_first(function, expr) &&
                        (fact.mode == Mode::Opaque || expr.function->owner == nullptr)) ||
                       (walk.solver.program.is_for_gcc && has_disputed_order(function, expr, is_steady));
    if (expr.is_glvalue() || !is_second(fact.shape) || !has_visible_moves(expr.type)) return;
    makes_object = true;
    is_fragile |= !made_in_place.contains(&expr);
  });
  needs_own_order &= !is_for_static && (!walk.solver.options.self_contained || walk.solver.options.is_loaded);
  if (can_be_written && ((makes_object && is_fragile) || needs_own_order))
    walk.solver.staging.wholes[&root] = &walk.instance.function();
}

Value infer_builtin(Walk& walk, const Expr& expr) {
  if (expr.original != nullptr) {
    for_each_expr(*expr.original, [&](const Expr& part) {
      if (part.is(ExprKind::Call)) require_visible(walk, part.function->visibility, part.function->name, part.place);
      if (part.is(ExprKind::Member)) require_visible(walk, part.variable->visibility, part.variable->name, part.place);
      if (!part.is_glvalue()) require_nameable(walk, part.type, part.place);
    });
  }
  std::vector<Value> operands;
  operands.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands) operands.push_back(infer(walk, *operand));
  if (expr.text.starts_with(ir::openmp_declaration) && !operands[0].is_second()) return {.shape = expr.type};
  // A pragma of an unfolded function has nothing left to mark.
  if (is_pragma(expr) && !walk.instance.signature.is_outlined) return {.shape = expr.type};
  if (is_pragma(expr)) return make_opaque(walk, expr, operands, {expr.place, "a pragma names it"});
  if (const Reason* data = second_among(operands)) return make_opaque(walk, expr, operands, *data);
  if (expr.written != nullptr) walk.solver.use_type(walk.instance.bindings.shape_of(expr.written), walk.viewpoint());
  const bool names_generated_type =
      is_type_id(expr) &&
      is_generated(operands.empty() ? walk.instance.bindings.shape_of(expr.written) : operands[0].shape);
  if (names_generated_type && walk.at_build_time)
    fail(walk, expr.place,
         "a static_ cannot come from the typeid of a local class or of one with dyn parts; take static_ off it");
  const bool is_indirect = expr.is(ExprKind::IndirectCall);
  const bool has_effect = (!walk.at_build_time || expr.original != nullptr) &&
                          (is_indirect ? may_call_impure(walk, expr.operand().type->element) : expr.is_effect);
  const bool takes_generated = std::ranges::any_of(operands, [&](const Value& value) {
    return value.shape->is(TypeKind::Closure) || (is_indirect && is_generated(value.shape));
  });
  if (const Finding* effect = late_effect(walk, expr))
    return make_opaque(walk, expr, operands, {effect->place, effect->what});
  if (has_effect || expr.is_late || takes_generated || walk.fact(expr).is_forced) {
    return make_opaque(walk, expr, operands, {expr.place, "it is the result of a call at run time"});
  }
  return run_natively(walk, expr, operands, expr.type);
}

}  // namespace stagecraft::front
