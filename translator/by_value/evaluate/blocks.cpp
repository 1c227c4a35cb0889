// Runs one block on one path.
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

ir::Terminator& exit_of_block(Machine& machine, ir::BlockId block) {
  ir::Terminator& exit = machine.writer.builder.function().blocks[block].terminator;
  exit = {.place = machine.writer.place()};
  return exit;
}

/// Gives each distinct target a path of its own, and returns the block of each.
std::vector<ir::Edge> fork_to(Machine& machine, const State& state, const llvm::BasicBlock* from,
                              llvm::ArrayRef<const llvm::BasicBlock*> targets, std::vector<Transfer>& next) {
  llvm::SmallDenseMap<const llvm::BasicBlock*, ir::BlockId> blocks;
  std::vector<ir::Edge> edges;
  for (const llvm::BasicBlock* target : targets) {
    const auto [known, is_new] = blocks.try_emplace(target);
    if (is_new) {
      machine.spend(
          20 + (state.registers.size() + state.objects(Area::Stack).size() + state.objects(Area::Heap).size()) / 4);
      next.push_back(take_edge(machine, state, from, target));
      known->second = next.back().state.block = machine.writer.builder.add_block();
    }
    edges.push_back({known->second});
  }
  return edges;
}

void run_branch(Machine& machine, const llvm::BranchInst& branch, State state, std::vector<Transfer>& next) {
  machine.focus(state);
  const Value condition = branch.isConditional() ? value_of(machine, branch.getCondition()) : Value::number(1, 1);
  if (condition.is_number()) {
    if (branch.isConditional()) note_decision(machine);
    const llvm::BasicBlock* target = branch.getSuccessor(condition.bits_at(1).isOne() ? 0 : 1);
    return next.push_back(take_edge(machine, std::move(state), branch.getParent(), target));
  }
  note_runtime_branch(machine, condition);
  const ValueId truth = runtime_as(machine, condition, ir::builtin::Bool);
  const std::vector<ir::Edge> edges =
      fork_to(machine, state, branch.getParent(), {branch.getSuccessor(0), branch.getSuccessor(1)}, next);
  if (edges[0].target != edges[1].target) {
    machine.focus(state);
    note_outcome(machine, branch, true, next.end()[-2].state);
    note_outcome(machine, branch, false, next.back().state);
  }
  ir::Terminator& exit = exit_of_block(machine, state.block);
  exit.kind = ir::Exit::Branch;
  exit.value = truth;
  exit.edges = {edges[0], edges[1]};
}

void run_switch(Machine& machine, const llvm::SwitchInst& choice, State state, std::vector<Transfer>& next) {
  machine.focus(state);
  const Value value = value_of(machine, choice.getCondition());
  const unsigned width = width_of(choice.getCondition()->getType());
  if (value.is_number() || choice.getNumCases() == 0) {
    if (!choice.getCondition()->getName().starts_with("cleanup")) note_decision(machine);
    const llvm::APInt bits = value.bits_at(width);
    const auto found =
        llvm::find_if(choice.cases(), [&](const auto& each) { return each.getCaseValue()->getValue() == bits; });
    const llvm::BasicBlock* target = found != choice.case_end() ? found->getCaseSuccessor() : choice.getDefaultDest();
    return next.push_back(take_edge(machine, std::move(state), choice.getParent(), target));
  }
  note_runtime_branch(machine, value);
  Writer& writer = machine.writer;
  const bool is_signed = value.is(Value::Kind::Runtime) && writer.types[writer.type_of(value.id)].is_signed;
  const TypeId type = writer.integer_type(std::max(width, 32U), is_signed || width < 32);
  const ValueId chosen = extended_integer(machine, value, width, is_signed, type);
  std::vector<ValueId> labels;
  std::vector<const llvm::BasicBlock*> targets;
  for (const auto& each : choice.cases()) {
    labels.push_back(extended_integer(machine, Value::number(each.getCaseValue()->getValue()), width, is_signed, type));
    targets.push_back(each.getCaseSuccessor());
  }
  targets.push_back(choice.getDefaultDest());
  const std::vector<ir::Edge> edges = fork_to(machine, state, choice.getParent(), targets, next);
  ir::Terminator& exit = exit_of_block(machine, state.block);
  exit.kind = ir::Exit::Switch;
  exit.value = chosen;
  exit.cases = std::move(labels);
  exit.edges.assign(edges.begin(), edges.end());
}

const llvm::BasicBlock* computed_target(Machine& machine, const llvm::IndirectBrInst& jump) {
  const Value address = value_of(machine, jump.getAddress());
  if (address.is_known() && address.is(Value::Kind::Pointer) && address.object.area == Area::Global &&
      address.offset == 0) {
    const auto* label = llvm::dyn_cast<llvm::BlockAddress>(machine.globals[address.object.index].symbol);
    note_decision(machine);
    if (label != nullptr && llvm::is_contained(jump.successors(), label->getBasicBlock()))
      return label->getBasicBlock();
  }
  throw Obstacle{"run-time data chooses among the addresses of labels"};
}

void run_exit(Machine& machine, const llvm::Instruction& exit, State state, std::vector<Transfer>& next) {
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&exit))
    return run_branch(machine, *branch, std::move(state), next);
  if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&exit))
    return run_switch(machine, *choice, std::move(state), next);
  machine.focus(state);
  if (const auto* jump = llvm::dyn_cast<llvm::IndirectBrInst>(&exit)) {
    const llvm::BasicBlock* target = computed_target(machine, *jump);
    next.push_back(take_edge(machine, std::move(state), exit.getParent(), target));
  } else if (llvm::isa<llvm::ReturnInst>(exit)) {
    llvm::SmallVector<Value, 2> result;
    if (exit.getNumOperands() != 0) append_leaves(machine, exit.getOperand(0), result);
    state.registers.assign(result.begin(), result.end());
    machine.activation->returned.push_back(std::move(state));
  } else if (llvm::isa<llvm::ResumeInst>(exit) && machine.unwound != nullptr) {
    *machine.unwound = std::move(state);
  } else if (llvm::isa<llvm::UnreachableInst>(exit)) {
    end_path(machine, ir::Exit::Trap);
  } else {
    throw Obstacle{std::string("it needs the instruction '") + exit.getOpcodeName() + "'"};
  }
}

void run_instructions(Machine& machine, const llvm::BasicBlock& block, State state, std::vector<Transfer>& next) {
  machine.focus(state);
  for (const llvm::Instruction& instruction : llvm::make_range(block.getFirstNonPHIIt(), block.end())) {
    machine.writer.source = &instruction;
    machine.spend(1);
    if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
      if (!perform_intrinsic(machine, *intrinsic)) return;
    } else if (llvm::isa<llvm::CallInst, llvm::InvokeInst>(instruction)) {
      const llvm::BasicBlock* after = block.getTerminator()->getSuccessor(0);
      for (State& returned : perform_call(machine, llvm::cast<llvm::CallBase>(instruction), std::move(state)))
        next.push_back(take_edge(machine, std::move(returned), &block, after));
      return;
    } else if (instruction.isTerminator()) {
      return run_exit(machine, instruction, std::move(state), next);
    } else {
      execute(machine, instruction);
    }
  }
}

}  // namespace

void end_path(Machine& machine, ir::Exit exit) { exit_of_block(machine, machine.state->block).kind = exit; }

Transfer take_edge(Machine& machine, State state, const llvm::BasicBlock* from, const llvm::BasicBlock* to) {
  const Routine& routine = machine.activation->routine;
  if (llvm::isa<llvm::PHINode>(to->front())) {
    machine.focus(state);
    llvm::SmallVector<Value, 4> values;
    for (const llvm::PHINode& phi : to->phis()) append_leaves(machine, phi.getIncomingValueForBlock(from), values);
    machine.spend(values.size());
    // The registers of a block's phis lie side by side.
    std::ranges::move(values, state.registers.data() + routine.first_registers.lookup(&to->front()));
  }
  return {routine.block_numbers.lookup(to), std::move(state)};
}

void run_block(Machine& machine, unsigned number, State state, std::vector<Transfer>& next) {
  const RoutineBlock& block = machine.activation->routine.blocks[number];
  const ir::BlockId start = state.block;
  const std::size_t length = machine.writer.builder.function().blocks[start].operations.size();
  if (block.is_dead_end && can_fall_back(machine, state.past))
    return fall_back(machine, start, length,
                     {{.cause = "that leads to an error", .place = place_of(block.code->front())}});
  // Nothing shows that any other path is rare, so that is left to a user who has given a mark.
  const bool may_fall_back = machine.has_met_mark && can_fall_back(machine, state.past);
  const std::size_t others = next.size();
  try {
    run_instructions(machine, *block.code, std::move(state), next);
  } catch (const Obstacle& obstacle) {
    if (machine.lazy && obstacle.depth != 0) give_up_lazy_constant(machine);
    if (machine.activation->depth >= obstacle.depth) throw;
    if (!obstacle.is_crash && !may_fall_back) throw;
    next.resize(others);
    if (may_fall_back) return fall_back(machine, start, length, {obstacle, obstacle.is_crash});
    exit_of_block(machine, start).kind = ir::Exit::Trap;
  }
}

}  // namespace stagecraft::by_value
