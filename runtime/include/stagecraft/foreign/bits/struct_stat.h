// The first stage of a 32-bit target may align 64-bit members as that target does. This machine's C library does not.
#ifdef __i386__
#pragma pack(push, 4)
#include_next <bits/struct_stat.h>
#pragma pack(pop)
#else
#include_next <bits/struct_stat.h>
#endif
