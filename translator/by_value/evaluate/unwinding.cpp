// The second stage has no cleanups. So a call that may throw can stay only where those of the unfolded functions
// around it would do nothing at run time, as when they only free what exists at build time. They are tried out to see.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

/// Gives the path that leaves the activation.
State run_cleanups(Machine& machine, Activation& activation, const llvm::InvokeInst& call, State state) {
  std::optional<State> unwound;
  // The activation's own call is still under way, so it must stay as it is.
  Activation copy{
      activation.routine, activation.caller, activation.depth, activation.path, activation.start, {}, 0, {}};
  copy.stack_size = activation.stack_size;
  const llvm::SaveAndRestore current(machine.activation, &copy);
  const llvm::SaveAndRestore is_unwinding(machine.unwound, &unwound);
  state.objects(Area::Stack).resize(activation.stack_size);
  Transfer transfer = take_edge(machine, std::move(state), call.getParent(), call.getUnwindDest());
  run_region(machine, nullptr, transfer.block, {transfer.state});
  if (!unwound) throw Obstacle{"a destructor does not return"};
  return std::move(*unwound);
}

}  // namespace

void require_idle_unwinding(Machine& machine) {
  State& original = *machine.state;
  llvm::SaveAndRestore source(machine.writer.source);
  llvm::SaveAndRestore written(machine.writer.written);
  const llvm::SaveAndRestore progress(machine.progress);
  std::optional<State> state;
  try {
    for (Activation* activation = machine.activation; activation != nullptr; activation = activation->caller) {
      const auto* call = llvm::dyn_cast<llvm::InvokeInst>(activation->call);
      if (call == nullptr) continue;
      if (!state) state.emplace(original).block = machine.writer.builder.add_block();
      if (activation != machine.activation) state->registers = activation->registers;
      state = run_cleanups(machine, *activation, *call, std::move(*state));
    }
    if (machine.writer.written.effects != written.get().effects)
      throw Obstacle{"a destructor writes to run-time memory"};
  } catch (const Obstacle& obstacle) {
    throw Obstacle{.cause = "a call that stays may throw, and then " + obstacle.cause,
                   .place = place_of(*source.get()),
                   .depth = obstacle.depth};
  }
  machine.focus(original);
}

}  // namespace stagecraft::by_value
