// The marks and the library of Stagecraft. Without the tool they mean what they say here, so an annotated file is
// ordinary C++.
#pragma once

#include <cassert>
#include <cstdlib>

#if __cplusplus >= 202002L
#include <stagecraft/specialize/specialize.h>
#endif

// The tool defines this macro in order to find the entries.
#ifndef STAGED
#define STAGED
#endif

namespace stage {

/// A value of the second stage: known at run time.
template <class T>
using dyn = T;

/// A value of the first stage: known at build time.
template <class T>
using static_ = T;

/// Makes `x` a first-stage value, with one path for each value in [lo, hi). Aborts outside that range.
template <class T, class Lo, class Hi>
T split(T x, Lo lo, Hi hi) {
  if (x < static_cast<T>(lo) || x >= static_cast<T>(hi)) std::abort();
  return x;
}

/// States a fact for range analysis.
inline void assume([[maybe_unused]] bool fact) { assert(fact); }

/// Before an unrolled loop: rolls it back into a loop, with tables if need be.
inline void roll() {}

/// Before an unrolled loop: runs its trips side by side, in the lanes of vectors.
inline void side_by_side() {}

/// Before a loop: keeps it a loop, with `#pragma text` above it.
inline void pragma(const char* /*text*/) {}

namespace detail {

/// For a library with two ways to one result. `end_few_paths()` ends the way that this lets it take. Staged, it is
/// false if that way would split into many paths, or never leave a run-time loop.
inline bool try_few_paths() { return true; }
inline void end_few_paths() {}

}  // namespace detail

}  // namespace stage
