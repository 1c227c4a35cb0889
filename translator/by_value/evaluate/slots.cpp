// The copies of objects in the second stage. While only our own code uses one, each member gets a slot of its own, in
// its own type, so that the passes can make variables of those that are not indexed. Otherwise it is one run of bytes.
#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// What one slot holds.
struct SlotPart {
  ByteRange range;
  llvm::Type* element;  ///< Null for bytes.
  bool is_array = true;
};

/// The type of the scalars that an object consists of, or null.
llvm::Type* uniform_scalar(llvm::Type* type) {
  if (type == nullptr || !type->isAggregateType()) return type;
  if (type->getNumContainedTypes() == 0) return nullptr;
  llvm::Type* first = uniform_scalar(type->getContainedType(0));
  return llvm::all_of(type->subtypes(), [&](llvm::Type* part) { return uniform_scalar(part) == first; }) ? first
                                                                                                         : nullptr;
}

bool may_be_element(const llvm::Type* scalar) {
  return scalar != nullptr && (scalar->isFloatTy() || scalar->isDoubleTy() || scalar->isPointerTy() ||
                               scalar->isIntegerTy(16) || scalar->isIntegerTy(32) || scalar->isIntegerTy(64));
}

void add_slot_parts(const llvm::DataLayout& layout, llvm::Type* type, std::uint64_t offset,
                    std::vector<SlotPart>& parts) {
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (const auto [index, field] : llvm::enumerate(record->elements()))
      add_slot_parts(layout, field, offset + layout.getStructLayout(record)->getElementOffset(index), parts);
    return;
  }
  const std::uint64_t end = parts.empty() ? 0 : parts.back().range.end;
  if (end < offset) parts.push_back({{end, offset}, nullptr});
  llvm::Type* scalar = uniform_scalar(type);
  if (const std::uint64_t size = layout.getTypeAllocSize(type); size != 0)
    parts.push_back({{offset, offset + size},
                     may_be_element(scalar) ? scalar : nullptr,
                     type->isArrayTy() || size == 1 || !may_be_element(scalar)});
}

/// They cover the object, in order.
std::vector<SlotPart> slot_parts(Machine& machine, const Object& object) {
  const std::uint64_t size = std::max<std::uint64_t>(object.contents.size(), 1);
  const auto decided = machine.decisions.slot_shapes.find(object.site);
  const SlotShape shape = decided != machine.decisions.slot_shapes.end() ? decided->second : SlotShape::Members;
  std::vector<SlotPart> parts;
  if (shape == SlotShape::Members && object.type != nullptr) add_slot_parts(machine.layout, object.type, 0, parts);
  llvm::Type* element =
      object.type != nullptr ? uniform_scalar(object.type) : machine.decisions.heap_elements.lookup(object.site);
  if (parts.empty() && shape != SlotShape::Bytes && may_be_element(element) &&
      size % machine.layout.getTypeAllocSize(element) == 0)
    parts.push_back({{0, size}, element});
  const std::uint64_t end = parts.empty() ? 0 : parts.back().range.end;
  if (end < size) parts.push_back({{end, size}, nullptr});
  return parts;
}

ValueId slot_for(Machine& machine, ObjectId id, const Object& object, const SlotPart& part) {
  Writer& writer = machine.writer;
  const TypeId element = part.element == nullptr               ? ir::builtin::UnsignedChar
                         : object.declared_element != ir::none ? object.declared_element
                                                               : writer.type_for(part.element);
  const std::uint64_t each = ir::size_of(writer.types, element);
  const std::uint64_t size = part.range.end - part.range.begin;
  const bool is_whole = size >= object.contents.size();
  const auto [slot, is_new] = machine.slots.try_emplace({object.site, id, part.range.begin, size, element});
  if (is_new)
    slot->second = writer.builder.add_slot(part.is_array ? writer.types.array_of(element, size / each) : element);
  ir::Slot& declared = writer.builder.function().slots[writer[slot->second].index];
  // The ABI gives a large array its 16 bytes in any case.
  if (is_whole && object.alignment > each && (object.alignment != 16 || size < 16 || each == 1 || !part.is_array))
    declared.alignment = object.alignment;
  const auto field = machine.field_names.find({object.site, part.range.begin});
  const llvm::StringRef name = !is_whole && field != machine.field_names.end() ? field->second : object.name;
  if (machine.scope.can_name_local(name)) declared.name = writer.text(name);
  return slot->second;
}

[[noreturn]] void decide_shape(Machine& machine, const Object& object, SlotShape shape) {
  SlotShape& decided = machine.decisions.slot_shapes[object.site];
  if (decided >= shape) throw Obstacle{.cause = "it reaches outside an object", .is_out_of_bounds = true};
  decided = shape;
  throw Retry{0};
}

void require_slot_may_serve(Machine& machine, ObjectId id, const Object& object, Presence presence) {
  const bool must_be_real = presence == Presence::Exposed || object.contents.size() > limits::slot_bytes;
  if (id.area == Area::Heap && must_be_real) {
    if (machine.has_met_mark && can_fall_back(machine, machine.state->past))
      throw Obstacle{"it needs a block at run time that was made at build time"};
    machine.decisions.merged.insert({object.site, existence});
    throw Retry{object.birth};
  }
  if (id.area == Area::Global && (must_be_real || kind_of_global(machine, id) == GlobalKind::Private))
    throw Obstacle{"the second stage needs the variable '" + object.name + "', which the entry cannot name"};
  if (presence != Presence::Exposed) return;
  require_real_address(machine, object);
  const std::vector<SlotPart> parts = slot_parts(machine, object);
  // Other code accesses it in its true type.
  if (parts.size() > 1 || (parts[0].element != nullptr && object.declared_element == ir::none))
    decide_shape(machine, object, SlotShape::Bytes);
}

}  // namespace

void write_to_slots(Machine& machine, ObjectId id, std::uint64_t offset, const Contents& contents) {
  for (const SlotPart& part : slot_parts(machine, object_in(machine, *machine.state, id))) {
    const std::uint64_t begin = std::max(part.range.begin, offset);
    const std::uint64_t end = std::min(part.range.end, offset + contents.size());
    if (begin >= end) continue;
    const ValueId slot = slot_for(machine, id, object_in(machine, *machine.state, id), part);
    write_out(machine, {slot, static_cast<std::int64_t>(begin - part.range.begin)},
              contents.slice(begin - offset, end - begin), true);
  }
}

void require_real_address(Machine& machine, const Object& object) {
  bool& is_real = machine.decisions.has_real_address.try_emplace(object.site, true).first->second;
  if (!std::exchange(is_real, true)) throw Retry{0};
}

void raise_presence(Machine& machine, ObjectId id, Presence presence) {
  const Object& before = object_in(machine, *machine.state, id);
  if (before.presence >= presence) return;
  require_slot_may_serve(machine, id, before, presence);
  Object& object = object_to_write(machine, id);
  machine.state->has_exposed |= presence == Presence::Exposed;
  // Writing out a pointer may expose this very object.
  if (std::exchange(object.presence, presence) == Presence::Absent)
    write_to_slots(machine, id, 0, Contents(object.contents));
}

Address slot_holding(Machine& machine, ObjectId id, Presence presence, std::optional<ByteRange> range) {
  raise_presence(machine, id, presence);
  const Object& object = object_in(machine, *machine.state, id);
  const ByteRange wanted = range.value_or(ByteRange{0, object.contents.size()});
  for (const SlotPart& part : slot_parts(machine, object))
    if (part.range.begin <= wanted.begin && wanted.end <= part.range.end)
      return {slot_for(machine, id, object, part), -static_cast<std::int64_t>(part.range.begin)};
  decide_shape(machine, object, SlotShape::Whole);
}

void suggest_element(Machine& machine, ObjectId id, llvm::Type* type) {
  const Object& object = object_in(machine, *machine.state, id);
  // Any block of its site may already have a slot of bytes.
  if (object.type == nullptr && machine.decisions.heap_elements.try_emplace(object.site, type).second) throw Retry{0};
}

}  // namespace stagecraft::by_value
