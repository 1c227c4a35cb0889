// The frame of an unfolded call: its locals, its variadic arguments, and jumps back into it.
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/TargetParser/Triple.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

ObjectId push_object(State& state, SharedObject object) {
  state.objects(Area::Stack).push_back(std::move(object));
  return {Area::Stack, static_cast<std::uint32_t>(state.objects(Area::Stack).size() - 1)};
}

/// An argument that the ABI passes in memory is the callee's own copy.
Value copy_of_argument(Machine& machine, const llvm::Argument& parameter, const Value& original) {
  llvm::Type* type = parameter.getParamByValType();
  const std::uint64_t size = machine.layout.getTypeAllocSize(type);
  const SharedObject object =
      make_object(machine, size, key_of(&parameter), parameter.getParamAlign().valueOrOne().value());
  object->type = type;
  const Value copy = Value::pointer(push_object(*machine.state, object));
  copy_memory(machine, copy, original, Value::number(64, size), true);
  return copy;
}

/// Lays the arguments out as x86-64 does those that do not fit in registers.
ObjectId push_variadic_arguments(Machine& machine, const llvm::CallBase& call, unsigned first,
                                 llvm::ArrayRef<Value> values) {
  constexpr std::uint64_t word = 8;
  std::vector<Contents::Extent> extents;
  std::uint64_t size = 0;
  for (unsigned index = first; index < call.arg_size(); ++index) {
    llvm::Type* type = call.getArgOperand(index)->getType();
    if (call.isByValArgument(index) || !type->isSingleValueType() || type->isVectorTy() ||
        (type->isIntegerTy() && type->getIntegerBitWidth() > 64))
      throw Obstacle{"it passes a struct or a vector through '...'"};
    size = llvm::alignTo(size, type->isX86_FP80Ty() ? 2 * word : word);
    extents.push_back({size, machine.layout.getTypeStoreSize(type), written_as(type)});
    size += extents.back().size;
  }
  const SharedObject object = make_object(machine, llvm::alignTo(size, word), key_of(&call), 2 * word);
  for (const auto& [extent, value] : llvm::zip(extents, values)) object->contents.write(extent, value);
  return push_object(*machine.state, object);
}

void enter(Machine& machine, Activation& activation, State& state) {
  const Routine& routine = activation.routine;
  machine.focus(state);
  machine.spend(4 + routine.registers.size() / 4);
  state.registers.assign(routine.registers.size(), {});
  // The arguments have the first registers.
  std::size_t fixed = 0;
  for (const llvm::Argument& parameter : routine.function->args()) {
    for (std::size_t count = leaves_of(parameter.getType(), machine.layout).size(); count != 0; --count, ++fixed) {
      const Value& argument = activation.arguments[fixed];
      const bool is_copied = parameter.hasByValAttr() && activation.caller != nullptr;
      state.registers[fixed] = is_copied ? copy_of_argument(machine, parameter, argument) : argument;
    }
  }
  for (const llvm::AllocaInst* local : routine.locals)
    state.registers[routine.first_registers.lookup(local)] =
        Value::pointer(push_object(state, blank_local(machine, *local)));
  if (routine.function->isVarArg()) {
    activation.variadic_arguments =
        push_variadic_arguments(machine, *activation.caller->call, routine.function->arg_size(),
                                llvm::ArrayRef(activation.arguments).drop_front(fixed));
  }
  activation.stack_size = state.objects(Area::Stack).size();
}

/// Goes on after a `setjmp` with the paths that have jumped to it. A local that has changed since is indeterminate in
/// C, unless it is in memory, so the registers are those of the call. Returns whether there were any.
bool land(Machine& machine, Activation& activation, const Landing& landing) {
  std::vector<State> states;
  const llvm::BasicBlock* from = landing.call->getParent();
  unsigned block = 0;
  for (LongJump& jump : std::exchange(activation.long_jumps, {})) {
    if (jump.landing != landing.number) {
      activation.long_jumps.push_back(std::move(jump));
      continue;
    }
    jump.state.registers = landing.registers;
    jump.state.objects(Area::Stack).resize(activation.stack_size);
    machine.focus(jump.state);
    set_result(machine, *landing.call, jump.result);
    Transfer transfer = take_edge(machine, std::move(jump.state), from, from->getTerminator()->getSuccessor(0));
    block = transfer.block;
    states.push_back(std::move(transfer.state));
  }
  if (states.empty()) return false;
  run_region(machine, nullptr, block, std::move(states));
  return true;
}

}  // namespace

void run_activation(Machine& machine, Activation& activation, State state) {
  constexpr int most_landings = 16;
  const llvm::SaveAndRestore current(machine.activation, &activation);
  if (activation.routine.obstacle) throw Obstacle(*activation.routine.obstacle);
  enter(machine, activation, state);
  std::vector<State> states;
  states.push_back(std::move(state));
  run_region(machine, nullptr, 0, std::move(states));
  int landings = 0;
  for (std::size_t index = 0; index < activation.landings.size();) {
    index = land(machine, activation, Landing(activation.landings[index])) ? 0 : index + 1;
    if (index == 0 && ++landings > most_landings) throw Obstacle{"longjmp makes a loop"};
  }
}

void perform_setjmp(Machine& machine, const llvm::CallBase& call) {
  Activation& activation = *machine.activation;
  if (activation.routine.loops.getLoopFor(call.getParent()) != nullptr) throw Obstacle{"it calls setjmp in a loop"};
  if (call.arg_size() > 1 && !(value_of(machine, call.getArgOperand(1)).is_number() &&
                               value_of(machine, call.getArgOperand(1)).bits_at(32).isZero()))
    throw Obstacle{"it saves the mask of signals"};
  const Value buffer = value_of(machine, call.getArgOperand(0));
  if (!is_tracked(machine, buffer)) throw Obstacle{"it calls setjmp on a run-time buffer"};
  const Value landing{.kind = Value::Kind::Landing, .offset = static_cast<std::int64_t>(machine.tick())};
  store(machine, buffer, call.getArgOperand(0)->getType(), landing, {});
  activation.landings.push_back({landing.offset, &call, machine.state->registers});
  set_result(machine, call, Value::number(32, 0));
}

void perform_longjmp(Machine& machine, const llvm::CallBase& call) {
  const Value buffer = value_of(machine, call.getArgOperand(0));
  const Value landing =
      is_tracked(machine, buffer) ? load(machine, buffer, call.getArgOperand(0)->getType(), {}) : Value();
  if (!landing.is(Value::Kind::Landing)) throw Obstacle{"it calls longjmp, and the setjmp is not within the entry"};
  Value result = value_of(machine, call.getArgOperand(1));
  if (result.is_number()) {
    result = Value::number(32, std::max<std::uint64_t>(result.bits_at(32).getZExtValue(), 1));
  } else {
    Writer& writer = machine.writer;
    const ValueId given = runtime_as(machine, result, ir::builtin::Int);
    const ValueId is_zero = writer.emit(Opcode::Equal, ir::builtin::Bool, {given, writer.index(0)});
    result = Value::runtime(writer.emit(Opcode::Select, ir::builtin::Int, {is_zero, writer.index(1), given}));
  }
  machine.activation->long_jumps.push_back({std::move(*machine.state), landing.offset, result});
}

void start_variadic_list(Machine& machine, const Value& list) {
  if (llvm::Triple(machine.program.module().getTargetTriple()).getArch() != llvm::Triple::x86_64)
    throw Obstacle{"it takes '...', which can be unfolded only for x86-64"};
  // With all registers counted as used, `va_arg` takes each argument from memory.
  constexpr std::uint64_t integer_registers_end = 48;
  constexpr std::uint64_t floating_registers_end = 176;
  llvm::LLVMContext& context = machine.program.module().getContext();
  store(machine, list, llvm::Type::getInt32Ty(context), Value::number(32, integer_registers_end), {});
  store(machine, moved(list, 4), llvm::Type::getInt32Ty(context), Value::number(32, floating_registers_end), {});
  store(machine, moved(list, 8), llvm::PointerType::getUnqual(context),
        Value::pointer(*machine.activation->variadic_arguments), {});
}

}  // namespace stagecraft::by_value
