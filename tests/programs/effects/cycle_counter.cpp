// A helper that reads the processor's clock, by an intrinsic or by a library's assembly, reads it in each call.
// cxxflags: -isystem vendor
// expect by_intrinsic:
// expect by_library: loops=0
#include <cstdio>
#include <cycles.h>
#include <stagecraft/stage.h>
#include <x86intrin.h>

unsigned long long intrinsic_clock() { return __rdtsc(); }
unsigned long long library_clock() { return read_cycles(); }

STAGED unsigned long long by_intrinsic() { return intrinsic_clock(); }

STAGED void by_library(unsigned long long* stamps) {
  for (int i = 0; i < 3; ++i) stamps[i] = library_clock();
}

int main() {
  const unsigned long long start = __rdtsc();
  const unsigned long long slack = 10'000'000;  // The clocks of two cores may differ a little.
  std::printf("%d\n", by_intrinsic() + slack >= start);
  unsigned long long stamps[3];
  by_library(stamps);
  for (const unsigned long long stamp : stamps) std::printf("%d\n", stamp + slack >= start);
}
