// The data stack. A function that may be active at a join keeps its local objects there, and they are zero while they
// are dead. So the hash of memory covers all that the first stage can write, and none of the compiler's spills.
#pragma once

#include <span>

#include "runtime/engine/protocol.h"
#include "runtime/engine/support.h"

namespace stage::engine::frames {

struct Activation {
  std::uint64_t serial;  ///< Never used again, on any path.
  char* base;
  char* previous_top;
  const protocol::FrameLayout* layout;
  /// If a caller keeps its objects on the machine stack, as `qsort` does, they lie above this. Otherwise null.
  const char* foreign_stack;
  /// The values that are live across its current call, if the program has keyed containers.
  std::span<const MachineWord> held = {};

  std::span<const protocol::FrameObject> objects() const {
    return {reinterpret_cast<const protocol::FrameObject*>(layout + 1), layout->objects};
  }
};

void create();

/// The serial of the activation that began last, on any path.
std::uint64_t latest_serial();

/// The activation that has this frame. Drops those that an exception left above it.
Activation& resume(const char* base);

/// Outermost first.
std::span<Activation> active();

}  // namespace stage::engine::frames
