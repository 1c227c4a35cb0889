// The objects of a state.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// IR does not tell `long` from `long long`, or `int` from an enum, but the accesses to a local do.
TypeId declared_element(Machine& machine, const llvm::Value& address, llvm::Type* element) {
  if (element->isFloatTy() || element->isDoubleTy()) return machine.writer.type_for(element);
  for (const llvm::User* user : address.users()) {
    const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
    TypeId found = step != nullptr ? declared_element(machine, *step, element) : ir::none;
    if (llvm::getLoadStorePointerOperand(user) == &address &&
        llvm::getLoadStoreType(const_cast<llvm::User*>(user)) == element)
      found = builtin_type_of(machine.writer.types, access_of(*llvm::cast<llvm::Instruction>(user)));
    if (found != ir::none) return found;
  }
  return ir::none;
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
  llvm::Type* element = local.getAllocatedType();
  while (element->isArrayTy()) element = element->getArrayElementType();
  if (element->isIntegerTy() || element->isFloatingPointTy())
    object->declared_element = declared_element(machine, local, element);
  object->name = machine.activation->routine.names.lookup(&local);
  return machine.blank_locals[&local] = object;
}

void note_effect(Machine& machine) {
  machine.state->past = Past::Effects;
  note_runtime_store(machine);
}

void note_runtime_load(Machine& machine) { machine.state->past = std::max(machine.state->past, Past::Reads); }

void note_runtime_store(Machine& machine) {
  if (machine.state->past == Past::Reads) machine.state->past = Past::Effects;
  machine.state->known_errno = {};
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
