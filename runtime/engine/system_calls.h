// Stands between the first stage and the kernel, whose state no snapshot holds.
//
// Every system call of the first stage traps here first. Files that are only read are made part of the first stage's
// state, and are reported. Other calls that change something are refused while a branch is pending.
#pragma once

#include "runtime/engine/support.h"

namespace stage::engine {

/// Sets the trap up. It acts from the next guard_system_calls.
void intercept_system_calls();
void guard_system_calls();

/// Starting a program has to drop the guard. This raises it again, if so.
void guard_after_spawn();

/// Fails if the first stage holds something that a snapshot would miss.
void require_restorable_process();

/// While this lives, system calls are the engine's and go straight through.
class OwnSystemCalls {
 public:
  OwnSystemCalls();
  OwnSystemCalls(const OwnSystemCalls&) = delete;
  OwnSystemCalls& operator=(const OwnSystemCalls&) = delete;
  ~OwnSystemCalls();

 private:
  char previous_;
};

bool write_all(int file, const void* bytes, Size count);

}  // namespace stage::engine
