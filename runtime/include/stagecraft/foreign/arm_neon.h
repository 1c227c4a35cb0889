// NEON's types, so that declarations compile in a first stage. A body that calls its operations does not, and so is
// left for run time.
#pragma once

#include <stdint.h>

// clang-format off
#define STAGECRAFT_NEON_VECTOR(element, lanes)                                                            \
  typedef element##_t element##x##lanes##_t __attribute__((vector_size(lanes * sizeof(element##_t))));    \
  struct element##x##lanes##x2_t { element##x##lanes##_t val[2]; };                                       \
  struct element##x##lanes##x3_t { element##x##lanes##_t val[3]; };                                       \
  struct element##x##lanes##x4_t { element##x##lanes##_t val[4]; };
#define STAGECRAFT_NEON(element, half, whole) STAGECRAFT_NEON_VECTOR(element, half) STAGECRAFT_NEON_VECTOR(element, whole)

typedef float float32_t;
typedef double float64_t;
STAGECRAFT_NEON(int8, 8, 16) STAGECRAFT_NEON(int16, 4, 8) STAGECRAFT_NEON(int32, 2, 4) STAGECRAFT_NEON(int64, 1, 2)
STAGECRAFT_NEON(uint8, 8, 16) STAGECRAFT_NEON(uint16, 4, 8) STAGECRAFT_NEON(uint32, 2, 4) STAGECRAFT_NEON(uint64, 1, 2)
STAGECRAFT_NEON(float32, 2, 4) STAGECRAFT_NEON(float64, 1, 2)
    // clang-format on
