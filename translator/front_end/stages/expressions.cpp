// The stages of operators, and the way from an expression to the file that knows it.
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/stages/walk.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {
namespace {

/// Under -frounding-math, only the running program knows how such an operation rounds.
bool depends_on_rounding(const Walk& walk, const Expr& expr) {
  return walk.solver.program.semantics.rounds_dynamically && !walk.at_build_time && expr.type->is(TypeKind::Floating) &&
         (expr.is(ExprKind::Binary) || expr.is(ExprKind::Convert));
}

/// An operator is of the second stage if an operand is.
Value infer_operator(Walk& walk, const Expr& expr) {
  std::vector<Value> operands;
  operands.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands) operands.push_back(infer(walk, *operand));
  const Reason rounding{expr.place, "it depends on the rounding mode"};
  const Reason* why = second_among(operands);
  if (why == nullptr && depends_on_rounding(walk, expr)) why = &rounding;
  Value result{.shape = expr.type};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Value& operand = operands[i];
    if (why != nullptr && is_mixed(operand.shape) && expr.type->is(TypeKind::Pointer)) {
      demand_memory(walk, operand.pointees, {expr.place, "it is indexed with a second-stage value"});
      refuse_cells(walk, expr.place, "they cannot be indexed with a second-stage value", *why);
    } else if (why != nullptr) {
      pass_value(walk, expr.operand(i), operand, walk.types.second(operand.shape));
    } else if (operand.shape->plain == expr.type) {
      result.shape = operand.shape;
      result.pointees.set_union(operand.pointees);
    }
    result.sources.set_union(operand.sources);
  }
  if (is_mixed(result.shape)) note_need(walk, result.sources);
  return why != nullptr ? second_value(walk, expr, *why) : result;
}

Value infer_conversion(Walk& walk, const Expr& expr) {
  Value value = infer(walk, expr.operand());
  const Type* from = expr.operand().type;
  const bool is_marked = expr.written != nullptr && is_second(expr.written);
  // A first-stage address means nothing at run time.
  const bool shows_address = from->is(TypeKind::Pointer) ? expr.type->is(TypeKind::Integer) && !walk.at_build_time
                                                         : expr.type->is(TypeKind::Pointer);
  if (!value.is_second() && depends_on_rounding(walk, expr)) {
    pass_value(walk, expr.operand(), value, walk.types.second(value.shape));
    return second_value(walk, expr, {expr.place, "it depends on the rounding mode"});
  }
  // Text crosses only as text, so another pointer to a literal is made from it in the stage that wants one.
  const bool may_hide_literal = !value.is_second() && from->is(TypeKind::Pointer) && expr.type->is(TypeKind::Pointer) &&
                                from->element->is_read_only() && from->element->bare()->name == "char";
  if (may_hide_literal && !walk.at_build_time) {
    Binding& text = unknown_target(walk, expr);
    if (walk.fact(expr).is_forced) {
      pass_value(walk, expr.operand(), value, walk.types.second(value.shape));
      return second_value(walk, expr, text.reason);
    }
    value.pointees.insert(&text);
  }
  if (value.is_second() || is_marked || shows_address) {
    pass_value(walk, expr.operand(), value, walk.types.second(value.shape));
    return second_value(
        walk, expr,
        value.is_second() ? value.why : Reason{expr.place, is_marked ? "it is cast to dyn" : "it is an address"});
  }
  const Type* shape = expr.type;
  if (!expr.type->is(TypeKind::Pointer)) {
    value.pointees.clear();
  } else if (is_generated(value.shape)) {
    const Type* pointee = related_shape(walk, value.shape->element, expr.type->element);
    if (pointee == nullptr) {
      pass_value(walk, expr.operand(), value, walk.types.second(value.shape));
      return second_value(walk, expr, {expr.place, "it is an address"});
    }
    shape = walk.types.pointer_to(pointee);
  }
  value.shape = shape;
  return value;
}

Value infer_logical(Walk& walk, const Expr& expr) {
  const Value left = enter_condition(walk, expr.operand(), expr.text);
  const Flow before = walk.flow;
  const Value right = infer(walk, expr.operand(1));
  merge(walk.flow, before);
  const Condition condition = std::move(walk.conditions.back());
  walk.conditions.pop_back();
  if (condition.is_second) rejoin(walk, condition);
  const bool stays_first = !right.is_second() && (!left.is_second() || walk.wants_first);
  Value result =
      stays_first ? Value{.shape = expr.type} : second_value(walk, expr, left.is_second() ? left.why : right.why);
  // Of a second-stage chain, these are the first-stage parts that can decide it alone.
  result.sources = condition.sources;
  if (!right.is_second() || (expr.operand(1).is(ExprKind::Logical) && expr.operand(1).text == expr.text)) {
    result.sources.set_union(right.sources);
  }
  return result;
}

const Type* shape_of_choice(Walk& walk, const Expr& expr, const std::vector<Value>& arms, bool is_decided_late) {
  for (const Value& arm : arms) {
    if (!arm.is_second() && is_generated(arm.shape) && (!expr.is_glvalue() || second_among(arms) == nullptr)) {
      return walk.types.qualified_as(arm.shape, expr.type);
    }
  }
  const bool is_late =
      second_among(arms) != nullptr || (is_decided_late && !walk.wants_first) || walk.fact(expr).is_forced;
  return is_late ? walk.types.second(expr.type) : expr.type;
}

Value infer_conditional(Walk& walk, const Expr& expr, const Type* hint) {
  const Value test = enter_condition(walk, expr.operand(), "");
  const Flow before = walk.flow;
  std::vector<Value> arms{infer(walk, expr.operand(1), hint)};
  const Flow after_first = std::exchange(walk.flow, before);
  arms.push_back(infer(walk, expr.operand(2), hint));
  const bool both_go_on = after_first.is_reachable && walk.flow.is_reachable;
  merge(walk.flow, after_first);
  const Condition condition = std::move(walk.conditions.back());
  walk.conditions.pop_back();
  if (condition.is_second && both_go_on) rejoin(walk, condition);

  Value result{.shape = shape_of_choice(walk, expr, arms, test.is_second() && both_go_on),
               .sources = condition.sources};
  for (std::size_t i = 0; i < arms.size(); ++i) {
    if (expr.is_glvalue() && !arms[i].shape->is(TypeKind::Void)) {
      pass_reference(walk, expr.operand(i + 1), arms[i], result.shape, Escape::Lastingly);
    } else {
      pass_value(walk, expr.operand(i + 1), arms[i], result.shape);
    }
    result.is_cell |= arms[i].is_cell;
    if (result.is_second()) continue;
    result.places.set_union(arms[i].places);
    result.pointees.set_union(arms[i].pointees);
    result.sources.set_union(arms[i].sources);
  }
  if (result.is_second()) {
    const Reason* data = second_among(arms);
    result.why = data != nullptr ? *data : condition.why;
  }
  return result;
}

Value infer_temporary(Walk& walk, const Expr& expr, const Type* hint) {
  Binding& site = site_of(walk, expr, expr.type, "a temporary");
  // A scalar's stage follows its value from round to round, unless something has promoted the temporary itself.
  Value value = infer(walk, expr.operand(),
                      is_second(site.shape)                 ? site.shape
                      : hint != nullptr && !is_second(hint) ? hint
                                                            : nullptr);
  if (is_second(site.shape) && !value.is_second()) {
    pass_value(walk, expr.operand(), value, site.shape);
    if (walk.fact(expr.operand()).crossing != Crossing::None) return second_value(walk, expr, site.reason);
  }
  value.shape = walk.types.qualified_as(value.shape, expr.type);
  if (value.is_second()) return value;
  grow(walk, site.pointees, value.pointees);
  note_end_of(walk, expr.type, value.pointees);
  value.places.insert(&site);
  return value;
}

Value infer_node(Walk& walk, const Expr& expr, const Type* hint) {
  if (const Algebra* algebra = algebra_of(expr)) return algebra->stage(walk, expr, hint);
  switch (expr.kind) {
    case ExprKind::Literal:
      return {.shape = expr.type};
    case ExprKind::Zero: {
      const Type* written = expr.written != nullptr ? walk.instance.bindings.shape_of(expr.written) : expr.type;
      const bool takes_hint = hint != nullptr && !expr.type->is_scalar() && written == expr.type;
      return {.shape = takes_hint ? hint : written, .why = {expr.place, "it is declared dyn"}};
    }
    case ExprKind::Local:
      return value_of(walk, binding_of(walk, *expr.variable), expr);
    case ExprKind::Global:
      return infer_global(walk, expr);
    case ExprKind::FunctionName:
    case ExprKind::Member:
    case ExprKind::Subscript:
    case ExprKind::Deref:
    case ExprKind::AddressOf:
    case ExprKind::Decay:
    case ExprKind::Cast:
      return infer_place(walk, expr);
    case ExprKind::Load: {
      Value value = infer(walk, expr.operand());
      if (expr.operand().type->is_volatile && !walk.at_build_time)
        promote(walk, value.places, {expr.place, "it is read as volatile"});
      if (value.is_second()) return second_value(walk, expr, value.why);
      walk.fact(expr).reads_constant =
          !value.places.empty() && llvm::none_of(storage_of(value.places), [](const Binding* binding) {
            return binding->is_written || binding->is_reference || binding->role == Role::Target;
          });
      return {.shape = value.shape->unqualified, .pointees = value.pointees, .sources = value.sources};
    }
    case ExprKind::Move: {
      Value value = infer(walk, expr.operand(), hint);
      note_move(walk, value);
      return value;
    }
    case ExprKind::Materialize:
      return infer_temporary(walk, expr, hint);
    case ExprKind::Discard:
      infer_unused(walk, expr.operand());
      return {.shape = expr.type};
    case ExprKind::Comma:
      infer_unused(walk, expr.operand());
      return infer(walk, expr.operand(1), hint);
    case ExprKind::Convert:
      return infer_conversion(walk, expr);
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::Choice:
      return infer_operator(walk, expr);
    case ExprKind::Logical:
      return infer_logical(walk, expr);
    case ExprKind::Conditional:
      return infer_conditional(walk, expr, hint);
    case ExprKind::Assign:
    case ExprKind::Increment:
      return infer_assignment(walk, expr);
    case ExprKind::Call:
      return expr.function->is_library ? infer_library_call(walk, expr)
                                       : infer_user_call(walk, expr, infer_arguments(walk, expr));
    case ExprKind::Construct:
      return infer_construction(walk, expr, hint);
    case ExprKind::List:
    case ExprKind::InitializerList:
      return infer_list(walk, expr, hint);
    case ExprKind::Lambda:
      return infer_lambda(walk, expr);
    case ExprKind::New:
      return infer_new(walk, expr, hint);
    case ExprKind::Delete:
      return infer_delete(walk, expr);
    case ExprKind::Throw:
      return infer_throw(walk, expr);
    case ExprKind::IndirectCall:
    case ExprKind::Builtin:
      return infer_builtin(walk, expr);
    case ExprKind::Block:
      return infer_block(walk, expr, hint);
    case ExprKind::Unsupported:
      break;
  }
  obstruct(walk, expr.place, expr.text);
  return {.shape = expr.type};
}

}  // namespace

void infer_unused(Walk& walk, const Expr& expr) {
  const Value value = infer(walk, expr);
  if (!expr.is_glvalue()) note_end_of(walk, expr.type, value.pointees);
}

Value second_value(Walk& walk, const Expr& expr, Reason why) {
  return {.shape = walk.types.second(expr.type), .why = std::move(why)};
}

Value infer(Walk& walk, const Expr& expr, const Type* hint) {
  Fact& fact = walk.fact(expr);
  fact.mode = Mode::Native;
  fact.crossing = Crossing::None;
  fact.wanted = nullptr;
  fact.callee = nullptr;
  fact.is_guess = fact.is_budgeted = false;
  // An instance that runs for a static_ has its licence from its caller.
  fact.licence = walk.at_build_time && !walk.instance.signature.at_build_time ? Licence::Promise : Licence::None;
  if (fact.is_forced) hint = walk.types.second(expr.type);
  if (hint != nullptr) hint = hint->referred()->unqualified;
  if (hint != nullptr && (hint->bare() != expr.type->bare() || hint == hint->plain)) hint = nullptr;

  Value value = infer_node(walk, expr, hint);
  fact.shape = value.shape;
  note_unwinding(walk, expr, value);
  if (is_mixed(value.shape)) ++walk.tally.mixed;
  if (const Record* record = value.shape->record; record != nullptr && record->is_polymorphic &&
                                                  has_marked_arguments(value.shape) &&
                                                  walk.solver.program.sought_classes.contains(value.shape->bare())) {
    fail(
        walk, expr.place,
        "with dyn among its arguments, this is not the class that a typeid or a dynamic_cast looks for; write the same "
        "marks in the dynamic_cast, or ask a virtual function");
  }
  if (value.is_second()) {
    ++walk.tally.generated;
    if (value.shape->element->is_class()) walk.solver.use_type(value.shape, walk.viewpoint());
  } else {
    walk.solver.use_type(value.shape, walk.viewpoint());
    // It was asked for the second stage in an earlier round, and has no way there.
    if (fact.is_forced)
      fail(walk, expr.place,
           "the second stage needs this value, which has no constant form; declare what it comes from dyn");
  }
  return value;
}

}  // namespace stagecraft::front
