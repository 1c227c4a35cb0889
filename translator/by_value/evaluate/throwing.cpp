// Turns the calls that Clang makes of `throw T(...)` back into that expression.
#include <llvm/Demangle/Demangle.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

bool is_call_to(const llvm::Value* value, llvm::StringRef symbol) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(value);
  return call != nullptr && call->getCalledFunction() != nullptr && call->getCalledFunction()->getName() == symbol;
}

/// The calls that `throw T(...)` consists of, after the one that allocates the exception.
struct Throw {
  const llvm::CallBase* construction = nullptr;
  const llvm::CallBase* raising = nullptr;
  NamedFunction constructor = {};
};

std::optional<Throw> throw_of(Machine& machine, const llvm::Value& exception) {
  if (!is_call_to(&exception, "__cxa_allocate_exception")) return std::nullopt;
  Throw found;
  for (const llvm::User* user : exception.users()) {
    if (is_call_to(user, "__cxa_free_exception")) continue;
    const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
    if (call == nullptr || call->getCalledFunction() == nullptr || call->getArgOperand(0) != &exception ||
        std::exchange(is_call_to(call, "__cxa_throw") ? found.raising : found.construction, call) != nullptr)
      return std::nullopt;
  }
  if (found.raising == nullptr || found.construction == nullptr) return std::nullopt;
  // An aggregate is made by the constructor of its base.
  const std::string type_info = llvm::demangle(found.raising->getArgOperand(1)->getName());
  const std::string thrown = llvm::StringRef(type_info).split(" for ").second.str() + "::";
  const std::string maker = llvm::demangle(found.construction->getCalledFunction()->getName());
  if (!maker.starts_with(thrown) || llvm::StringRef(maker).drop_front(thrown.size()).split('(').first.contains(':'))
    return std::nullopt;
  const std::optional<NamedFunction> constructor = machine.scope.constructor(*found.construction->getCalledFunction());
  if (!constructor) return std::nullopt;
  found.constructor = *constructor;
  return found;
}

}  // namespace

bool is_throwing(Machine& machine, const llvm::CallBase& call) {
  return throw_of(machine, call) || (!call.arg_empty() && throw_of(machine, *call.getArgOperand(0)));
}

bool perform_throwing(Machine& machine, const llvm::CallBase& call) {
  if (machine.activation->is_static || machine.unwound != nullptr) throw Obstacle{"it may throw an exception"};
  std::optional<Throw> parts = throw_of(machine, *call.getArgOperand(0));
  if (!parts) return true;
  parts->constructor.name.insert(0, "throw ");
  std::vector<ValueId> operands;
  const ir::Form form = write_call(machine, call, parts->constructor, operands, 1);
  machine.writer.call(form, ir::builtin::Void, operands);
  note_effect(machine);
  machine.called_functions.insert(call.getCalledFunction());
  machine.activation->call = parts->raising;
  require_idle_unwinding(machine);
  end_path(machine, ir::Exit::Unreachable);
  return false;
}

}  // namespace stagecraft::by_value
