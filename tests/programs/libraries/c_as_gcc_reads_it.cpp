// What GCC makes of a C file otherwise than Clang, or than C++, is not changed by unfolding.
// with: c_as_gcc_reads_it.c
// lacks digits: "digit_mask"
#include <stagecraft/stage.h>

#include <cstdio>
#include <initializer_list>

extern "C" {
int wide_bits(const char* steps, int x);
int overridden(const char* steps, int x);
int digit_mask(const char* steps, int x);
}

STAGED int bits(int x) { return wide_bits("+-+-", x); }
STAGED int parts(int x) { return overridden("+-+-", x); }
STAGED int digits(int x) { return digit_mask("+-+-", x); }

int main() {
  for (const int x : {1, 5, 12}) std::printf("%d %d %d\n", bits(x), parts(x), digits(x));
}
