// Seeded random functions, and the property that a pass keeps their behaviour.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "passes/ir/interpreter.h"

namespace stagecraft::ir {

struct RandomShape {
  unsigned max_blocks = 10;
  unsigned max_statements = 4;  ///< In a block.
  bool is_irreducible = false;  ///< May be, that is.
  bool has_memory = true;
  bool has_calls = true;
};

/// One entry, `int f(int a, int b, unsigned u, double x, int* p, int* q)`, which always ends and is seldom undefined.
/// Each block takes every variable as an argument, as if nothing had been simplified.
Module random_module(std::uint64_t seed, const RandomShape& shape = {});
/// Such an entry that is one unrolled loop, with constants that change from trip to trip, and now and then an odd trip.
/// A marked one may also have inner loops, branches, side exits and many results.
Module random_unrolled_module(std::uint64_t seed, unsigned trips, bool is_marked);
/// For such an entry. `p` and `q` each point to 8 ints or more, and may overlap.
Inputs random_inputs(std::uint64_t seed);

/// How the first functions of two modules differ on a few random inputs on which `before` is defined and ends
/// within `max_blocks`, or "".
std::string find_difference(const Module& before, const Module& after, std::uint64_t seed, std::uint64_t max_blocks);

/// How many cases a property test runs: STAGECRAFT_CASES from the environment, or else `usual`.
std::uint64_t case_count(std::uint64_t usual);

/// Applies `pass` to `module`. Fails the current test, and returns false, if the result is invalid or behaves
/// differently.
bool check_pass(Module& module, std::uint64_t seed, const std::function<void(Module&)>& pass,
                std::uint64_t max_blocks = 10'000);

}  // namespace stagecraft::ir
