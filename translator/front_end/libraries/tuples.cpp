// std::pair and std::tuple. One of second-stage values is first-stage structure, and leaves no trace.
#include "translator/front_end/libraries/standard.h"
#include "translator/front_end/stages/library_call.h"

namespace stagecraft::front {
namespace {

/// Null unless the call makes a tuple with one member for each operand.
const Type* shape_of_operands(const LibraryCall& call) {
  TypeTable& types = call.walk.types;
  const Type* type = call.expr.type;
  const bool is_maker = call.object != nullptr
                            ? call.object == call.object->plain
                            : is_among(call.callee.name, "make_pair make_tuple tie forward_as_tuple");
  if (!is_maker || !type->has(Trait::Tuple) || type->arguments.size() != call.operands.size()) return nullptr;
  Type shape = *type;
  for (const auto& [part, operand] : llvm::zip(shape.arguments, call.operands)) {
    // One that is written with its type may be assigned as a whole, so its numbers share a stage.
    const bool joins_data =
        call.object != nullptr && part->is_arithmetic() && call.data() != nullptr && !lies_in_static(operand);
    const Type* given = operand.is_second() || joins_data ? types.second(part->referred()) : operand.shape;
    if (given->bare() != part->referred()->bare()) continue;
    given = types.qualified_as(given->unqualified, part->referred());
    part = part->is_reference() ? types.reference_to(given, part->kind) : given;
  }
  return types.intern(std::move(shape));
}

void concatenate(LibraryCall& call) {
  Type shape = *call.expr.type;
  shape.arguments.clear();
  for (const Value& tuple : call.operands) {
    if (!tuple.shape->has(Trait::Tuple)) {
      call.value = call.stay();
      return;
    }
    llvm::append_range(shape.arguments, tuple.shape->arguments);
  }
  call.result = call.walk.types.intern(std::move(shape));
}

/// `std::get<0>(tuple)`, as structured bindings call it too. It also serves a variant and an array.
void get_by_index(LibraryCall& call) {
  const std::vector<const Type*>& written = call.expr.template_arguments;
  if (call.callee.is_member || written.size() != 1 || !written[0]->is(TypeKind::Constant)) return;
  const Type* holder = call.operands[0].shape;
  if (!holder->is(TypeKind::Library)) return;
  call.is_result_exact = true;
  if (!holder->has(Trait::Array))
    call.result =
        call.walk.types.qualified_as(holder->arguments[std::stoul(written[0]->name)]->referred(), call.expr.type);
}

/// `std::tie(a, b) = values` writes a and b.
void assign_through_references(LibraryCall& call) {
  const Type* tuple = call.operands[0].shape;
  const Type* given = call.operands[1].shape;
  if (!is_standard(*tuple, "tuple") || tuple->arguments.size() != given->plain->arguments.size()) return;
  for (const auto& [index, part] : llvm::enumerate(tuple->arguments)) {
    if (!part->is_reference() || is_second(part)) continue;
    const bool gets_data = is_second(given) || is_second(given->arguments[index]);
    for (Binding* target : storage_of(call.operands[0].pointees)) {
      const bool may_hold_it = !target->shape->plain->is_scalar() && target->pin == Pin::None;
      if (!may_hold_it && target->shape->bare() != part->element->bare()) continue;
      if (gets_data) promote(call.walk, *target, {call.expr.place, "second-stage data is assigned to it"});
      note_write(call.walk, Bindings(&target, &target + 1));
    }
  }
}

class TupleAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    return Traits{Tuple, Small, Closed, Liftable, Convertible}.only_if(is_standard(type, "pair tuple"));
  }

  void describe(Function& function, Program& /*program*/) const override {
    // That of a variant may throw.
    function.only_reads |= function.qualified_name == "std::get" && function.is_nothrow;
  }

  void stage(LibraryCall& call) const override {
    if (call.callee.name == "tuple_cat") return concatenate(call);
    if (call.callee.name == "get") return get_by_index(call);
    if (call.has_receiver() && call.callee.symbol == "=") return assign_through_references(call);
    if (const Type* shape = shape_of_operands(call)) {
      call.result = shape;
      call.gathers_operands = true;
    }
  }
};

const Registered<TupleAdapter> tuple_adapter("tuples");

}  // namespace
}  // namespace stagecraft::front
