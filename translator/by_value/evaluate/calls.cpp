// Decides what becomes of a call. It is unfolded, unless that has been tried and has failed, or has gained nothing.
#include <llvm/Support/SaveAndRestore.h>

#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

std::vector<State> only(State state, bool goes_on = true) {
  std::vector<State> states;
  if (goes_on) states.push_back(std::move(state));
  return states;
}

void apply_mark(Machine& machine, const llvm::CallBase& call, Mark mark) {
  Value value = value_of(machine, call.getArgOperand(0));
  machine.has_met_mark |= mark >= Mark::OutsideStatic;
  machine.progress.tally.marks += mark >= Mark::OutsideStatic ? 1 : 0;
  if (mark == Mark::Dyn || mark == Mark::OutsideDyn) {
    if (value.is(Value::Kind::Number) && !call.getType()->isPointerTy() && !machine.activation->is_static)
      value = Value::runtime(runtime_as(machine, value, machine.writer.type_for(call.getType())));
    value.loss = 0;
  } else if (!value.is_known()) {
    regret(machine, value.loss);
    throw Obstacle{.cause = "run-time data reaches a variable that is marked as first-stage",
                   .depth = 0,
                   .breaks_mark = mark == Mark::OutsideStatic};
  } else {
    value.is_pinned = !value.is(Value::Kind::Undefined);
  }
  set_result(machine, call, value);
}

/// Unfolding would not end if a function called itself under a run-time condition, with nothing new that is known.
void require_end_of_recursion(Machine& machine, const Activation& callee) {
  constexpr int most_repeats = 3;
  const auto are_alike = [](const Value& a, const Value& b) {
    return a.is_known() || b.is_known() ? are_same(a, b) : true;
  };
  int repeats = 0;
  const Activation* outermost = &callee;
  for (const Activation* each = callee.caller; each != nullptr; each = each->caller) {
    if (&each->routine != &callee.routine) continue;
    outermost = each;
    if (each->branches_before != machine.progress.tally.branches &&
        std::ranges::equal(each->arguments, callee.arguments, are_alike))
      ++repeats;
  }
  if (repeats < most_repeats && callee.depth <= limits::call_depth) return;
  if (&callee.caller->routine != &callee.routine && can_fall_back(machine, outermost->past) &&
      machine.decisions.endless_recursions.insert(outermost->path).second)
    throw Retry{0};
  throw Obstacle{.cause = "known data does not end its recursion", .depth = std::max<std::size_t>(outermost->depth, 1)};
}

/// A function that comes back to itself only by way of another, and under a run-time condition, does so to handle a
/// special case, as a printer of numbers does for an exponent.
bool is_rare_recursion(const Machine& machine, const llvm::Function& callee) {
  if (machine.decisions.endless_recursions.empty() || machine.activation->routine.function == &callee) return false;
  for (const Activation* each = machine.activation->caller; each != nullptr; each = each->caller)
    if (each->routine.function == &callee && machine.decisions.endless_recursions.contains(each->path))
      return each->branches_before != machine.progress.tally.branches;
  return false;
}

bool takes_what_is_passed(const llvm::Function& callee, const llvm::CallBase& call) {
  if (callee.getFunctionType() == call.getFunctionType()) return true;
  // C may call a function that it has declared without a prototype.
  return !callee.isVarArg() && callee.getReturnType() == call.getType() &&
         llvm::equal(callee.getFunctionType()->params(), call.getFunctionType()->params()) &&
         callee.arg_size() == call.arg_size();
}

std::vector<State> unfold(Machine& machine, const llvm::CallBase& call, llvm::Function& callee, Key path, State state) {
  machine.focus(state);
  if (callee.isInterposable()) throw Obstacle{"it is weak, so the linker may take another function for it"};
  if (!takes_what_is_passed(callee, call)) throw Obstacle{"it is called as a function of another type"};
  Activation& caller = *machine.activation;
  llvm::SmallVector<Value, 6> arguments;
  for (const llvm::Value* argument : call.args()) append_leaves(machine, argument, arguments);
  const Routine& routine = machine.program.routine(callee);
  Activation activation{routine,
                        &caller,
                        caller.depth + 1,
                        path,
                        machine.tick(),
                        machine.writer.written,
                        machine.progress.tally.branches,
                        {arguments.begin(), arguments.end()}};
  if (!call.getType()->isVoidTy() && call.getType()->isSingleValueType()) {
    const Tested tested = caller.routine.registers[caller.routine.first_registers.lookup(&call)].tested;
    activation.is_result_tested = tested == Tested::Yes || (tested != Tested::No && caller.is_result_tested);
  }
  activation.stays_at_source_level = caller.stays_at_source_level || machine.request.stays(routine.name);
  activation.is_static = caller.is_static && !machine.lazy;
  activation.past = state.past;
  require_end_of_recursion(machine, activation);
  ++machine.progress.tally.unfolded_calls;
  if (machine.program.is_from_linked_file(callee)) ++machine.progress.tally.linked_calls;

  caller.registers = std::move(state.registers);
  {
    const llvm::SaveAndRestore context(machine.context, key_of(machine.context, &call));
    run_activation(machine, activation, std::move(state));
  }
  machine.writer.source = &call;
  std::ranges::move(activation.long_jumps, std::back_inserter(caller.long_jumps));
  for (State& returned : activation.returned) {
    const bool is_last = &returned == &activation.returned.back();
    const std::vector<Value> result =
        std::exchange(returned.registers, is_last ? std::move(caller.registers) : caller.registers);
    returned.objects(Area::Stack).resize(caller.stack_size);
    machine.focus(returned);
    set_result(machine, call, result);
  }
  return std::move(activation.returned);
}

/// Whether keeping the call would give the second stage an object that it does not have yet.
bool is_given_absent_object(Machine& machine, const llvm::CallBase& call) {
  return llvm::any_of(call.args(), [&](const llvm::Value* argument) {
    if (!argument->getType()->isPointerTy()) return false;
    const Value pointer = value_of(machine, argument);
    return pointer.is(Value::Kind::Pointer) && pointer.object.area != Area::Global;
  });
}

[[noreturn]] void decide_to_stay(Machine& machine, Key path, Time start, Obstacle why) {
  machine.decisions.staying_calls.emplace(path, std::move(why));
  throw Retry{start};
}

std::vector<State> try_to_unfold(Machine& machine, const llvm::CallBase& call, llvm::Function& callee,
                                 llvm::Function& body, Key path, State state) {
  machine.focus(state);
  const Activation& caller = *machine.activation;
  const Time start = machine.tick();
  const std::size_t operations = machine.writer.written.operations;
  const std::size_t decisions = machine.progress.tally.decisions;
  const bool is_bound_call = caller.depth == 0 && &machine.request.start != &machine.request.entry;
  const bool may_stay = !caller.is_static && machine.unwound == nullptr && !is_bound_call;
  const bool may_be_idle = may_stay && !is_given_absent_object(machine, call);
  // Another entry has a second stage of its own.
  if (may_be_idle && machine.program.routine(body).is_entry && !machine.decisions.unfolded_calls.contains(path) &&
      can_stay(machine, callee))
    decide_to_stay(machine, path, start, {});
  const bool prefers_falling_back = machine.has_met_mark && can_fall_back(machine, state.past);
  std::vector<State> returned;
  try {
    returned = unfold(machine, call, body, path, std::move(state));
  } catch (Obstacle& obstacle) {
    if (obstacle.place.file.empty()) obstacle.place = place_of(*machine.writer.source);
    const auto has_variants = [](const ActiveLoop& loop) { return !loop.is_unrolling && loop.trips > 1; };
    if (!may_stay || caller.depth >= obstacle.depth || prefers_falling_back || obstacle.breaks_mark ||
        !can_stay(machine, callee) || machine.decisions.unfolded_calls.contains(path) ||
        (obstacle.is_out_of_bounds && llvm::any_of(machine.loops, has_variants)))
      throw;
    decide_to_stay(machine, path, start, obstacle);
  }
  if (may_be_idle && machine.progress.tally.decisions == decisions &&
      machine.writer.written.operations > operations + limits::idle_call &&
      !machine.decisions.unfolded_calls.contains(path) && can_stay(machine, callee))
    decide_to_stay(machine, path, start, {});
  return returned;
}

bool keep_as_decided(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee, Key path,
                     const Obstacle& why) {
  const Time start = machine.tick();
  try {
    return keep_call(machine, call, &callee, why.cause.empty() ? nullptr : &why);
  } catch (const Obstacle& second) {
    if (!why.cause.empty()) {
      throw Obstacle{
          .cause = why.cause + ", and '" + machine.program.name_of(callee) + "' cannot stay a call: " + second.cause,
          .remedy = why.remedy,
          .place = why.place};
    }
    machine.decisions.unfolded_calls.insert(path);
    throw Retry{start};
  }
}

std::vector<State> call_function(Machine& machine, const llvm::CallBase& call, llvm::Function& callee, State state) {
  machine.focus(state);
  const Key path = key_of(machine.activation->path, &call, &callee);
  const auto decided = machine.decisions.staying_calls.find(path);
  if (decided != machine.decisions.staying_calls.end() && !machine.decisions.unfolded_calls.contains(path)) {
    const bool returns = keep_as_decided(machine, call, callee, path, decided->second);
    return only(std::move(state), returns);
  }
  if (is_rare_recursion(machine, callee) && can_fall_back(machine, state.past)) {
    fall_back(machine, state.block, machine.writer.builder.function().blocks[state.block].operations.size(),
              {{"run-time data leads to a recursive call"}});
    return {};
  }
  if (!callee.isDeclaration()) return try_to_unfold(machine, call, callee, callee, path, std::move(state));
  if (llvm::is_contained({"longjmp", "_longjmp", "siglongjmp", "__longjmp_chk"}, callee.getName())) {
    perform_longjmp(machine, call);
    return {};
  }
  if (perform_library_call(machine, call, callee)) return only(std::move(state));
  if (llvm::Function* model = model_for(machine, call, callee))
    return try_to_unfold(machine, call, callee, *model, path, std::move(state));
  const bool returns = keep_call(machine, call, &callee, nullptr);
  return only(std::move(state), returns);
}

}  // namespace

std::vector<State> perform_call(Machine& machine, const llvm::CallBase& call, State state) {
  machine.focus(state);
  Activation& caller = *machine.activation;
  caller.call = &call;
  if (call.isInlineAsm()) throw Obstacle{"it holds inline assembly"};
  const Value target = value_of(machine, call.getCalledOperand());
  llvm::Function* callee = function_at(machine, target);
  if (callee == nullptr) {
    if (target.is_known()) throw Obstacle{.cause = "it calls what is no function", .is_out_of_bounds = true};
    regret(machine, target.loss);
    const bool returns = keep_call(machine, call, nullptr, nullptr);
    return only(std::move(state), returns);
  }
  if (const Mark mark = marker_of(*callee); mark != Mark::None) {
    apply_mark(machine, call, mark);
    return only(std::move(state));
  }
  if (is_throwing(machine, call)) {
    const bool goes_on = perform_throwing(machine, call);
    return only(std::move(state), goes_on);
  }
  if (call.isIndirectCall()) note_decision(machine);
  if (caller.is_static || !caller.routine.static_calls.contains(&call))
    return call_function(machine, call, *callee, std::move(state));

  const llvm::SaveAndRestore is_static(caller.is_static, true);
  const Written before = machine.writer.written;
  try {
    std::vector<State> returned = call_function(machine, call, *callee, std::move(state));
    if (machine.writer.written.operations != before.operations)
      throw Obstacle{"the initializer of a static_ needs run-time data"};
    return returned;
  } catch (Obstacle& obstacle) {
    obstacle.depth = 0;
    throw;
  }
}

}  // namespace stagecraft::by_value
