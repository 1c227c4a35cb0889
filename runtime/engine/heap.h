// The first stage's malloc. It takes the lowest free address and zeroes what is freed, so that the heap's bytes depend
// on what is alive and not on how it came about. Each size class has an arena of its own, which is mapped as it fills.
#pragma once

#include "runtime/engine/support.h"

namespace stage::engine::heap {

using layout::arena_size;
using layout::arenas;

/// The place of one block, whether or not it is in use.
struct Slot {
  Size arena;
  Size index;
  char* begin;
  Size capacity;

  /// The last word of a slot says how much of it is in use. That also keeps a block's end out of the next block.
  char* trailer() const { return begin + capacity - sizeof(Word); }
  bool is_used() const;
  Size size() const;
};

inline bool contains(std::uintptr_t address) { return address - layout::heap < arenas * arena_size; }

/// Needs an address that the heap contains.
Slot slot_of(std::uintptr_t address);

/// How many bytes are mapped from this address on. Needs an address that the heap contains.
Size mapped_from(std::uintptr_t address);

/// Counts memory that the first stage has mapped for itself against the heap's limit, or with less than 0 gives it
/// back.
void count_mapping(std::int64_t bytes);

/// Puts the heap into snapshots and keys.
void track();

/// While there is a list, `free` only adds its argument to it.
void divert_frees(Array<char*>* list);

}  // namespace stage::engine::heap
