// A label decides only what is written after the jumps to it.
// expect counter_stays_first: loops=0
#include <cstdio>
#include <stagecraft/stage.h>

STAGED int counter_stays_first(int x) {
  for (int i = 0; i < 3; ++i) {
    {
      const stage::static_<int> weight = i + 1;
      if (x & weight) goto next;
      x += weight;
    }
  next:;
  }
  return x;
}
STAGED int exit_is_jumped_over(int x) {
  int i = 0;
  for (;; ++i) {
    if (x-- > 0) goto next;
    if (i >= 2) break;
  next:;
  }
  return i;
}

int main() {
  for (int x = 0; x < 8; ++x) std::printf("%d %d\n", counter_stays_first(x), exit_is_jumped_over(x));
}
