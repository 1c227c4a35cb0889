// What differs between the engine for x86-64 and the one for i386, which runs the first stages of 32-bit targets.
#pragma once

#include <sys/syscall.h>
#include <ucontext.h>

#include <array>
#include <cstdint>

#include "stagecraft/first_stage/engine.h"

namespace stage::engine {

/// As wide as a pointer. Memory is hashed, and searched for pointers, in these.
using MachineWord = std::uintptr_t;

#if defined(__x86_64__)

inline constexpr int instruction_pointer = REG_RIP;
inline constexpr int stack_pointer = REG_RSP;
inline constexpr int system_call_result = REG_RAX;
inline constexpr std::array system_call_arguments = {REG_RDI, REG_RSI, REG_RDX, REG_R10, REG_R8, REG_R9};

/// The system call of x86-64 that does the same.
constexpr long usual_system_call(long number) { return number; }

/// The first stage's memory lies at fixed addresses, since they name its second-stage variables.
namespace layout {
inline constexpr MachineWord machine_stack = 0x1000'0000'0000;
inline constexpr Size machine_stack_size = Size{64} << 20;
inline constexpr Size gap_below_machine_stack = Size{1} << 36;
inline constexpr MachineWord data_stack = 0x1100'0000'0000;
inline constexpr Size data_stack_size = Size{256} << 20;
inline constexpr MachineWord heap = 0x2000'0000'0000;
inline constexpr Size arena_size = Size{1} << 31;
inline constexpr Size arenas = 53;
inline constexpr const char* heap_limit = "the first stage needs more than its limit of 1 GiB of heap memory";
}  // namespace layout

#elif defined(__i386__)

inline constexpr int instruction_pointer = REG_EIP;
inline constexpr int stack_pointer = REG_ESP;
inline constexpr int system_call_result = REG_EAX;
inline constexpr std::array system_call_arguments = {REG_EBX, REG_ECX, REG_EDX, REG_ESI, REG_EDI, REG_EBP};

constexpr long usual_system_call(long number) {
  constexpr long wide_and_usual[][2] = {{SYS__llseek, SYS_lseek},
                                        {SYS_clock_getres_time64, SYS_clock_getres},
                                        {SYS_clock_gettime64, SYS_clock_gettime},
                                        {SYS_clock_nanosleep_time64, SYS_clock_nanosleep},
                                        {SYS_fcntl64, SYS_fcntl},
                                        {SYS_fstat64, SYS_fstat},
                                        {SYS_fstatat64, SYS_statx},
                                        {SYS_futex_time64, SYS_futex},
                                        {SYS_getuid32, SYS_getuid},
                                        {SYS_lstat64, SYS_lstat},
                                        {SYS_mmap2, SYS_mmap},
                                        {SYS_stat64, SYS_stat}};
  for (const auto& [wide, usual] : wide_and_usual)
    if (number == wide) return usual;
  return number;
}

// All of it lies below protocol::missing_symbols, and leaves the upper half to the libraries and the engine's books.
namespace layout {
inline constexpr MachineWord heap = 0x1000'0000;
inline constexpr Size arena_size = Size{32} << 20;
inline constexpr Size arenas = 42;
inline constexpr Size gap_below_machine_stack = Size{64} << 20;
inline constexpr MachineWord machine_stack = heap + (arenas * arena_size) + gap_below_machine_stack;
inline constexpr Size machine_stack_size = Size{64} << 20;
inline constexpr MachineWord data_stack = machine_stack + machine_stack_size;
inline constexpr Size data_stack_size = Size{64} << 20;
inline constexpr const char* heap_limit =
    "the first stage of a 32-bit target needs more than its limit of 32 MiB for heap blocks of one size";
}  // namespace layout

#else
#error "The engine needs Linux on x86-64."
#endif

}  // namespace stage::engine
