// A library's call that runs in the first stage: the shapes of its operands and result, and what it may touch.
#include <algorithm>

#include "translator/front_end/stages/library_call.h"
#include "translator/front_end/stages/remedies.h"
#include "translator/front_end/tree/address_use.h"

namespace stagecraft::front {
namespace {

bool is_pointer_like(const Type* type) { return type->is_view || type->is(TypeKind::Pointer); }

/// What the call may write: objects that it is given, and what its pointers and iterators lead to.
Bindings written_places(LibraryCall& call) {
  Bindings written;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Type* type = call.expr.operand(i).type;
    const bool is_cells_only =
        is_mixed(call.operands[i].shape) && (type->has(Trait::Algebra) || type->has(Trait::Array));
    if (call.writes(i) && !is_cells_only) written.set_union(call.operands[i].places);
    const bool leads_to_const = any_part(type, [&](const Type* part) { return part != type && part->is_const; });
    const bool writes_through = !call.callee.is_member && !call.callee.only_looks;
    if (writes_through && (is_pointer_like(type) || type->has(Trait::Algebra)) && !leads_to_const && !is_cells_only &&
        !type->is_function_pointer()) {
      written.set_union(call.operands[i].pointees);
    }
  }
  return written;
}

const Type* result_shape(LibraryCall& call, const Callbacks& callbacks) {
  if (call.result != nullptr) return call.result;
  if (call.object != nullptr)
    return is_second(call.object) || call.object == call.object->plain ? call.marks.apply(call.expr.type) : call.object;
  const Type* plain = call.expr.type;

  for (const Instance* callback : callbacks.instances) {
    const Type* given = callback->result->shape;
    const bool is_passed_on = call.callee.result->is_dependent || !plain->is_scalar();
    if (is_passed_on && given->bare() == plain->bare() && given != given->plain)
      return call.walk.types.qualified_as(given, plain);
  }
  // An algorithm gives back the last of its pointers, which may lead to cells.
  for (std::size_t i = call.operands.size(); i-- > 0 && plain->is(TypeKind::Pointer) && !call.callee.is_member;) {
    if (call.expr.operand(i).type != plain) continue;
    if (call.operands[i].is_second()) return call.walk.types.second(plain);
    if (is_mixed(call.operands[i].shape)) return call.operands[i].shape;
  }
  if (!plain->is_scalar() || plain->is(TypeKind::Pointer)) return call.marks.apply(plain);
  bool is_cell = call.marks.has_cell(plain) && (call.callee.result->is_dependent || plain->is(TypeKind::Floating));
  // `accumulate` and `max` give the type of an operand, which has to be able to hold what they compute.
  for (std::size_t i = 0; i < call.operands.size() && call.callee.result->is_deduced; ++i) {
    is_cell |= call.expr.operand(i).type->bare() == plain->bare() && (call.marks.has_cells() || call.data() != nullptr);
  }
  return is_cell ? call.walk.types.second(plain) : plain;
}

void pass_second_scalar(LibraryCall& call, std::size_t index) {
  if (call.callee.owner != nullptr && call.callee.owner->has(Trait::Number)) return;
  const Variable* declared = call.parameter(index);
  const Type* receiver = call.has_receiver() ? call.operands[0].shape : nullptr;
  const bool is_key =
      receiver != nullptr && index == 1 && receiver->has(Trait::Keyed) && !is_second(receiver->arguments[0]);
  const bool is_size =
      declared != nullptr && (!declared->is_dependent || (call.expr.operand(index).type->is(TypeKind::Integer) &&
                                                          !call.marks.has_cell(call.expr.operand(index).type) &&
                                                          !declared->is_deduced && call.marks.has_cells()));
  if (!is_key && !is_size) return;
  const Bindings storage = receiver != nullptr ? storage_of(call.operands[0].places) : Bindings();
  if (can_all_move(storage))
    return promote(call.walk, storage, {call.expr.place, "it is indexed with a second-stage value"});
  demand_memory(call.walk, storage, {call.expr.place, "it is indexed with a second-stage value"});
  refuse_cells(call.walk, call.expr.operand(index).place, "they cannot be indexed or counted with a second-stage value",
               call.operands[index].why);
}

/// As `std::tie(global) = std::make_tuple(&local)` does.
bool may_store_pointers_late(LibraryCall& call, const Type* plain, const Value& value) {
  const auto holds_late_pointer = [](const Type* part) { return is_second(part) && may_hold_pointers(part->plain); };
  return !value.is_second() && !plain->is_scalar() && !plain->is_view && !plain->is(TypeKind::Closure) &&
         may_hold_pointers(plain) && any_part(call.operands[0].shape, holds_late_pointer) &&
         !any_part(value.shape, holds_late_pointer);
}

void pass_library_operand(LibraryCall& call, std::size_t index) {
  const Type* result = call.result;
  const Expr& expr = call.expr.operand(index);
  const Value& value = call.operands[index];
  const Variable* declared = call.parameter(index);
  const Type* plain = expr.type;
  const Type* wanted = value.shape;
  if (const Type* advised = ask_adapters(&Adapter::operand_shape, call, index)) {
    wanted = advised;
  } else if (call.gathers_operands) {
    if (result->arguments[index]->referred()->bare() == plain->bare()) wanted = result->arguments[index]->referred();
  } else if (value.is_second() && plain->is_scalar() && !plain->is(TypeKind::Pointer)) {
    pass_second_scalar(call, index);
  } else if (plain->is_scalar()) {
    const bool is_shared =
        declared != nullptr && declared->is_deduced && !call.callee.is_member &&
        (result->bare() == plain->bare() ? is_second(result) : call.callee.name == "swap" && call.data() != nullptr);
    const bool is_cell_pointer = plain->is(TypeKind::Pointer) && call.marks.has_cell(plain);
    // In `1.0 + jet`, both operands deduce the scalar.
    const bool is_deduced_twice = declared != nullptr && declared->is_deduced && !call.callee.is_member &&
                                  plain->is(TypeKind::Floating) && call.marks.has_cell(plain) &&
                                  !call.callee.qualified_name.starts_with("std::") && !call.writes(index);
    if (is_shared || is_cell_pointer || is_deduced_twice) wanted = call.walk.types.second(plain);
  } else if (declared != nullptr && declared != call.callee.self && !plain->is_view &&
             (!declared->is_deduced || (plain->has(Trait::Algebra) && call.callee.is_member))) {
    const Type* marked = call.marks.apply(plain);
    if (is_second(marked) || (is_mixed(marked) && !is_mixed(value.shape) && is_convertible(plain))) wanted = marked;
  }
  if (!value.is_second() && plain->is(TypeKind::Integer) && !is_second(wanted) && call.is_on_cells())
    note_need(call.walk, value.sources);
  if (index > 0 && may_store_pointers_late(call, plain, value))
    escape_as_text(call.walk, value.pointees, Escape::Lastingly, {expr.place, "its address reaches the second stage"});
  if (!expr.is_glvalue()) return pass_value(call.walk, expr, value, wanted);
  const bool is_returned = call.expr.is_glvalue() && plain->bare() == call.expr.type->bare() &&
                           !without_base_casts(&expr)->is(ExprKind::Materialize);
  wanted = call.walk.types.qualified(
      wanted, !call.writes(index) && (!call.gathers_operands || !result->arguments[index]->is_reference()));
  pass_reference(call.walk, expr, value, wanted, is_returned ? Escape::Lastingly : Escape::Briefly);
}

/// The library's result may be, or point into, the objects that it was given.
void alias_operands(LibraryCall& call, Value& result) {
  const bool holds_pointers = may_hold_pointers(result.shape) || result.shape->is_function_pointer();
  Bindings reached;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Value& operand = call.operands[i];
    const Type* type = call.expr.operand(i).type;
    result.sources.set_union(operand.sources);
    result.sources.set_union(operand.pointees);
    if (call.has_receiver() && i > 0 && call.expr.is_glvalue()) continue;
    const bool is_itself = call.expr.is_glvalue() && type->bare() == call.expr.type->bare();
    const auto refers_to_it = [&](const Type* part) {
      return (part->is_reference() || is_pointer_like(part)) &&
             any_part(part, [&](const Type* inner) { return inner->bare() == type->bare(); });
    };
    const bool is_copied = call.object != nullptr ? !call.expr.type->is_view : call.callee.name.starts_with("make_");
    if (is_itself || (type->is_scalar() || type->is_view || is_copied ? any_part(call.expr.type, refers_to_it) : true))
      reached.set_union(operand.places);
    if (!is_itself && (is_pointer_like(type) || type->has(Trait::Owner) || type->has(Trait::Algebra)))
      reached.set_union(operand.pointees);
    if (holds_pointers) result.pointees.set_union(operand.pointees);
  }
  if (call.expr.is_glvalue()) {
    result.places = reached;
    note_read(call.walk, reached);
    if (holds_pointers) result.pointees.set_union(pointees_of(reached));
  } else if (holds_pointers) {
    result.pointees.set_union(reached);
    for (Binding* binding : storage_of(reached)) call.walk.raise(binding->is_aliased);
  }
  // What another library gives may lie in its own statics.
  if (!call.callee.has_value_semantics && !call.callee.is_extern_c && (call.expr.is_glvalue() || holds_pointers))
    (call.expr.is_glvalue() ? result.places : result.pointees).insert(&unknown_target(call.walk, call.expr));
  // A C function that is given no memory makes what it points to.
  const bool allocates =
      call.callee.allocates || (call.callee.is_extern_c && call.expr.type->is(TypeKind::Pointer) &&
                                call.expr.type->element->is(TypeKind::Void) && result.pointees.empty());
  if (allocates && !is_mixed(result.shape)) {
    Binding& site = site_of(call.walk, call.expr, call.expr.type, "this heap object");
    if (is_second(site.shape)) call.walk.raise(call.fact.is_forced);
    result.pointees.insert(&site);
  }
}

/// An algorithm on cells can write to cells and to second-stage memory, but not to first-stage numbers.
void give_room_for_cells(LibraryCall& call) {
  const auto is_position = [](const Type* type) { return type->is(TypeKind::Pointer) || is_iterator(type); };
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Expr& operand = call.expr.operand(i);
    if (call.operands[i].is_second() && is_iterator(operand.type)) {
      fail(call.walk, operand.place,
           "an algorithm on dyn cells cannot take a second-stage iterator; pass a pointer, such as data(), or write "
           "the loop",
           call.operands[i].why);
    }
    const bool is_output = !call.callee.only_looks && i >= 2 && is_position(operand.type) &&
                           !is_generated(call.operands[i].shape) &&
                           !any_part(operand.type, [](const Type* part) { return part->is_const; });
    if (is_output) promote(call.walk, call.operands[i].pointees, {call.expr.place, "it gets second-stage cells"});
  }
}

/// Second-stage results of callbacks cannot go into first-stage objects.
bool moves_objects_late(LibraryCall& call, const Callbacks& callbacks, const Bindings& written) {
  bool moved = false;
  for (const Instance* callback : callbacks.instances) {
    Bindings targets;
    for (std::size_t i = 1; i < callback->parameters.size(); ++i) {
      const Binding& taken = *callback->parameters[i];
      if (!taken.is_reference || !is_second(taken.shape) || is_second(callback->signature.shapes[i]) ||
          taken.shape->is_read_only())
        continue;
      for (const Value& operand : call.operands)
        targets.set_union(is_pointer_like(operand.shape)         ? operand.pointees
                          : operand.shape->is(TypeKind::Closure) ? Bindings()
                                                                 : operand.places);
    }
    const bool gives_data = is_second(callback->result->shape) && !callback->result->shape->element->is(TypeKind::Bool);
    if (gives_data && !call.has_mixed_operand() && call.object == nullptr) targets.set_union(written);
    for (Binding* target : storage_of(targets)) {
      if (is_generated(target->shape) || target->role == Role::Site) continue;
      promote(call.walk, *target, {call.expr.place, "a callback puts second-stage data into it"});
      moved = true;
    }
    const Type* holder = call.object != nullptr ? call.object : call.has_receiver() ? call.operands[0].shape : nullptr;
    if (holder == nullptr || !holder->has(Trait::Callable) || !is_second(callback->result->shape)) continue;
    const Type* promised = holder->arguments[0]->element;
    if (is_second(promised) || is_mixed(promised) || promised->is(TypeKind::Void)) continue;
    if (!is_generated(holder)) {
      // Without marks, it can be a second-stage object like any other.
      call.object != nullptr
          ? call.walk.raise(call.fact.is_forced)
          : promote(call.walk, call.operands[0].places, {call.expr.place, "its callable gives second-stage data"});
      moved = true;
    } else {
      fail(call.walk, call.expr.place,
           "this callable gives a second-stage result, but the signature of a std::function is not inferred; write "
           "dyn in it",
           callback->result->reason);
    }
  }
  return moved;
}

}  // namespace

Value unfold_library_call(LibraryCall& call) {
  const Type* target = call.object != nullptr                             ? call.object
                       : call.has_receiver() && call.callee.symbol == "=" ? call.operands[0].shape
                                                                          : nullptr;
  const Callbacks callbacks = infer_callbacks(call.walk, call.expr, call.operands, call.marks, target);
  if (callbacks.effect != nullptr)
    return make_opaque(call.walk, call.expr, call.operands, {callbacks.effect->place, callbacks.effect->what});
  const Bindings written = written_places(call);
  if (call.marks.has_cells() && !call.callee.is_member) give_room_for_cells(call);
  if (moves_objects_late(call, callbacks, written))
    return second_value(call.walk, call.expr, {call.expr.place, "a callback gives second-stage data"});
  const bool is_staged = call.is_on_cells() || call.data() != nullptr || !callbacks.instances.empty();
  call.fact.mode = is_staged ? Mode::Library : Mode::Native;
  if (call.is_on_static_object()) call.fact.licence = std::max(call.fact.licence, Licence::Object);
  if (call.marks.has_cells() || call.data() != nullptr) ++call.walk.tally.generated;

  call.result = result_shape(call, callbacks);
  Value result{.shape = call.result, .why = {call.expr.place, "it is a dyn cell, or computed from one"}};
  if (const Reason* data = call.data()) result.why = *data;
  for (std::size_t i = 0; i < call.operands.size() && is_staged; ++i) pass_library_operand(call, i);
  note_call(call.walk);
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    note_read(call.walk, call.operands[i].pointees);
    // A container or a smart pointer may destroy what it holds.
    if (call.writes(i) && !call.operands[i].is_second())
      note_end_of(call.walk, call.expr.operand(i).type, call.operands[i].pointees);
    for (Binding* binding : storage_of(written)) {
      grow(call.walk, binding->sources, call.operands[i].sources);
      grow(call.walk, binding->inputs, call.operands[i].sources);
      // A constructor that the library calls may bind a reference to it.
      if (i > 0 && !call.callee.callbacks.empty() && may_hold_pointers(binding->shape) &&
          !forgets_operand(call.expr, i))
        grow(call.walk, binding->pointees, call.operands[i].places);
      if (i > 0 && may_hold_pointers(binding->shape)) grow(call.walk, binding->pointees, call.operands[i].pointees);
    }
  }
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    if (call.operands[i].is_second() || !is_lookup(call.expr, i)) continue;
    for (const Value& operand : call.operands) note_lookup(call.walk, operand.sources);
    break;
  }
  note_write(call.walk, written);
  if (result.is_second()) {
    call.fact.is_guess = !call.is_result_exact &&
                         !(call.has_receiver() && call.expr.is_glvalue() && !call.marks.has_first(call.expr.type));
    result.is_cell = call.expr.is_glvalue() && call.has_mixed_operand();
  } else {
    alias_operands(call, result);
  }
  return result;
}

}  // namespace stagecraft::front
