#include "runtime/engine/report.h"

#include <unistd.h>
#include <unwind.h>

#include "runtime/engine/paths.h"
#include "runtime/engine/system_calls.h"

namespace stage::engine {
namespace {

using protocol::Cause;
using protocol::Item;

constexpr Size max_conditions = 4;
constexpr Size max_distinct_traps = 1000;

struct Reporter {
  int file = -1;
  HashTable traps;  ///< Numbered by their call stacks.
  HashTable effects;
};
STAGE_UNTRACKED Untracked<Reporter> reporter;

[[noreturn]] void end_process() {
  const OwnSystemCalls own;
  _exit(0);
}

}  // namespace

void report::open(int file) { reporter.file = file; }

void report::write_text(Item item, std::string_view bytes) {
  const Word header[] = {static_cast<Word>(item), static_cast<Word>(bytes.size())};
  write_all(reporter.file, header, sizeof header);
  write_all(reporter.file, bytes.data(), bytes.size());
}

void report::CallStack::capture() {
  const OwnSystemCalls own;
  size = 0;
  const auto add_frame = [](_Unwind_Context* frame, void* self) {
    auto& stack = *static_cast<CallStack*>(self);
    int was_interrupted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    // A return address may belong to the line after the call.
    stack.addresses[stack.size++] = was_interrupted != 0 ? address : address - 1;
    return stack.size < protocol::deepest_stack ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(add_frame, this);
}

void report::CallStack::write() const {
  write_text(Item::Stack, {reinterpret_cast<const char*>(addresses), size * sizeof *addresses});
}

void report::write_path() {
  write(Item::Site, paths::site());
  const paths::Condition* condition = paths::latest_condition();
  for (Size count = 0; condition != nullptr && count < max_conditions; ++count, condition = paths::before(*condition))
    write(Item::Condition, protocol::Count{condition->site, condition->holds ? 1U : 0U});
}

void report::finish() {
  write_text(Item::Finished, {});
  end_process();
}

void report::fail(Cause cause) {
  CallStack stack;
  stack.capture();
  fail(cause, stack);
}

void report::fail(Cause cause, const CallStack& stack) {
  stack.write();
  write_path();
  write(Item::Failure, cause);
  end_process();
}

void report::effect(protocol::Effect effect, std::string_view what) {
  // Such as std::terminate, where it meets a destructor. A real path finds any other effect too.
  if (paths::is_rehearsal()) end_path();
  CallStack stack;
  stack.capture();
  Hash where;
  where.feed(stack.addresses, stack.size * sizeof *stack.addresses);
  if (reporter.effects.insert(where, 0).is_new) {
    stack.write();
    write_text(Item::Text, what);
    write(Item::Effect, effect);
  }
  if (reporter.effects.size() == max_distinct_traps) finish();
  end_path();
}

void report::trap_or_fail(Cause cause, std::string_view text) {
  if (paths::is_rehearsal()) end_path();
  if (paths::latest_condition() == nullptr) {
    write_text(Item::Text, text);
    fail(cause);
  }
  CallStack stack;
  if (reporter.traps.size() < max_distinct_traps) stack.capture();
  Hash where;
  where.feed(stack.addresses, stack.size * sizeof *stack.addresses);
  const auto [number, is_new] = reporter.traps.insert(where, reporter.traps.size());
  if (is_new) {
    stack.write();
    write_text(Item::Text, text);
    write_path();
    write(Item::Trap, cause);
  }
  paths::trap(number);
}

void fail(const char* message) noexcept {
  // A library may allocate before main has opened the report.
  if (reporter.file < 0 && write_all(STDERR_FILENO, message, std::strlen(message))) write_all(STDERR_FILENO, "\n", 1);
  report::write_text(Item::Text, message);
  report::fail(Cause::Message);
}

void fault(const char* message) noexcept { report::trap_or_fail(Cause::Message, message); }

}  // namespace stage::engine
