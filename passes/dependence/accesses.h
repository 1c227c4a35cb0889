// The memory that a nest reads and writes.
#pragma once

#include <vector>

#include "passes/dependence/nest.h"

namespace stagecraft::dependence {

/// An index into an array of known length, such as a row of `double a[N][N]`.
struct Subscript {
  Polynomial index;
  std::int64_t length = 0;
};

/// `size` bytes, at `offset` bytes from the pointer `root`.
struct Access {
  ir::ValueId operation = ir::none;
  ir::BlockId block = ir::none;
  bool is_write = false;
  ir::ValueId root = ir::none;  ///< `none` if it is not the same on all trips.
  Symbolic offset = {};
  std::int64_t size = 0;
  bool is_whole = true;  ///< All of those bytes are accessed, as they are not for a bit-field.
  std::vector<Subscript> subscripts = {};
};

/// Each comes after those that dominate it. Reads of constants are left out. Throws Obstacle for any other effect.
std::vector<Access> find_accesses(Nest& nest);

/// Takes out the accesses to each local object that is used in this loop alone, and of which a trip reads only what it
/// has written itself. Returns those slots, of which each thread can have its own.
std::vector<std::uint32_t> take_private_slots(Nest& nest, std::vector<Access>& accesses, Conditions& needs);

}  // namespace stagecraft::dependence
