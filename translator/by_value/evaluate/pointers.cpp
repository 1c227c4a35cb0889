// Arithmetic on pointers, and their comparison. No result depends on where an object lies.
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <numeric>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

bool is_runtime_pointer(const Machine& machine, const Value& value) {
  return value.is(Value::Kind::Runtime) && machine.writer.is(value.id, ir::TypeKind::Pointer);
}

bool have_same_base(const Machine& machine, const Value& a, const Value& b) {
  if (a.is(Value::Kind::Pointer)) return b.is(Value::Kind::Pointer) && a.object == b.object;
  return is_runtime_pointer(machine, a) && b.is(Value::Kind::Runtime) && a.id == b.id;
}

/// Whether two pointers with one base differ by their offsets alone.
bool have_same_index(const Value& a, const Value& b) { return a.id == b.id && a.scale == b.scale; }

Value with_index(Machine& machine, Value pointer, ValueId index, std::uint64_t stride) {
  if (stride > limits::object_bytes) throw Obstacle{"it indexes an array of huge elements"};
  Value step = Value::pointer(pointer.object);
  step.id = index;
  step.scale = stride;
  if (pointer.is_indexed()) {
    const std::uint32_t unit = std::gcd(pointer.scale, step.scale);
    step.id = machine.writer.emit(Opcode::Add, ir::builtin::Long,
                                  {index_of(machine, pointer, pointer.offset, unit), index_of(machine, step, 0, unit)});
    step.scale = unit;
  }
  return moved(step, pointer.offset);
}

bool are_surely_apart(Machine& machine, const Value& known, const Value& other) {
  if (other.is_number()) return other.bits_at(64).isZero() || other.bits_at(64).isAllOnes();
  const auto is_merged = [&](const Value& pointer) {
    if (pointer.object.area != Area::Global) return false;
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(machine.globals[pointer.object.index].symbol);
    return variable != nullptr && variable->hasGlobalUnnamedAddr();
  };
  // A linker may merge literals. One pointer just past its object may equal the other, as C++ leaves open.
  if (other.is(Value::Kind::Pointer)) {
    if (is_merged(known) && is_merged(other)) throw Obstacle{"it compares the addresses of two literals"};
    return true;
  }
  const Object* object = known.object.area != Area::Global ? machine.state->find(known.object) : nullptr;
  return object != nullptr && object->presence != Presence::Exposed;
}

/// Whether it is the test of <string> for whether two ranges overlap, which any order of objects decides alike.
bool only_tests_overlap(const Machine& machine) {
  for (const Activation* each = machine.activation; each != nullptr; each = each->caller)
    if (each->routine.name == "_M_disjunct") return true;
  return false;
}

}  // namespace

Value moved(Value pointer, std::int64_t bytes) {
  if (pointer.is_number()) return Value::number(pointer.bits_at(64) + bytes);
  pointer.offset = static_cast<std::int64_t>(static_cast<std::uint64_t>(pointer.offset) + bytes);
  pointer.is_pinned = false;
  return pointer;
}

Value element_address(Machine& machine, const llvm::GEPOperator& address) {
  Value pointer = value_of(machine, address.getPointerOperand());
  const auto to_runtime = [&] {
    const Address start = address_of(machine, pointer, Presence::Exposed);
    pointer = moved(Value::runtime(start.pointer), start.offset);
  };
  if (!pointer.is_number() && !is_tracked(machine, pointer) && !is_runtime_pointer(machine, pointer)) to_runtime();
  std::uint64_t count = 0;
  for (auto at = llvm::gep_type_begin(address); at != llvm::gep_type_end(address); ++at) {
    const Value index = value_of(machine, at.getOperand());
    const unsigned width = width_of(at.getOperand()->getType());
    const std::uint64_t stride = at.isStruct() ? 0 : at.getSequentialElementStride(machine.layout).getFixedValue();
    if (llvm::StructType* record = at.getStructTypeOrNull()) {
      pointer = moved(pointer, machine.layout.getStructLayout(record)->getElementOffset(index.bits.getZExtValue()));
    } else if (index.is_number()) {
      pointer = moved(pointer, index.bits_at(width).sextOrTrunc(64).getZExtValue() * stride);
    } else if (stride != 0) {
      if (pointer.is_number()) throw Obstacle{"it adds a run-time number to an absolute address"};
      const ValueId steps = extended_integer(machine, index, width, true, ir::builtin::Long);
      pointer = pointer.is(Value::Kind::Pointer)
                    ? with_index(machine, pointer, steps, stride)
                    : Value::runtime(machine.addresses.element({pointer.id, pointer.offset}, steps, at.getIndexedType(),
                                                               stride, count));
    }
    count = at.getIndexedType()->isArrayTy() ? at.getIndexedType()->getArrayNumElements() : 0;
  }
  return pointer;
}

std::optional<Value> address_operation(Machine& machine, const llvm::BinaryOperator& operation, const Value& left,
                                       const Value& right) {
  Writer& writer = machine.writer;
  const unsigned opcode = operation.getOpcode();
  if (opcode == llvm::Instruction::Sub && have_same_base(machine, left, right)) {
    if (have_same_index(left, right)) return Value::number(64, left.offset - right.offset);
    return Value::runtime(writer.emit(Opcode::Subtract, ir::builtin::Long,
                                      {index_of(machine, left, 0, 1), index_of(machine, right, 0, 1)}));
  }
  // Clang names the difference of two pointers so. That of two integers may span objects.
  if (operation.getName().starts_with("sub.ptr.sub") && is_runtime_pointer(machine, left) &&
      is_runtime_pointer(machine, right)) {
    const ValueId end = machine.addresses.bytes({left.id, left.offset}, true);
    const ValueId begin = machine.addresses.bytes({right.id, right.offset}, true);
    const TypeId type = writer.type_of(end) == writer.type_of(begin) ? writer.type_of(end) : writer.bytes_pointer(true);
    return Value::runtime(
        writer.emit(Opcode::Distance, ir::builtin::Long, {writer.convert(end, type), writer.convert(begin, type)}));
  }
  if (!is_tracked(machine, left) || !right.is_number()) return std::nullopt;
  const std::uint64_t number = right.bits_at(64).getZExtValue();
  if (opcode == llvm::Instruction::Add) return moved(left, number);
  if (opcode == llvm::Instruction::Sub) return moved(left, -number);
  if (left.is_indexed()) return std::nullopt;
  const std::uint64_t alignment = object_in(machine, *machine.state, left.object).alignment;
  if (opcode == llvm::Instruction::And && number < alignment) return Value::number(64, left.offset & number);
  if (opcode == llvm::Instruction::And && ~number < alignment) return Value::pointer(left.object, left.offset & number);
  if (opcode == llvm::Instruction::URem && number != 0 && alignment % number == 0)
    return Value::number(64, left.offset & (number - 1));
  return std::nullopt;
}

Value hashed_address(Machine& machine, const Value& value) {
  if (!is_tracked(machine, value) || value.is_indexed()) return value;
  // Other code may hash the real address of any global but a literal.
  if (value.object.area == Area::Global) {
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(machine.globals[value.object.index].symbol);
    if (variable == nullptr || !variable->hasGlobalUnnamedAddr()) return value;
  }
  const Object& object = object_in(machine, *machine.state, value.object);
  if (machine.decisions.has_real_address.try_emplace(object.site, false).first->second) return value;
  // The objects might lie 4 GiB apart, so any low bits are possible.
  constexpr std::uint64_t odd_step = 0x9E3779B1;
  const std::uint64_t number = 1 + 3 * std::uint64_t{value.object.index} + static_cast<unsigned>(value.object.area);
  return Value::number(
      64, (number << 32) +
              static_cast<std::uint32_t>(number * odd_step * std::max<std::uint64_t>(object.alignment, 16)) +
              value.offset);
}

Value compare_pointers(Machine& machine, llvm::CmpInst::Predicate predicate, const Value& left, const Value& right) {
  const bool is_equality = llvm::CmpInst::isEquality(predicate);
  if (have_same_base(machine, left, right)) {
    const auto by_offsets =
        llvm::CmpInst::isUnsigned(predicate) ? llvm::ICmpInst::getSignedPredicate(predicate) : predicate;
    if (have_same_index(left, right))
      return compare_integers(machine, by_offsets, 64, Value::number(64, left.offset), Value::number(64, right.offset));
    const auto unit = static_cast<std::uint32_t>(
        std::gcd(std::int64_t{std::gcd(left.scale, right.scale)}, left.offset - right.offset));
    const std::int64_t origin = left.is_indexed() ? left.offset : right.offset;
    return compare_integers(machine, by_offsets, 64, Value::runtime(index_of(machine, left, origin, unit)),
                            Value::runtime(index_of(machine, right, origin, unit)));
  }
  if (left.is(Value::Kind::Pointer) || right.is(Value::Kind::Pointer)) {
    const bool is_left_known = left.is(Value::Kind::Pointer);
    if (is_equality && are_surely_apart(machine, is_left_known ? left : right, is_left_known ? right : left))
      return Value::number(1, predicate == llvm::CmpInst::ICMP_NE);
    if (!is_equality && left.kind == right.kind) {
      if (!only_tests_overlap(machine)) throw Obstacle{"it asks which of two objects lies first in memory"};
      return compare_integers(machine, predicate, 1, Value::number(1, left.object > right.object),
                              Value::number(1, left.object < right.object));
    }
  }
  const auto holds_pointer = [&](const Value& value) {
    return value.is(Value::Kind::Pointer) || is_runtime_pointer(machine, value);
  };
  const auto may_be_pointer = [&](const Value& value) {
    return holds_pointer(value) || (is_equality && value.is_number() && value.bits_at(64).isZero());
  };
  if (llvm::CmpInst::isSigned(predicate) || !may_be_pointer(left) || !may_be_pointer(right) ||
      (left.is_number() && right.is_number()))
    return compare_integers(machine, predicate, 64, left, right);
  Writer& writer = machine.writer;
  const TypeId any = writer.types.pointer_to(writer.types.qualified(ir::builtin::Void, true));
  const Value& first = left.is_number() ? right : left;
  const Value& second = left.is_number() ? left : right;
  ValueId a = runtime_like(machine, first, any);
  ValueId b = runtime_like(machine, second, writer.type_of(a));
  if (writer.types[writer.pointee_of(a)].unqualified != writer.types[writer.pointee_of(b)].unqualified) {
    a = writer.convert(a, any);
    b = writer.convert(b, any);
  }
  constexpr Opcode opcodes[] = {Opcode::Equal,        Opcode::NotEqual, Opcode::Greater,
                                Opcode::GreaterEqual, Opcode::Less,     Opcode::LessEqual};
  return Value::runtime(writer.emit(opcodes[predicate - llvm::CmpInst::ICMP_EQ], ir::builtin::Bool, {a, b}));
}

}  // namespace stagecraft::by_value
