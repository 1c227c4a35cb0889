// Atomic builtins, _Complex and shuffles stay in the second stage, around loops that are unrolled.
// expect mix: loops=0
#include <stagecraft/stage.h>

#include <cstdio>

typedef int Lanes __attribute__((vector_size(16)));

STAGED double mix(int* counter, double x) {
  _Complex double z = x;
  __imag__ z = 2;
  Lanes lanes = {1, 2, 3, *counter};
  for (int i = 1; i <= 3; ++i) {
    __atomic_fetch_add(counter, i, __ATOMIC_RELAXED);
    z *= z - i;
    lanes += __builtin_shufflevector(lanes, lanes, 3, 0, 1, 2) << i;
    lanes[i] = -lanes[0];
  }
  return __real__ z + (lanes > 0)[1] + lanes[2];
}

int main() {
  int counter = 4;
  const double result = mix(&counter, 0.5);
  std::printf("%g %d\n", result, counter);
}
