// Turns crashes, uncaught exceptions and the timeout into reports.
#pragma once

#include <csignal>
#include <cstdint>

namespace stage::engine {

/// As a mask of the kernel's.
inline constexpr std::uint64_t engine_signals = 1U << (SIGSEGV - 1) | 1U << (SIGBUS - 1) | 1U << (SIGFPE - 1) |
                                                1U << (SIGILL - 1) | 1U << (SIGTRAP - 1) | 1U << (SIGALRM - 1) |
                                                1U << (SIGSYS - 1);

/// The handler runs on a stack of its own, and may be left by a long jump.
void handle_signal(int signal, void (*handler)(int, siginfo_t*, void*));

void catch_faults(std::uint64_t timeout_milliseconds);

/// The signal of the timeout cuts waits short, so nothing that was computed after it counts.
void fail_if_timed_out();

}  // namespace stage::engine
