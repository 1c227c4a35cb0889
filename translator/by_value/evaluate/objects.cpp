// The objects of a state, and their copies in the second stage.
#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// The type of the numbers that an object consists of, or null.
llvm::Type* uniform_scalar(llvm::Type* type) {
  if (type == nullptr || !type->isAggregateType()) return type;
  if (type->getNumContainedTypes() == 0) return nullptr;
  llvm::Type* first = uniform_scalar(type->getContainedType(0));
  return llvm::all_of(type->subtypes(), [&](llvm::Type* part) { return uniform_scalar(part) == first; }) ? first : nullptr;
}

/// Other code accesses an object in its true type. IR does not tell `long` from `long long`, or a struct from a union.
bool is_true_type(llvm::Type* type) {
  while (type != nullptr && type->isArrayTy()) type = type->getArrayElementType();
  return type != nullptr && type->isFloatingPointTy();
}

TypeId element_of_slot(Machine& machine, const Object& object) {
  llvm::Type* scalar = uniform_scalar(object.type);
  const bool is_number = scalar != nullptr && (scalar->isFloatTy() || scalar->isDoubleTy() || scalar->isIntegerTy(16) ||
                                               scalar->isIntegerTy(32) || scalar->isIntegerTy(64));
  return is_number && !machine.decisions.untyped_slots.contains(object.site) ? machine.writer.type_for(scalar)
                                                                             : ir::builtin::UnsignedChar;
}

ValueId slot_for(Machine& machine, ObjectId id, const Object& object) {
  const TypeId element = element_of_slot(machine, object);
  const std::uint64_t size = std::max<std::uint64_t>(object.contents.size(), 1);
  const auto [slot, is_new] = machine.slots.try_emplace({object.site, id, size, element == ir::builtin::UnsignedChar});
  if (!is_new) return slot->second;
  Writer& writer = machine.writer;
  const std::uint64_t each = ir::size_of(writer.types, element);
  const bool is_scalar = size == each && object.type != nullptr && !object.type->isAggregateType();
  const ir::TextId name = machine.scope.can_name_local(object.name) ? writer.text(object.name) : 0;
  slot->second = writer.builder.add_slot(is_scalar ? element : writer.types.array_of(element, size / each), name);
  // The ABI gives a large array its 16 bytes in any case.
  if (object.alignment > each && (object.alignment != 16 || size < 16 || each == 1))
    writer.builder.function().slots.back().alignment = object.alignment;
  return slot->second;
}

void require_slot_may_serve(Machine& machine, ObjectId id, const Object& object, Presence presence) {
  const bool must_be_real = presence == Presence::Exposed || object.contents.size() > limits::slot_bytes;
  if (id.area == Area::Heap && must_be_real) {
    machine.decisions.merged.insert({object.site, existence});
    throw Retry{object.birth};
  }
  if (id.area == Area::Global && (must_be_real || kind_of_global(machine, id) == GlobalKind::Private))
    throw Obstacle{"the second stage needs the variable '" + object.name + "', which the entry cannot name"};
  if (presence == Presence::Exposed && element_of_slot(machine, object) != ir::builtin::UnsignedChar &&
      !is_true_type(object.type)) {
    machine.decisions.untyped_slots.insert(object.site);
    throw Retry{0};
  }
}

}  // namespace

const Object& object_in(Machine& machine, const State& state, ObjectId id) {
  if (const Object* object = state.find(id)) return *object;
  if (id.area != Area::Global) throw Obstacle{"it uses an object whose life has ended"};
  return *initial_object(machine, id);
}

Object& object_to_write(Machine& machine, ObjectId id) {
  const Object& current = object_in(machine, *machine.state, id);
  std::vector<SharedObject>& objects = machine.state->objects(id.area);
  if (id.index >= objects.size()) objects.resize(id.index + 1);
  if (id.area == Area::Global) machine.globals[id.index].is_written = true;
  if (objects[id.index].use_count() != 1) {
    machine.spend(current.contents.size() / 128 + current.contents.cells().size());
    objects[id.index] = std::make_shared<Object>(current);
  }
  objects[id.index]->summary_version = 0;
  return *objects[id.index];
}

SharedObject make_object(Machine& machine, std::uint64_t size, Key site, std::uint64_t alignment) {
  if (size > limits::object_bytes) throw Obstacle{"it has an object of " + std::to_string(size) + " bytes"};
  machine.spend(size / 8);
  return std::make_shared<Object>(Object{Contents(size), site, alignment});
}

const SharedObject& blank_local(Machine& machine, const llvm::AllocaInst& local) {
  if (const auto known = machine.blank_locals.find(&local); known != machine.blank_locals.end()) return known->second;
  const SharedObject object =
      make_object(machine, *local.getAllocationSize(machine.layout), key_of(&local), local.getAlign().value());
  object->type = local.isArrayAllocation() ? nullptr : local.getAllocatedType();
  object->name = machine.activation->routine.names.lookup(&local);
  return machine.blank_locals[&local] = object;
}

ValueId raise_presence(Machine& machine, ObjectId id, Presence presence) {
  const Object& before = object_in(machine, *machine.state, id);
  if (before.presence >= presence) return slot_for(machine, id, before);
  require_slot_may_serve(machine, id, before, presence);
  Object& object = object_to_write(machine, id);
  const ValueId slot = slot_for(machine, id, object);
  machine.state->has_exposed |= presence == Presence::Exposed;
  // Writing out a pointer may expose this very object.
  if (std::exchange(object.presence, presence) == Presence::Absent)
    write_out(machine, {slot}, Contents(object.contents), true);
  return slot;
}

void forget_exposed(Machine& machine) {
  if (!machine.state->has_exposed) return;
  const std::vector<SharedObject>& stack = machine.state->objects(Area::Stack);
  for (std::uint32_t index = 0; index < stack.size(); ++index) {
    if (stack[index]->presence != Presence::Exposed) continue;
    Contents& contents = object_to_write(machine, {Area::Stack, index}).contents;
    machine.spend(contents.size() / 128);
    contents.fill(0, contents.size(), Contents::Kind::Unknown);
  }
}

}  // namespace stagecraft::by_value
