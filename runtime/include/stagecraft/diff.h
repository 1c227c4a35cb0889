// Derivatives of a function that is generic in its scalar. This is ordinary C++17, so it works in the plain build too.
// Staged, only the arithmetic is left. See docs/derivatives.md.
#pragma once

#include <stagecraft/diff/arrays.h>
#include <stagecraft/diff/sparsity.h>

#if __has_include(<Eigen/Core>)
#include <stagecraft/diff/eigen.h>
#endif
