// Whether a call of a library's function runs in the first stage, or stays in the second as it is written. Its body is
// never rewritten.
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/library_call.h"

namespace stagecraft::front {
namespace {

void learn(LibraryCall& call, const Type* shape) {
  call.marks.learn(shape);
  if (!has_staged_fields(shape)) return;
  for (const Type* base : call.walk.solver.twin(shape, call.walk.viewpoint()).bases) learn(call, base);
}

void infer_operands(LibraryCall& call) {
  const TemplateBindings& bindings = call.walk.instance.bindings;
  if (call.object != nullptr && !is_second(call.object)) learn(call, call.object);
  if (call.object == nullptr && call.expr.written != nullptr && call.expr.type->is_class())
    learn(call, bindings.shape_of(call.expr.written));
  for (const Type* argument : call.expr.template_arguments) {
    if (bindings.shape_of(argument) != argument->plain) learn(call, bindings.shape_of(argument));
  }
  for (std::size_t i = 0; i < call.expr.operands.size(); ++i) {
    const Expr& operand = call.expr.operand(i);
    const bool is_late = (call.object != nullptr && is_second(call.object)) ||
                         (call.has_receiver() && i > 0 && call.operands[0].is_second());
    const bool takes_hint =
        operand.type->is_class() && !is_late && call.parameter(i) != nullptr && !call.parameter(i)->is_deduced;
    const llvm::SaveAndRestore lent(call.walk.lent, lent_address(call.expr, i));
    const bool is_late_list = is_late && operand.is(ExprKind::InitializerList);
    call.operands.push_back(infer(call.walk, operand,
                                  takes_hint     ? call.marks.apply(operand.type)
                                  : is_late_list ? call.walk.types.second(operand.type)
                                                 : nullptr));
    const Value& value = call.operands.back();
    if (!value.is_second() && is_generated(value.shape)) learn(call, value.shape);
  }
}

/// Beside a mixed number of several parts, a second-stage one is taken apart.
bool takes_number_apart(LibraryCall& call) {
  return call.expr.operand().type->has(Trait::Number) && call.has_mixed_operand() && !call.writes(0);
}

bool must_run_late(LibraryCall& call) {
  if (call.callee.is_noreturn) return true;
  const bool is_asked_late = call.fact.is_forced || (call.object != nullptr && is_second(call.object));
  // A mixed result is converted afterwards.
  const bool is_converted = std::ranges::any_of(
      call.operands, [](const Value& value) { return is_mixed(value.shape) && value.shape->is_view; });
  if (is_asked_late && !is_converted) return true;
  if (!call.operands.empty() && call.operands[0].is_second() && call.operands[0].shape->element->is_class() &&
      !takes_number_apart(call) && call.object == nullptr && (call.has_receiver() || call.expr.is_operator)) {
    return true;
  }
  if (late_effect(call.walk, call.expr) != nullptr) return true;
  if (call.walk.at_build_time) return false;
  const auto is_impure_function = [&](const Type* part) {
    return part->is(TypeKind::Function) && may_call_impure(call.walk, part);
  };
  for (const Expr* operand : call.expr.operands) {
    if (operand->type->is_function_pointer() ? is_impure_function(operand->type->element)
                                             : is_impure_function(operand->type))
      return true;
  }
  if (is_known_to_be_late(call.walk, call.callee) && !call.is_on_static_object()) return true;
  return !call.expr.is_glvalue() && !is_mixed(call.marks.apply(call.expr.type)) &&
         destruction_effect(call.expr.type) != nullptr;
}

/// `std::vector<int>{x, 1}`
bool lists_data_for_plain_object(LibraryCall& call) {
  if (call.object == nullptr || is_generated(call.object) || is_generated(call.marks.apply(call.expr.type)))
    return false;
  return std::ranges::any_of(call.operands,
                             [](const Value& value) { return value.shape->has(Trait::List) && is_mixed(value.shape); });
}

Value infer_intrinsic(LibraryCall& call) {
  if (is_among(call.callee.name, "try_few_paths end_few_paths")) {
    call.fact.mode = Mode::Library;
    return {.shape = call.expr.type};
  }
  const bool is_split = call.callee.name == "split";
  if (!is_split && call.callee.name != "assume") return call.stay();
  call.fact.mode = Mode::Library;
  if (!is_split) {
    pass_value(call.walk, call.expr.operand(), call.operands[0], call.walk.types.second(call.operands[0].shape));
    ++call.walk.tally.generated;
  } else if (call.operands[1].is_second() || call.operands[2].is_second()) {
    fail(call.walk, call.expr.place, "the bounds of stage::split must be known in the first stage",
         call.operands[call.operands[1].is_second() ? 1 : 2].why);
  } else if (call.operands[0].is_second()) {
    ++call.walk.tally.branches;
    // The second stage decides it, so it bounds no loop.
    Binding& outcome = site_of(call.walk, call.expr, call.expr.type, "the outcome of stage::split");
    call.walk.varied.push_back(&outcome);
    call.operands[0].sources.insert(&outcome);
  }
  return {.shape = call.expr.type, .sources = call.operands[0].sources};
}

Value apply_math(LibraryCall& call, const Reason& why) {
  call.fact.mode = Mode::Math;
  for (std::size_t i = 0; i < call.operands.size(); ++i)
    pass_value(call.walk, call.expr.operand(i), call.operands[i], call.walk.types.second(call.operands[i].shape));
  return second_value(call.walk, call.expr, why);
}

/// `first_stage_vector[second_stage_index]`
std::optional<Value> index_table(LibraryCall& call) {
  if (!call.has_receiver() || call.operands.size() != 2 || call.callee.symbol != "[]" || !call.operands[1].is_second())
    return std::nullopt;
  const Type* container = call.operands[0].shape;
  if (!container->has(Trait::Contiguous) || is_mixed(container) || !is_liftable(container->plain)) return std::nullopt;
  call.fact.mode = Mode::Table;
  require_nameable(call.walk, container->plain, call.expr.place);
  escape_as_text(call.walk, call.operands[0].pointees, Escape::Lastingly,
                 {call.expr.place, "its address reaches the second stage"});
  llvm::append_range(call.walk.copied, storage_of(call.operands[0].places));
  Value element = second_value(call.walk, call.expr, call.operands[1].why);
  element.is_table = true;
  element.places = call.operands[0].places;
  return element;
}

/// The templates that are worth instantiating on second-stage scalars, with no mixed object in sight.
bool can_unfold_on_scalars(LibraryCall& call) {
  // Written arguments would instantiate it on first-stage values.
  if (call.callee.is_member || !call.callee.is_template || !call.expr.template_arguments.empty()) return false;
  const auto is_late_object = [](const Value& value) {
    return value.is_second() && !value.shape->element->is_scalar();
  };
  const auto is_late_pointer = [](const Value& value) {
    return value.is_second() && value.shape->element->is(TypeKind::Pointer);
  };
  if (std::ranges::any_of(call.operands, is_late_object)) return false;
  if (call.callee.suits_scalars) return true;
  if (std::ranges::any_of(call.operands, is_late_pointer) || call.callee.name.starts_with("make_")) return false;
  const auto is_closure = [](const Value& value) { return value.shape->is(TypeKind::Closure); };
  return std::ranges::any_of(call.operands, is_closure) ||
         (llvm::any_of(call.operands, lies_in_static) && !call.expr.is_operator);
}

/// It would remember the marks as part of a type.
bool erases_marks(LibraryCall& call) {
  const auto is_marked = [&](const Type* argument) {
    return has_marked_arguments(call.walk.instance.bindings.shape_of(argument)->referred());
  };
  return call.callee.erases_type &&
         (llvm::any_of(call.expr.template_arguments, is_marked) ||
          llvm::any_of(call.operands, [](const Value& value) { return has_marked_arguments(value.shape); }));
}

}  // namespace

bool lies_in_static(const Value& value) {
  const auto is_pinned = [](const Binding* binding) { return binding->pin == Pin::Static; };
  return llvm::any_of(storage_of(value.places), is_pinned) || llvm::any_of(storage_of(value.pointees), is_pinned);
}

bool LibraryCall::has_mixed_operand() const {
  return llvm::any_of(operands, [](const Value& operand) { return is_mixed(operand.shape); });
}

bool LibraryCall::is_on_cells() const {
  return marks.has_cells() || has_mixed_operand() || (is_mixed(expr.type) && !fact.is_forced);
}

bool LibraryCall::is_on_static_object() const {
  return !operands.empty() && expr.operand().type->is_class() && lies_in_static(operands[0]) && data() == nullptr;
}

bool LibraryCall::writes(std::size_t index) const {
  const Variable* declared = parameter(index);
  if (declared == nullptr || !declared->type->is_reference() || declared->type->element->is_read_only()) return false;
  if (declared == callee.self) return !callee.has_const_overload;
  const bool is_forwarded = declared->is_deduced && !callee.writes_deduced;
  return expr.operand(index).category == Category::Xvalue || (!is_forwarded && !callee.only_looks);
}

Value LibraryCall::stay() {
  if (const Reason* why = data()) return make_opaque(walk, expr, operands, *why);
  const Finding* effect = late_effect(walk, expr);
  return make_opaque(walk, expr, operands,
                     {expr.place, effect != nullptr   ? "'" + callee.name + "' runs at run time: " + effect->what
                                  : object != nullptr ? "the second stage needs it"
                                                      : "it comes from '" + callee.name + "', which runs at run time"});
}

Value infer_library_call(Walk& walk, const Expr& expr, const Type* object) {
  LibraryCall call(walk, expr, object);
  infer_operands(call);
  if (call.callee.is_intrinsic) return infer_intrinsic(call);
  for (const auto& [name, adapter] : adapters()) {
    adapter->stage(call);
    if (call.value) return *call.value;
  }
  const Reason* data = call.data();
  if (!call.callee.math_name.empty()) {
    if (data != nullptr) return apply_math(call, *data);
    if (walk.solver.program.semantics.rounds_dynamically && !walk.at_build_time)
      return apply_math(call, {expr.place, "it depends on the rounding mode"});
  }
  if (must_run_late(call) || lists_data_for_plain_object(call) || erases_marks(call)) return call.stay();
  if (const std::optional<Value> element = index_table(call)) return *element;
  if (data != nullptr && !call.is_on_cells() && !call.gathers_operands && !can_unfold_on_scalars(call))
    return call.stay();
  if (call.is_on_cells() && call.has_receiver() && !is_generated(call.operands[0].shape) && call.writes(0)) {
    // The result goes into an object without cells.
    force_second(walk, expr.operand(), call.operands[0], {expr.place, "it gets second-stage cells"});
    return call.stay();
  }
  return unfold_library_call(call);
}

}  // namespace stagecraft::front
