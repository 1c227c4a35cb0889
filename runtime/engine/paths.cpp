#include "runtime/engine/paths.h"

#include <ucontext.h>

#include <cfenv>
#include <csetjmp>
#include <utility>

#include "runtime/engine/attempts.h"
#include "runtime/engine/frames.h"
#include "runtime/engine/heap.h"
#include "runtime/engine/keys.h"
#include "runtime/engine/limits.h"
#include "runtime/engine/loops.h"
#include "runtime/engine/memory.h"
#include "runtime/engine/rehearsals.h"
#include "runtime/engine/system_calls.h"
#include "runtime/engine/trace.h"

namespace stage::engine {

struct CurrentSite {
  Word number = 0;
};
extern "C" {
/// The join pass stores to this before each of the user's calls that may trace.
STAGE_UNTRACKED Untracked<CurrentSite> stage_site;
}

namespace {

using protocol::Tag;

/// After so many joins with nothing traced between them, the code is taken for a first-stage loop, and pays no more.
constexpr Size max_idle_joins = 256;

struct Snapshot {
  Tracker::Snapshot state;
  Tracker::Snapshot books;
  int rounding;
};

struct PendingBranch {
  Snapshot snapshot;
  std::jmp_buf* registers;  ///< On the machine stack, and so in the snapshot.
  Word site;
  Word condition;
  bool is_rehearsal;
};

struct Request {
  Body body;
  Size statics;  ///< Indexes Explorer::statics.
  Size size;
};

struct alignas(64) StaticsChunk {
  char bytes[64];
};

/// Why the first stage hands control to the explorer, which has a stack of its own.
enum Event : std::uint8_t { Started, Branched, PathEnded };

/// How `branch` comes to return.
enum Outcome : std::uint8_t { Suspended, Holds, Fails };

struct Explorer {
  std::jmp_buf registers = {};
  std::jmp_buf* branching = nullptr;
  void (*prepare)() = nullptr;

  Array<Request> requests;
  Array<StaticsChunk> statics;
  HashTable request_numbers;
  Size function = 0;
  bool must_restart = false;

  Array<PendingBranch> pending;
  Array<paths::Condition> conditions;
  Word condition = 0;   ///< One more than the index of the path's latest, or 0.
  HashTable positions;  ///< In the trace, by key.
  std::uint64_t serial_at_branch = 0;
  Word idle_since = 0;  ///< The position after the path's latest operation.
  Size idle_joins = 0;
  bool is_rehearsal = false;
};
STAGE_UNTRACKED Untracked<Explorer> explorer;

Snapshot take_snapshot() { return {memory.state.snapshot(), memory.books.snapshot(), std::fegetround()}; }

void restore(const Snapshot& snapshot) {
  memory.state.roll_back(snapshot.state);
  memory.books.roll_back(snapshot.books);
  std::fesetround(snapshot.rounding);
}

void note_progress() {
  explorer.idle_since = trace::position();
  explorer.idle_joins = 0;
}

void check_memory() {
  limits::check_memory(memory.state.log_bytes() + memory.books.log_bytes() + explorer.pending.bytes() +
                       explorer.conditions.bytes() + explorer.positions.bytes());
}

Word path_length(Word condition) { return condition == 0 ? 0 : explorer.conditions[condition - 1].number; }

[[noreturn]] void leave_path() { _longjmp(explorer.registers, PathEnded); }

[[noreturn]] void follow(const PendingBranch& branch, Outcome outcome) {
  stage_site.number = branch.site;
  if (!branch.is_rehearsal) {
    explorer.conditions.push({paths::site(), branch.condition, path_length(branch.condition) + 1, outcome == Holds});
    explorer.condition = explorer.conditions.size();
    note_progress();
  }
  guard_system_calls();
  _longjmp(*branch.registers, outcome);
}

[[noreturn]] void take_branch() {
  explorer.pending.push(
      {take_snapshot(), explorer.branching, stage_site.number, explorer.condition, explorer.is_rehearsal});
  if (!explorer.is_rehearsal) {
    explorer.serial_at_branch = frames::latest_serial();
    trace::write(Tag::Branch);
  }
  follow(explorer.pending.back(), Holds);
}

[[noreturn]] void take_other_branch() {
  const PendingBranch branch = explorer.pending.pop();
  restore(branch.snapshot);
  if (!std::exchange(explorer.is_rehearsal, false)) {
    trace::write(Tag::Resume);
    limits::count_path();
  }
  follow(branch, Fails);
}

/// Runs `start` on the first stage's stack, until all its paths have ended.
void explore(void (*start)()) {
  switch (_setjmp(explorer.registers)) {
    case Started:
      break;
    case Branched:
      take_branch();
    default:
      if (!explorer.pending.empty()) take_other_branch();
      return;
  }
  const OwnSystemCalls own;
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {pointer_to(layout::machine_stack), 0, layout::machine_stack_size};
  context.uc_link = nullptr;
  makecontext(&context, start, 0);
  setcontext(&context);
}

/// Returns twice.
bool fork_path() {
  std::jmp_buf registers;
  explorer.branching = &registers;
  switch (_setjmp(registers)) {
    case Suspended:
      _longjmp(explorer.registers, Branched);
    case Holds:
      return true;
    default:
      return false;
  }
}

void start_preparing() {
  guard_system_calls();
  explorer.prepare();
  leave_path();
}

// This frame holds nothing that the body can write, so it counts as one of the join pass's.
[[gnu::section("stage_framed")]] void start_function() {
  guard_system_calls();
  const Request request = explorer.requests[explorer.function];
  void* const statics = __builtin_alloca_with_align(request.size + 1, 8 * alignof(StaticsChunk));
  std::memcpy(statics, &explorer.statics[request.statics], request.size);
  request.body(statics);
  end_path();
}

void trace_function() {
  trace::write(Tag::Function);
  note_progress();
  limits::begin_function();
  explore(start_function);
  limits::end_function();
  explorer.positions.clear();
  explorer.conditions.truncate(0);
  explorer.condition = 0;
  stage_site.number = 0;
}

}  // namespace

void paths::trace_all(void (*prepare)()) {
  char* const stack = reserve(layout::machine_stack_size, layout::machine_stack);
  count_pointers();
  frames::create();
  loops::create();
  attempts::create();
  rehearsals::create();
  explorer.prepare = prepare;
  explore(start_preparing);

  memory.books.track(stack, layout::machine_stack_size);
  heap::track();
  track_globals();
  const Snapshot beginning = take_snapshot();
  while (explorer.function < explorer.requests.size()) {
    restore(beginning);
    trace_function();
    if (!std::exchange(explorer.must_restart, false)) ++explorer.function;
  }
}

Word paths::site() { return stage_site.number & ~protocol::library_site; }

const paths::Condition* paths::latest_condition() {
  return explorer.condition == 0 ? nullptr : &explorer.conditions[explorer.condition - 1];
}

const paths::Condition* paths::before(const Condition& condition) {
  return condition.previous == 0 ? nullptr : &explorer.conditions[condition.previous - 1];
}

bool paths::is_branch_pending() { return !explorer.pending.empty(); }

bool paths::is_rehearsal() { return explorer.is_rehearsal; }

void paths::trap(Word number) {
  trace::write(Tag::Trap, number);
  leave_path();
}

void paths::abandon_function() {
  explorer.pending.truncate(0);
  end_path();
}

void paths::restart_function() {
  trace::write(Tag::Discard);
  explorer.must_restart = true;
  explorer.pending.truncate(0);
  leave_path();
}

void emit(const Word* words, Size count) noexcept {
  if (explorer.is_rehearsal) return;
  trace::write_operation(paths::site(), words, count);
  note_progress();
  loops::count_operation();
  limits::count_operation();
}

bool branch() noexcept {
  // An object whose destructor branches is of the second stage wherever a call can really throw.
  if (explorer.is_rehearsal) leave_path();
  require_restorable_process();
  attempts::count_branch();
  limits::count_branch(paths::site(), stage_site.number != paths::site(), path_length(explorer.condition));
  check_memory();
  return fork_path();
}

bool rehearse() noexcept {
  if (explorer.is_rehearsal || !rehearsals::is_inside_try()) return false;
  require_restorable_process();
  explorer.is_rehearsal = true;
  return fork_path();
}

void end_path() noexcept {
  if (!explorer.is_rehearsal) trace::write(Tag::End);
  leave_path();
}

Word request_function(Body body, const void* statics, Size count) noexcept {
  Hash key;
  key.feed(reinterpret_cast<std::uintptr_t>(body));
  key.feed(statics, count);
  const auto [number, is_new] = explorer.request_numbers.insert(key, explorer.requests.size());
  if (is_new) {
    explorer.requests.push({body, explorer.statics.size(), count});
    StaticsChunk* const copy = explorer.statics.extend(count / sizeof(StaticsChunk) + 1);
    if (count != 0) std::memcpy(copy, statics, count);
    if (paths::site() != 0) limits::count_function();
  }
  return number;
}

/// The join pass calls this with the frame's live values. A path whose state was here before becomes a jump.
extern "C" void stage_join(const protocol::JoinSite* site, const char* frame, const MachineWord* values) {
  const frames::Activation& activation = frames::resume(frame);
  if (explorer.is_rehearsal) return rehearsals::note_key(key_at(*site, activation, values));
  const bool has_branched = explorer.serial_at_branch >= activation.serial;
  if ((!has_branched && site->is_in_cycle == 0) || ++explorer.idle_joins > max_idle_joins) return;

  guard_after_spawn();
  const auto [position, is_new] = explorer.positions.insert(key_at(*site, activation, values), trace::position());
  if (is_new) {
    limits::count_state(*site, values);
    check_memory();
  } else if (position < explorer.idle_since) {  // A cycle that traces nothing is the first stage's own.
    trace::write(Tag::Jump, position);
    leave_path();
  }
}

}  // namespace stage::engine
