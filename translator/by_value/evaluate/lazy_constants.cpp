// A `static const` local that is set on the first call, as tables and maps of keywords are. Its initializer is followed
// once. If that needs nothing at run time, what it has made counts as constant data from the entry's start on.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// The variable that this is the guard of, if it is such a constant. The ABI derives the one name from the other.
std::optional<ObjectId> guarded_constant(Machine& machine, const llvm::Value* address, const llvm::Function& function) {
  const auto* guard = llvm::dyn_cast<llvm::GlobalVariable>(address);
  if (guard == nullptr || !guard->getName().starts_with("_ZGVZ")) return std::nullopt;
  const llvm::GlobalVariable* variable =
      function.getParent()->getNamedGlobal(("_Z" + guard->getName().drop_front(4)).str());
  const auto is_here = [&](const llvm::User* user) {
    return llvm::isa<llvm::Instruction>(user) && llvm::cast<llvm::Instruction>(user)->getFunction() == &function;
  };
  if (variable == nullptr || variable->isThreadLocal() || llvm::none_of(variable->users(), is_here) ||
      !machine.scope.is_lazy_constant(*variable))
    return std::nullopt;
  return global_object(machine, *variable);
}

/// Makes a constant of an object, and of each block that it leads to.
SharedObject frozen(Machine& machine, ObjectId id, llvm::Constant* owner, std::map<ObjectId, ObjectId>& blocks) {
  const auto object = std::make_shared<Object>(object_in(machine, *machine.state, id));
  for (const auto& [offset, cell] : std::map(object->contents.cells())) {
    Value pointer = cell.value;
    if (!pointer.is_known() || cell.size != cell.whole) throw Obstacle{"a static constant holds run-time data"};
    if (!pointer.is(Value::Kind::Pointer) || pointer.object.area == Area::Global) continue;
    if (pointer.object.area == Area::Stack ||
        object_in(machine, *machine.state, pointer.object).birth < machine.lazy->start)
      throw Obstacle{"a static constant points to an object that does not last"};
    const ObjectId constant{Area::Global, static_cast<std::uint32_t>(machine.globals.size())};
    if (blocks.emplace(pointer.object, constant).second) {
      machine.globals.push_back({.symbol = owner, .kind = GlobalKind::Constant, .is_computed = true});
      machine.globals[constant.index].initial = frozen(machine, pointer.object, owner, blocks);
    }
    pointer.object = blocks.at(pointer.object);
    object->contents.write({offset, cell.size, WrittenAs::Pointer}, pointer);
  }
  return object;
}

[[noreturn]] void finish_constant(Machine& machine) {
  if (machine.writer.written.operations != machine.lazy->operations_before)
    throw Obstacle{"the initializer of a static constant needs run-time data"};
  Global& global = machine.globals[machine.lazy->variable.index];
  std::map<ObjectId, ObjectId> blocks;
  global.initial = frozen(machine, machine.lazy->variable, global.symbol, blocks);
  global.kind = GlobalKind::Constant;
  global.is_computed = true;
  throw Retry{0};
}

}  // namespace

std::optional<Value> read_guard(Machine& machine, const llvm::LoadInst& load) {
  const std::optional<ObjectId> variable = guarded_constant(machine, load.getPointerOperand(), *load.getFunction());
  if (!variable || machine.globals[variable->index].is_given_up) return std::nullopt;
  return Value::number(width_of(load.getType()), machine.globals[variable->index].is_computed ? 1 : 0);
}

bool perform_guarding(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  // Such a constant's destructor only frees its blocks.
  if (symbol == "__cxa_atexit" && machine.lazy && machine.lazy->depth == machine.activation->depth) return true;
  const std::optional<ObjectId> variable = guarded_constant(machine, call.getArgOperand(0), *call.getFunction());
  if (!variable) return false;
  if (symbol == "__cxa_guard_release" && machine.lazy && machine.lazy->variable == *variable) finish_constant(machine);
  if (symbol != "__cxa_guard_acquire") return false;
  // One that an initializer uses is finished first, and then all starts again.
  machine.lazy = {*variable, machine.tick(), machine.writer.written.operations, machine.activation->depth};
  set_result(machine, call, Value::number(32, 1));
  return true;
}

void give_up_lazy_constant(Machine& machine) {
  machine.globals[machine.lazy->variable.index].is_given_up = true;
  throw Retry{0};
}

}  // namespace stagecraft::by_value
