// Comes before the source in the first stage of a target whose <stdint.h> names other types than this machine's does,
// as where int32_t is long. The translator defines the macros on the right as that target's compiler does.
#pragma once

// clang-format off
#define int32_t stagecraft_int32_t
#define uint32_t stagecraft_uint32_t
#define int_least32_t stagecraft_int_least32_t
#define uint_least32_t stagecraft_uint_least32_t
#define int_fast8_t stagecraft_int_fast8_t
#define uint_fast8_t stagecraft_uint_fast8_t
#include <stdint.h>
#undef int32_t
#undef uint32_t
#undef int_least32_t
#undef uint_least32_t
#undef int_fast8_t
#undef uint_fast8_t

typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __INT_LEAST32_TYPE__ int_least32_t;
typedef __UINT_LEAST32_TYPE__ uint_least32_t;
typedef __INT_FAST8_TYPE__ int_fast8_t;
typedef __UINT_FAST8_TYPE__ uint_fast8_t;
// clang-format on
