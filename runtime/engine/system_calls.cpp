#include "runtime/engine/system_calls.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <span>

#include "runtime/engine/effects.h"
#include "runtime/engine/faults.h"
#include "runtime/engine/heap.h"
#include "runtime/engine/memory.h"
#include "runtime/engine/observed.h"
#include "runtime/engine/paths.h"
#include "runtime/engine/report.h"

namespace stage::engine {
namespace {

struct Mapping {
  std::uintptr_t address;
  std::int64_t size;
};

struct Guard {
  volatile char selector = SYSCALL_DISPATCH_FILTER_ALLOW;
  bool has_spawned = false;
  Array<Mapping> writable_mappings;
  Size branches = 0;
  Array<Size> opened_after;  ///< For each descriptor, the count of branches when it was opened.
};
STAGE_UNTRACKED Untracked<Guard> guard;

/// A file that is open for reading. This is tracked, so each path has an offset of its own, and the key holds it.
struct OpenFile {
  std::uint64_t inode;  ///< 0 if there is no such file.
  off_t offset;
};
constexpr Size max_descriptors = 1024;
OpenFile open_files[max_descriptors];

struct Call {
  long number;
  std::array<long, 6> arguments;

  char* pointer(Size index) const { return pointer_to(arguments[index]); }
};

void make_writable(const void* begin, Size size) {
  if (heap::contains(address_of(begin))) size = std::min(size, heap::mapped_from(address_of(begin)));
  if (size != 0 && !memory.state.heat(begin, size)) memory.books.heat(begin, size);
}

/// The kernel fails on a protected page where the program would fault.
void make_buffers_writable(const Call& call) {
  for (const long argument : call.arguments) make_writable(pointer_to(argument), page_size);
  if (call.number == SYS_read || call.number == SYS_pread64 || call.number == SYS_getdents64)
    make_writable(call.pointer(1), call.arguments[2]);
  if (call.number == SYS_getrandom) make_writable(call.pointer(0), call.arguments[1]);
  if (call.number == SYS_readv || call.number == SYS_preadv)
    for (const iovec& buffer : std::span(reinterpret_cast<const iovec*>(call.pointer(1)), call.arguments[2]))
      make_writable(buffer.iov_base, buffer.iov_len);
}

bool is_error(long result) {
  constexpr long largest_errno = 4095;
  return result < 0 && result >= -largest_errno;
}

/// Returns what the kernel does: an error is negative.
long perform(const Call& call) {
  make_buffers_writable(call);
  const auto& [a, b, c, d, e, f] = call.arguments;
  const long result = syscall(call.number, a, b, c, d, e, f);
  if (result == -1 && errno == EINTR) fail_if_timed_out();
  if (result == -1 && (errno == EFAULT || errno == EMFILE))
    fail("the first stage made a system call that cannot be carried out at build time");
  return result == -1 ? -errno : result;
}

void require_single_path() {
  if (paths::is_branch_pending())
    fail(
        "the first stage makes a system call with a lasting effect after a second-stage condition, where it cannot be "
        "undone for the other path; move this ahead of the first second-stage condition");
}

OpenFile* open_file(long descriptor) {
  const auto index = static_cast<unsigned>(descriptor);
  return index < max_descriptors && open_files[index].inode != 0 ? &open_files[index] : nullptr;
}

/// For a call that asks about the path in argument `index`. One that comes before it is the directory.
long look_at_path(const Call& call, Size index) {
  const long result = perform(call);
  report_path(index == 0 ? AT_FDCWD : static_cast<int>(call.arguments[0]), call.pointer(index));
  return result;
}

long open_for_first_stage(const Call& call, Size path) {
  const long flags = call.arguments[path + 1];
  const bool only_reads = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY;
  if (!only_reads) require_single_path();
  const long descriptor = only_reads ? look_at_path(call, path) : perform(call);
  struct stat status = {};
  if (descriptor < 0 || !only_reads || fstat(static_cast<int>(descriptor), &status) != 0) return descriptor;
  if (S_ISREG(status.st_mode)) report_open_file(static_cast<int>(descriptor));
  if ((S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) && static_cast<Size>(descriptor) < max_descriptors) {
    open_files[descriptor] = {status.st_ino | std::uint64_t{1} << 63, 0};
    guard.opened_after.at(descriptor) = guard.branches;
  }
  return descriptor;
}

long move_in_file(const Call& call, OpenFile& file) {
  const int descriptor = static_cast<int>(call.arguments[0]);
  lseek(descriptor, file.offset, SEEK_SET);
  const long result = perform(call);
  file.offset = lseek(descriptor, 0, SEEK_CUR);
  return result;
}

long close_file(const Call& call, OpenFile& file) {
  file = {};
  const bool other_path_has_it = guard.opened_after[static_cast<unsigned>(call.arguments[0])] != guard.branches;
  return other_path_has_it ? 0 : perform(call);
}

/// The mask that counts is the one that the handler's return restores. The engine's signals stay unblocked.
long change_signal_mask(const Call& call, ucontext_t& context) {
  const auto before = read_bytes<std::uint64_t>(&context.uc_sigmask);
  if (call.pointer(1) != nullptr) {
    const auto given = read_bytes<std::uint64_t>(call.pointer(1));
    const long how = call.arguments[0];
    const std::uint64_t wanted = how == SIG_BLOCK ? before | given : how == SIG_UNBLOCK ? before & ~given : given;
    const std::uint64_t mask = wanted & ~engine_signals;
    std::memcpy(&context.uc_sigmask, &mask, sizeof mask);
  }
  if (call.pointer(2) != nullptr) std::memcpy(call.pointer(2), &before, sizeof before);
  return 0;
}

[[noreturn]] void refuse_thread() { fail("the first stage cannot start a thread"); }

long map_memory(const Call& call) {
  // This is a thread's stack. The caller's line can be found from here, and not from within `clone`.
  if ((call.arguments[3] & MAP_STACK) != 0 && call.arguments[2] == PROT_NONE) refuse_thread();
  // Anonymous memory may be made writable later.
  const bool is_data = ((call.arguments[2] & PROT_WRITE) != 0 || (call.arguments[3] & MAP_ANONYMOUS) != 0) &&
                       (call.arguments[3] & MAP_STACK) == 0;
  if (!is_data) return perform(call);
  const std::int64_t size = std::min<std::uint64_t>(address_of(call.pointer(1)), INT64_MAX);
  heap::count_mapping(size);
  const long address = perform(call);
  if (!is_error(address))
    guard.writable_mappings.push({static_cast<std::uintptr_t>(address), size});
  else
    heap::count_mapping(-size);
  return address;
}

Mapping* writable_mapping(const Call& call) {
  Mapping* const found = std::ranges::find(guard.writable_mappings, address_of(call.pointer(0)), &Mapping::address);
  return found != guard.writable_mappings.end() ? found : nullptr;
}

long remap_memory(const Call& call, Mapping& mapping) {
  const std::int64_t size = std::min<std::uint64_t>(address_of(call.pointer(2)), INT64_MAX);
  heap::count_mapping(size - mapping.size);
  const long address = perform(call);
  if (!is_error(address))
    mapping = {static_cast<std::uintptr_t>(address), size};
  else
    heap::count_mapping(mapping.size - size);
  return address;
}

long unmap_memory(const Call& call) {
  if (Mapping* const mapping = writable_mapping(call)) {
    heap::count_mapping(-std::min<std::int64_t>(mapping->size, round_up(call.arguments[1], page_size) & INT64_MAX));
    *mapping = guard.writable_mappings.back();
    guard.writable_mappings.pop();
    return perform(call);
  }
  // Another path may still read it.
  return paths::is_branch_pending() ? 0 : perform(call);
}

long answer(const Call& call, ucontext_t& context) {
  OpenFile* const file = open_file(call.arguments[0]);
  switch (usual_system_call(call.number)) {
    case SYS_open:
      return open_for_first_stage(call, 0);
    case SYS_openat:
      return open_for_first_stage(call, 1);
    case SYS_access:
    case SYS_lstat:
    case SYS_readlink:
    case SYS_stat:
      return look_at_path(call, 0);
    case SYS_faccessat:
    case SYS_faccessat2:
#ifdef SYS_newfstatat
    case SYS_newfstatat:
#endif
    case SYS_readlinkat:
    case SYS_statx:
      return look_at_path(call, 1);
    case SYS_read:
    case SYS_readv:
    case SYS_lseek:
    case SYS_getdents64:
      if (call.number == SYS_getdents64) report_open_file(static_cast<int>(call.arguments[0]));
      if (file != nullptr) return move_in_file(call, *file);
      break;
    case SYS_close:
      if (file != nullptr) return close_file(call, *file);
      break;
    case SYS_write:
    case SYS_writev:
      check_output();
      if (call.arguments[0] == STDOUT_FILENO || call.arguments[0] == STDERR_FILENO) return perform(call);
      break;
    case SYS_mmap:
      return map_memory(call);
    case SYS_mremap:
      if (Mapping* const mapping = writable_mapping(call)) return remap_memory(call, *mapping);
      break;
    case SYS_munmap:
      return unmap_memory(call);
    case SYS_rt_sigprocmask:
      return change_signal_mask(call, context);
    case SYS_rt_sigaction:
      if (((engine_signals >> ((call.arguments[0] - 1) & 63)) & 1) != 0) return 0;
      break;
    case SYS_tgkill:
      report::trap_or_fail(protocol::Cause::Crash, call.arguments[2] == SIGABRT ? "it aborted" : "it raised a signal");
    case SYS_exit:
    case SYS_exit_group:
      fail("the first stage called exit before it was done");
    case SYS_clock_getres:
    case SYS_clock_gettime:
    case SYS_clock_nanosleep:
    case SYS_fcntl:
    case SYS_fstat:
    case SYS_futex:
    case SYS_getcwd:
    case SYS_getpid:
    case SYS_getrandom:
    case SYS_gettid:
    case SYS_getuid:
    case SYS_ioctl:
    case SYS_pread64:
    case SYS_sched_getaffinity:
    case SYS_sysinfo:
    case SYS_uname:
      return perform(call);
    default:
      break;
  }
  require_single_path();
  return perform(call);
}

bool is_spawn(const Call& call) {
  if (call.number != SYS_clone && call.number != SYS_clone3) return call.number == SYS_fork || call.number == SYS_vfork;
  const long flags = call.number == SYS_clone ? call.arguments[0] : read_bytes<long>(call.pointer(0));
  if ((flags & CLONE_THREAD) != 0) refuse_thread();
  return true;
}

void on_system_call(int /*signal*/, siginfo_t* info, void* raw_context) {
  auto& context = *static_cast<ucontext_t*>(raw_context);
  greg_t* const registers = context.uc_mcontext.gregs;
  Call call = {info->si_syscall, {}};
  std::ranges::transform(system_call_arguments, call.arguments.begin(), [&](int name) { return registers[name]; });
  if (is_spawn(call)) {
    // The child must start from the caller's own instruction, so that runs again, unguarded.
    require_single_path();
    guard.selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    guard.has_spawned = true;
    registers[system_call_result] = call.number;
    registers[instruction_pointer] -= 2;
    return;
  }
  const OwnSystemCalls own;
  const int error = errno;
  registers[system_call_result] = answer(call, context);
  errno = error;
}

}  // namespace

void intercept_system_calls() {
  handle_signal(SIGSYS, on_system_call);
  // A handler returns through a system call in the C library, which must not trap.
  struct sigaction installed = {};
  sigaction(SIGSYS, nullptr, &installed);
  constexpr Size restorer_size = 16;
  if (prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, installed.sa_restorer, restorer_size, &guard.selector) !=
      0)
    fail("the first stage needs Linux 5.11 or later, for its dispatch of system calls");
}

void guard_system_calls() {
  guard.selector = SYSCALL_DISPATCH_FILTER_BLOCK;
  guard.has_spawned = false;
}

void guard_after_spawn() {
  if (guard.has_spawned) guard_system_calls();
}

void require_restorable_process() {
  ++guard.branches;
  if (!guard.writable_mappings.empty())
    fail(
        "the first stage holds writable memory from mmap or dlopen at a second-stage condition, where it cannot be "
        "restored for the other path; use the heap, or --link the library");
}

OwnSystemCalls::OwnSystemCalls() : previous_(guard.selector) { guard.selector = SYSCALL_DISPATCH_FILTER_ALLOW; }

OwnSystemCalls::~OwnSystemCalls() { guard.selector = previous_; }

bool write_all(int file, const void* bytes, Size count) {
  const OwnSystemCalls own;
  for (const char* next = static_cast<const char*>(bytes); count != 0;) {
    const long written = write(file, next, count);
    if (written <= 0) return false;
    next += written;
    count -= written;
  }
  return true;
}

}  // namespace stage::engine
