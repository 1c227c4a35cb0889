// From what the evaluator knows to values of the second stage.
#include <climits>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

using ir::TypeKind;

ValueId constant_as(Machine& machine, const Value& number, TypeId type) {
  Writer& writer = machine.writer;
  if (type == ir::builtin::Bool) return writer.builder.boolean(!number.bits_at(CHAR_BIT).isZero());
  const llvm::APInt bits = number.bits_at(writer.types[type].bits);
  // No literal spells the payload of a NaN, which may be other data that is only being copied.
  if (type != ir::builtin::LongDouble && ir::is_floating(writer.types, type) && ir::to_floating(type, bits).isNaN() &&
      bits != llvm::APFloat::getQNaN(ir::semantics_of(type)).bitcastToAPInt())
    return writer.with_same_bits(writer.builder.constant(writer.integer_type(bits.getBitWidth(), false), bits), type);
  return writer.builder.constant(type, bits);
}

/// Puts the pieces of a bundle together, as an unsigned integer.
ValueId composed(Machine& machine, const Contents& pieces) {
  Writer& writer = machine.writer;
  const auto type_for_bytes = [&](std::uint64_t size) {
    return writer.integer_type(std::max<std::uint64_t>(size * CHAR_BIT, 32), false);
  };
  const auto shifted = [&](Opcode opcode, ValueId value, std::uint64_t bytes) {
    return bytes == 0 ? value : writer.emit(opcode, writer.type_of(value), {value, writer.index(bytes * CHAR_BIT)});
  };
  const TypeId type = type_for_bytes(pieces.size());
  llvm::APInt known(writer.types[type].bits, 0);
  for (std::uint64_t at = 0; at < pieces.size(); ++at)
    if (pieces.kind_at(at) == Contents::Kind::Known) known.insertBits(pieces.byte_at(at), at * CHAR_BIT, CHAR_BIT);
  ValueId whole = known.isZero() ? ir::none : writer.builder.constant(type, known);
  for (const auto& [start, cell] : pieces.cells()) {
    ValueId part = runtime_as(machine, cell.value, writer.integer_type(cell.whole * CHAR_BIT, false));
    if (cell.size != cell.whole) {
      const TypeId wide = type_for_bytes(cell.whole);
      part = shifted(Opcode::ShiftRight, writer.convert(part, wide), cell.skipped);
      const ValueId mask =
          writer.builder.constant(wide, llvm::APInt::getLowBitsSet(writer.types[wide].bits, cell.size * CHAR_BIT));
      part = llvm::isPowerOf2_32(cell.size) ? writer.convert(part, writer.integer_type(cell.size * CHAR_BIT, false))
                                            : writer.emit(Opcode::And, wide, {part, mask});
    }
    part = shifted(Opcode::ShiftLeft, writer.convert(part, type), start);
    whole = whole == ir::none ? part : writer.emit(Opcode::Or, type, {whole, part});
  }
  return writer.convert(whole, writer.integer_type(pieces.size() * CHAR_BIT, false));
}

bool holds_address(const Machine& machine, const Value& value) {
  return value.is(Value::Kind::Pointer) ||
         (value.is(Value::Kind::Runtime) && machine.writer.is(value.id, TypeKind::Pointer));
}

/// For any value but a number.
ValueId natural_value(Machine& machine, const Value& value) {
  if (value.is(Value::Kind::Landing)) throw Obstacle{"the second stage needs a buffer of setjmp"};
  if (value.is(Value::Kind::Bundle)) return composed(machine, *value.pieces);
  return holds_address(machine, value) ? machine.addresses.pointer(address_of(machine, value, Presence::Exposed))
                                       : value.id;
}

Address address_within(Machine& machine, ValueId object, const Value& pointer) {
  if (!pointer.is_indexed()) return {object, pointer.offset};
  const std::int64_t rest = llvm::mod(pointer.offset, pointer.scale);
  const ir::TypeTable& types = machine.writer.types;
  const std::uint64_t each = ir::size_of(types, ir::innermost_element(types, machine.writer.pointee_of(object)));
  const std::uint32_t unit = each != 0 && pointer.scale % each == 0 ? each : 1;
  const std::int64_t origin = rest % unit;
  return {machine.addresses.element({object}, index_of(machine, pointer, origin, unit), nullptr, unit, 0), origin};
}

}  // namespace

ValueId index_of(Machine& machine, const Value& pointer, std::int64_t origin, std::uint32_t unit) {
  Writer& writer = machine.writer;
  const auto constant = [&](std::int64_t number) { return writer.builder.integer(ir::builtin::Long, number); };
  const std::int64_t steps = (pointer.offset - origin) / unit;
  if (!pointer.is_indexed()) return constant(steps);
  ValueId index = pointer.id;
  if (pointer.scale != unit)
    index = writer.emit(Opcode::Multiply, ir::builtin::Long, {index, constant(pointer.scale / unit)});
  return steps != 0 ? writer.emit(Opcode::Add, ir::builtin::Long, {index, constant(steps)}) : index;
}

Address address_of(Machine& machine, const Value& pointer, Presence presence, std::optional<ByteRange> range) {
  if (pointer.is(Value::Kind::Pointer)) {
    const bool is_elsewhere =
        pointer.object.area == Area::Global && kind_of_global(machine, pointer.object) < GlobalKind::Scratch;
    const Address object = is_elsewhere
                               ? Address{address_of_global(machine, pointer.object, presence == Presence::Exposed)}
                               : slot_holding(machine, pointer.object, presence, range);
    return address_within(machine, object.pointer, moved(pointer, object.offset));
  }
  if (holds_address(machine, pointer)) return {pointer.id, pointer.offset};
  return {runtime_as(machine, pointer, machine.writer.bytes_pointer(false))};
}

Address address_to_read(Machine& machine, const Value& pointer, std::optional<ByteRange> range) {
  if (is_tracked(machine, pointer) && pointer.object.area == Area::Global)
    require_global_access(machine, pointer.object, false);
  return address_of(machine, pointer, Presence::Stored, range);
}

ValueId runtime_as(Machine& machine, const Value& value, TypeId type) {
  if (value.is_number()) return constant_as(machine, value, type);
  if (holds_address(machine, value) && ir::is_pointer(machine.writer.types, type))
    return machine.addresses.pointer_as(address_of(machine, value, Presence::Exposed), type);
  return machine.writer.with_same_bits(natural_value(machine, value), type);
}

ValueId runtime_like(Machine& machine, const Value& value, TypeId like) {
  if (value.is_number()) return constant_as(machine, value, like);
  const ValueId natural = natural_value(machine, value);
  const ir::TypeTable& types = machine.writer.types;
  return types[machine.writer.type_of(natural)].kind == types[like].kind ? natural
                                                                         : machine.writer.with_same_bits(natural, like);
}

}  // namespace stagecraft::by_value
