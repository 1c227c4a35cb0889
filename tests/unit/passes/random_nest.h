// Seeded random loop nests, for testing dependence analysis.
#pragma once

#include <cstdint>

#include "passes/ir/interpreter.h"

namespace stagecraft::ir {

/// One entry, `int f(int* a, int* b, int n, int m)`: imperfect and triangular nests of up to three loops, with affine
/// and linearized subscripts, conditions, sums, and a local array.
Module random_nest(std::uint64_t seed);
/// For such an entry. The pointers may overlap.
Inputs random_nest_inputs(std::uint64_t seed);

}  // namespace stagecraft::ir
