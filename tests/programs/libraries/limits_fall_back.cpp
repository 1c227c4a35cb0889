// Where following known data would not end, or would grow large, that data moves to the second stage.
// flags: --by-value=always
// bytes: 9000
// expect long_count: loops=1 calls=0
// expect counts_matches: loops=1
// expect depth_of: calls>=1
#include "byte_machine.h"
#include <cstdio>
#include <stagecraft/stage.h>

// Adds the argument to itself 255 * 255 times.
STAGED unsigned long long_count(unsigned long x) {
  static const unsigned char code[] = {
      BM_PUSH, 255, BM_PUSH, 255, BM_MUL, BM_STORE, 2,
      BM_LOAD, 2, BM_LOAD, 3, BM_DIV, BM_SKIP_IF_ZERO, 16,
      BM_LOAD, 1, BM_LOAD, 0, BM_ADD, BM_STORE, 1, BM_LOAD, 3, BM_PUSH, 1, BM_ADD, BM_STORE, 3,
      BM_LOOP, 23, BM_LOAD, 1, BM_HALT};
  bm_state m = {};
  m.ip = code;
  m.sp = m.stack;
  m.slots[0] = x;
  m.slots[3] = 1;
  while (!m.halted) bm_step(&m);
  return bm_pop(&m);
}

// The index selects known data that decides a branch, and has no last value.
STAGED int counts_matches(const int* values, int n) {
  const int wanted[] = {1, 0, 0, 1};
  int count = 0;
  for (int i = 0; i < n; ++i)
    if (wanted[i & 3]) count += values[i];
  return count;
}

int descend(int n, int step) { return n <= 0 ? 0 : 1 + descend(n - step, step); }
STAGED int depth_of(int n) { return descend(n, 3); }

int main() {
  const int values[] = {1, 2, 4, 8, 16, 32, 64};
  for (int n = 0; n < 8; ++n) std::printf("%lu %d %d\n", long_count(n), counts_matches(values, n), depth_of(7 * n));
}
