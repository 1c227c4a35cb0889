// The entry that docs/worked-example.md follows through every phase.
// expect smooth: loops=0
#include <stagecraft/stage.h>

#include <cstdio>

const int weights[] = {1, 2, 1};

int tap(const int* row, int k, int sample) { return row[k] * sample; }

STAGED int smooth(const int* x, int most) {
  int sum = 0;
  for (int k = 0; k < 3; ++k) sum += tap(weights, k, x[k]);
  if (sum > most) sum = most;
  return sum;
}

int main() {
  const int x[] = {3, 5, 4};
  std::printf("%d %d\n", smooth(x, 100), smooth(x, 10));
}
