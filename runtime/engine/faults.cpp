#include "runtime/engine/faults.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <sys/time.h>
#include <ucontext.h>

#include <cstdio>
#include <exception>
#include <typeinfo>

#include "runtime/engine/limits.h"
#include "runtime/engine/memory.h"
#include "runtime/engine/paths.h"
#include "runtime/engine/report.h"
#include "runtime/engine/system_calls.h"

namespace stage::engine {
namespace {

using protocol::Cause;
using protocol::Item;

/// At the timeout, the stack is sampled for a moment: the loop that all samples lie in is the one that spins.
constexpr Size timeout_samples = 24;
constexpr long microseconds_between_samples = 4000;

struct Faults {
  decltype(&abi::__cxa_allocate_exception) allocate_exception = nullptr;
  report::CallStack latest_throw;
  report::CallStack samples[timeout_samples];
  Size sampled = 0;
  bool is_sampling = false;
  bool is_crashing = false;
};
STAGE_UNTRACKED Untracked<Faults> faults;

const char* describe_signal(int signal, std::uintptr_t address) {
  if (signal == SIGFPE) return "an integer division by zero, or one that overflows";
  if (signal == SIGILL || signal == SIGTRAP) return "a trap or an illegal instruction";
  return address < page_size ? "it used a null pointer" : "it used memory that is not its own";
}

void on_crash(int signal, siginfo_t* info, void* context) {
  greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const std::uintptr_t address = address_of(info->si_addr);
  if (signal == SIGSEGV && info->si_code == SEGV_ACCERR &&
      (memory.books.heat_after_fault(info->si_addr) || memory.state.heat_after_fault(info->si_addr)))
    return;

  if (signal == SIGSEGV && address == static_cast<std::uintptr_t>(registers[instruction_pointer])) {
    // A call went nowhere. Undo it, so that the stack can be walked.
    registers[instruction_pointer] = read_bytes<greg_t>(pointer_to(registers[stack_pointer])) - 1;
    registers[stack_pointer] += sizeof(greg_t);
  }
  if (faults.is_crashing) report::fail(Cause::Crash, {});  // The stack is too damaged to walk.
  faults.is_crashing = true;
  report::CallStack stack;
  stack.capture();
  faults.is_crashing = false;

  const std::uint64_t symbol = (address - protocol::missing_symbols) / protocol::missing_symbol_size;
  if (signal == SIGSEGV && symbol < protocol::max_missing_symbols) {
    report::write(Item::Number, symbol);
    report::fail(Cause::MissingSymbol, stack);
  }
  if (signal == SIGSEGV && layout::machine_stack - address < layout::gap_below_machine_stack)
    report::fail(Cause::StackOverflow, stack);
  report::trap_or_fail(Cause::Crash, describe_signal(signal, info->si_code == SI_KERNEL ? page_size : address));
}

[[noreturn]] void report_timeout() {
  for (Size sample = 1; sample < faults.sampled; ++sample) faults.samples[sample].write();
  limits::report_branches();
  report::fail(Cause::Timeout, faults.samples[0]);
}

void on_timeout(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {
  if (faults.is_sampling) return;
  faults.is_sampling = true;
  faults.samples[faults.sampled++].capture();
  if (faults.sampled == timeout_samples) report_timeout();
  faults.is_sampling = false;
}

[[noreturn]] void on_terminate() {
  if (paths::is_rehearsal()) end_path();
  const std::type_info* const type = abi::__cxa_current_exception_type();
  if (type == nullptr) report::trap_or_fail(Cause::Crash, "it called std::terminate");
  report::write_text(Item::TypeName, type->name());
  try {
    throw;
  } catch (const std::exception& exception) {
    report::write_text(Item::Text, exception.what());
  } catch (...) {
    report::write_text(Item::Text, {});
  }
  report::fail(Cause::Exception, faults.latest_throw);
}

}  // namespace

void handle_signal(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void catch_faults(std::uint64_t timeout_milliseconds) {
  constexpr Size stack_size = Size{1} << 20;
  const stack_t stack = {reserve(stack_size), 0, stack_size};
  sigaltstack(&stack, nullptr);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) handle_signal(signal, on_crash);
  handle_signal(SIGALRM, on_timeout);
  std::set_terminate(on_terminate);
  // The unwinder fills its tables on first use. Later, that would keep a path that throws apart from the others.
  abi::__cxa_free_exception(abi::__cxa_allocate_exception(1));

  const timeval timeout = {static_cast<long>(timeout_milliseconds / 1000),
                           static_cast<long>(timeout_milliseconds % 1000 * 1000 + 1)};
  const itimerval timer = {{0, microseconds_between_samples}, timeout};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void fail_if_timed_out() {
  if (faults.sampled == 0) return;
  faults.is_sampling = true;
  report_timeout();
}

/// The join pass calls this.
extern "C" [[noreturn]] void stage_divide_by_zero() {
  report::trap_or_fail(Cause::Crash, "an integer division by zero");
}

// These stand in for the libraries' own. NOLINTBEGIN(bugprone-reserved-identifier)

/// By the time that std::terminate runs, the stack may be unwound. So each throw notes where it is.
extern "C" void* __cxa_allocate_exception(Size size) noexcept {
  if (faults.allocate_exception == nullptr)
    faults.allocate_exception =
        reinterpret_cast<decltype(faults.allocate_exception)>(dlsym(RTLD_NEXT, "__cxa_allocate_exception"));
  if (!paths::is_rehearsal()) faults.latest_throw.capture();
  return faults.allocate_exception(size);
}

extern "C" [[noreturn]] void __assert_fail(const char* condition, const char* /*file*/, unsigned /*line*/,
                                           const char* /*function*/) noexcept {
  char text[300];
  std::snprintf(text, sizeof text, "the assertion '%s' failed", condition);
  report::trap_or_fail(Cause::Crash, text);
}

// NOLINTEND(bugprone-reserved-identifier)

}  // namespace stage::engine
