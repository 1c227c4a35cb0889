#include "passes/emit/expression_printer.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::Opcode;
using ir::TypeKind;

bool ExpressionPrinter::is_bit_field(ValueId address) const {
  return at(address).opcode == Opcode::FieldAddress &&
         ir::field_of(module_, expressions_.function(), at(address)).bit_width != 0;
}

bool ExpressionPrinter::adds_only_qualifiers(TypeId from, TypeId to) const {
  if (!ir::is_pointer(types_, from) || !ir::is_pointer(types_, to)) return false;
  from = types_[from].element;
  to = types_[to].element;
  while (types_[from].kind == TypeKind::Array && types_[to].kind == TypeKind::Array &&
         types_[from].count == types_[to].count) {
    from = types_[from].element;
    to = types_[to].element;
  }
  return types_[from].unqualified == types_[to].unqualified && (types_[to].is_const || !types_[from].is_const) &&
         (types_[to].is_volatile || !types_[from].is_volatile);
}

ValueId ExpressionPrinter::without_added_const(ValueId pointer) const {
  if (at(pointer).opcode != Opcode::Convert) return pointer;
  const ValueId inner = at(pointer).operands[0];
  const bool is_idle = adds_only_qualifiers(at(inner).type, at(pointer).type) &&
                       !types_[ir::innermost_element(types_, types_[at(pointer).type].element)].is_volatile;
  return is_idle ? inner : pointer;
}

bool ExpressionPrinter::names_place(ValueId pointer) const {
  const ir::Value& operation = at(pointer);
  switch (operation.opcode) {
    case Opcode::Parameter:
    case Opcode::BlockArgument:
      return bindings_.references.contains(pointer);
    case Opcode::SlotAddress:
    case Opcode::GlobalAddress:
      return true;
    case Opcode::Call:
      return module_.forms[operation.index].is_lvalue;
    case Opcode::CallFunction:
      return module_.functions[operation.index].result.passing == ir::Passing::Reference && !spelling_.is_c();
    default:
      return ir::is_address_arithmetic(operation.opcode);
  }
}

/// An integer that is added to a pointer. Its type does not matter, only its value.
Text ExpressionPrinter::subscript(ValueId id) {
  if (expressions_.is_constant(id) && at(id).type != ir::builtin::Char)
    return spelling_.loose_constant(at(id).type, bits_of(id));
  while (at(id).opcode == Opcode::Convert) {
    const TypeId from = at(at(id).operands[0]).type;
    const bool keeps_value =
        is_widening(from, at(id).type) || (types_[at(id).type].bits == 64 && types_[from].bits <= 64);
    if (!ir::is_integer(types_, from) || from == ir::builtin::Char || !keeps_value) break;
    id = at(id).operands[0];
  }
  return at(id).type == ir::builtin::Char ? spelling_.cast("static_cast", ir::builtin::Int, value(id)) : value(id);
}

/// Whether to subtract, and what.
std::pair<bool, Text> ExpressionPrinter::signed_step(ValueId id) {
  const bool is_signed = types_[at(id).type].is_signed;
  if (is_signed && expressions_.is_constant(id) && bits_of(id).isNegative() && !bits_of(id).isMinSignedValue())
    return {true, spelling_.loose_constant(promoted(at(id).type), -bits_of(id))};
  if (is_signed && at(id).opcode == Opcode::Negate &&
      (types_[at(id).type].bits == 64 || !module_.semantics.wraps_signed))
    return {true, subscript(at(id).operands[0])};
  return {false, subscript(id)};
}

/// `object.` or `pointer->`.
std::string ExpressionPrinter::before_member(ValueId pointer) {
  if (!names_place(pointer)) return value(pointer).at(Precedence::Postfix) + "->";
  if (at(pointer).opcode == Opcode::SlotAddress && storage_[at(pointer).index] == Storage::Optional)
    return bindings_.locals.at(local_of_slot(expressions_, at(pointer).index)) + "->";
  return place(pointer).at(Precedence::Postfix) + ".";
}

Text ExpressionPrinter::place(ValueId pointer) {
  const ir::Value& operation = at(pointer);
  if (!names_place(pointer)) return cpp::prefix("*", value(pointer));
  switch (operation.opcode) {
    case Opcode::SlotAddress: {
      const std::string& name = bindings_.locals.at(local_of_slot(expressions_, operation.index));
      if (storage_[operation.index] != Storage::Optional) return {name};
      const bool is_array = types_[types_[operation.type].element].kind == ir::TypeKind::Array;
      return is_array ? Text{"(*" + name + ")[0]"} : Text{"*" + name, Precedence::Unary};
    }
    case Opcode::GlobalAddress:
      return {bindings_.globals.at(operation.index)};
    case Opcode::Offset:
      if (spelling_.is_c()) spelling_.need_definition(types_[operation.type].element);
      return cpp::subscript(value(operation.operands[0]), subscript(operation.operands[1]));
    case Opcode::ElementAddress:
      return cpp::subscript(place(operation.operands[0]), subscript(operation.operands[1]));
    case Opcode::FieldAddress: {
      const ValueId object = operation.operands[0];
      const std::string field = spelling_.member_name(ir::field_of(module_, expressions_.function(), operation));
      // In C this makes the struct one that must be defined.
      if (spelling_.is_c()) spelling_.need_definition(types_[at(object).type].element);
      return {before_member(object) + field};
    }
    case Opcode::Call:
      return form(pointer);
    case Opcode::CallFunction:
      return call(pointer);
    default:
      return {bindings_.locals.at(pointer)};
  }
}

Text ExpressionPrinter::address(ValueId id) {
  const ir::Value& operation = at(id);
  if (operation.opcode == Opcode::Offset) {
    const auto [is_backward, distance] = signed_step(operation.operands[1]);
    const ValueId base = operation.operands[0];
    if (spelling_.is_c()) spelling_.need_definition(types_[operation.type].element);
    // Clang takes `"text" + n` for an attempt to append.
    if (at(base).opcode != Opcode::String) return cpp::binary(value(base), is_backward ? "-" : "+", distance);
  }
  if (operation.opcode == Opcode::ElementAddress && expressions_.is_constant(operation.operands[1], 0))
    return place(operation.operands[0]);
  return address_of_place(id);
}

Text ExpressionPrinter::address_of_place(ValueId id) {
  const ir::Type& pointee = types_.body(types_[at(id).type].element);
  // A class may overload its `&`.
  if (pointee.kind == TypeKind::Record && (!pointee.is_c_compatible || pointee.overloads_address) &&
      !spelling_.is_c() && !pointee.name.starts_with("std::")) {
    spelling_.need_header("memory");
    return {"std::addressof(" + place(id).text + ")"};
  }
  return cpp::prefix("&", place(id));
}

Text ExpressionPrinter::pointer_conversion(ValueId id) {
  const TypeId to = at(id).type;
  const TypeId from = at(at(id).operands[0]).type;
  const Text inner = value(at(id).operands[0]);
  if (from == ir::builtin::NullPointer) return spelling_.cast("static_cast", to, inner);
  if (!ir::is_pointer(types_, from) || !ir::is_pointer(types_, to)) {
    const TypeId number = ir::is_pointer(types_, from) ? to : from;
    if (ir::is_integer(types_, number) && types_[number].bits == types_[ir::builtin::UnsignedLong].bits)
      return spelling_.cast("reinterpret_cast", to, inner);
    if (number == to)
      return spelling_.cast("static_cast", to, spelling_.cast("reinterpret_cast", ir::builtin::UnsignedLong, inner));
    return spelling_.cast("reinterpret_cast", to, spelling_.cast("static_cast", ir::builtin::UnsignedLong, inner));
  }
  if (adds_only_qualifiers(from, to)) return spelling_.cast("static_cast", to, inner);
  if (adds_only_qualifiers(to, from)) return spelling_.cast("const_cast", to, inner);
  const ir::Type& source = types_[ir::innermost_element(types_, types_[from].element)];
  const ir::Type& target = types_[ir::innermost_element(types_, types_[to].element)];
  const bool may_move = source.kind == TypeKind::Record && target.kind == TypeKind::Record &&
                        types_.body(source.unqualified).is_complete && types_.body(target.unqualified).is_complete;
  if (spelling_.is_c() && may_move) {
    // Plain structs have no bases. A cast between other classes may have to change the address.
    spelling_.need_definition(source.unqualified);
    spelling_.need_definition(target.unqualified);
  }
  // Only C's cast both drops a qualifier and changes the type, and only it knows whether two classes are related.
  const bool drops_qualifier = (source.is_const && !target.is_const) || (source.is_volatile && !target.is_volatile);
  if (drops_qualifier ||
      (source.kind == target.kind && (source.kind == TypeKind::Record || source.kind == TypeKind::Pointer)))
    return spelling_.cast("", to, inner);
  const bool is_function = source.kind == TypeKind::Function || target.kind == TypeKind::Function;
  const bool is_void = source.kind == TypeKind::Void || target.kind == TypeKind::Void;
  return spelling_.cast(is_void && !is_function ? "static_cast" : "reinterpret_cast", to, inner);
}

Text ExpressionPrinter::load(ValueId id) {
  const ValueId pointer = without_added_const(at(id).operands[0]);
  // A narrow bit-field would be promoted to `int`, whatever its type.
  const TypeId type = at(id).type;
  const bool changes_type = is_bit_field(pointer) && promoted(type) != ir::builtin::Int;
  return changes_type ? spelling_.cast("static_cast", type, place(pointer)) : place(pointer);
}

}  // namespace stagecraft::emit
