// GCC's options for one function hold for its code, which therefore is not unfolded into another.
// cxxflags: -O2
#include <stagecraft/stage.h>

#include <cstdio>

#pragma GCC push_options
#pragma GCC optimize("wrapv")
int by_pragma(int x) { return x + 1 > x; }
#pragma GCC pop_options
__attribute__((optimize("wrapv"))) int by_attribute(int x) { return x + 1 > x; }

STAGED int grows(int x) { return by_pragma(x) + by_attribute(x); }

int main(int count, char**) { std::printf("%d\n", grows(2147483646 + count)); }
