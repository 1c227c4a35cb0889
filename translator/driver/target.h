// Builds for another machine. The source is parsed for that target, and its first stage is compiled for this machine
// with the target's data model: as x86-64 for a 64-bit target, and as i386 for a 32-bit one.
#pragma once

#include <string>

#include "translator/driver/compiler_probe.h"
#include "translator/front_end/front_end.h"

namespace stagecraft {

/// Adds the flags that have Clang parse for the compiler's target. Throws InputError if no first stage can have that
/// target's data model.
void aim_at_target(const CompilerFacts& facts, const std::string& compiler, Compilation& compilation);

/// The compilation for the first stage. One for this machine stays as it is.
Compilation on_this_machine(Compilation compilation);

}  // namespace stagecraft
