// Runs the blocks of a function or a loop in their order, so that all paths to a block have come before it is run.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {

RegionEnd run_region(Machine& machine, const llvm::Loop* loop, unsigned start, std::vector<State> states) {
  const Routine& routine = machine.activation->routine;
  RegionEnd end;
  std::map<unsigned, std::vector<State>> waiting;
  std::vector<Transfer> next;
  const auto repeats = [&](unsigned block) {
    const RoutineBlock& target = routine.blocks[block];
    if (loop == nullptr || target.loop != loop) return false;
    return target.code == loop->getHeader() ||
           (!machine.loops.back().is_unrolling && machine.decisions.shared_blocks.contains(&target));
  };
  if (loop != nullptr)
    run_block(machine, start, std::move(states.front()), next);
  else
    waiting[start] = std::move(states);

  for (;;) {
    while (waiting.empty() && next.size() == 1 && routine.blocks[next[0].block].loop == loop &&
           !repeats(next[0].block)) {
      Transfer only = std::move(next[0]);
      next.clear();
      run_block(machine, only.block, std::move(only.state), next);
    }
    for (Transfer& transfer : next) {
      if (repeats(transfer.block))
        end.repeating.push_back(std::move(transfer));
      else if (loop != nullptr && !loop->contains(routine.blocks[transfer.block].code))
        end.leaving.push_back(std::move(transfer));
      else
        waiting[transfer.block].push_back(std::move(transfer.state));
    }
    next.clear();
    if (waiting.empty()) return end;
    auto first = waiting.extract(waiting.begin());
    const RoutineBlock& block = routine.blocks[first.key()];
    if (block.loop == loop) {
      for (State& state : meet(machine, first.key(), std::move(first.mapped())))
        run_block(machine, first.key(), std::move(state), next);
    } else if (block.loop != nullptr && block.loop->getHeader() == block.code) {
      run_loop(machine, *block.loop, std::move(first.mapped()), next);
    } else {
      throw Obstacle{"an exception or a longjmp leads into the middle of a loop"};
    }
  }
}

}  // namespace stagecraft::by_value
