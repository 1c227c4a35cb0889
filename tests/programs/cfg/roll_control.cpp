// Requested loops with side exits, values carried through two trips, trips that take turns, and marks inside marks.
// flags: --roll=never
// standalone: yes
// expect first_multiple: loops=1 ops<=12
// expect sum_until: loops=1 ops<=14
// expect skip_negative: loops=1 ops<=14
// expect recurrence: loops=1 mul=1
// expect alternating: loops=1
// expect nested_requests: loops=2 ops<=14
// expect inside_loop: loops=2 ops<=16
#include <stagecraft/stage.h>

#include <cstdio>

using stage::static_;

extern "C" STAGED int first_multiple(int x) {
  const int divisors[] = {7, 11, 13, 17, 19, 23};
  stage::roll();
  for (const int divisor : divisors)
    if (x % divisor == 0) return divisor;
  return -1;
}

extern "C" STAGED int sum_until(const int* a, int limit) {
  int sum = 0;
  stage::roll();
  for (int i = 0; i < 12; ++i) {
    if (sum > limit) break;
    sum += a[i];
  }
  return sum;
}

extern "C" STAGED int skip_negative(const int* a) {
  int sum = 0;
  stage::roll();
  for (int i = 11; i >= 0; --i) {
    if (a[i] < 0) continue;
    sum = sum * 2 + a[i];
  }
  return sum;
}

extern "C" STAGED unsigned recurrence(unsigned older, unsigned newer) {
  stage::roll();
  for (unsigned i = 0; i < 30; ++i) {
    const unsigned next = older * i + newer;
    older = newer;
    newer = next;
  }
  return older ^ newer;
}

extern "C" STAGED int alternating(const int* a) {
  int sum = 0;
  stage::roll();
  for (int i = 0; i < 12; ++i) {
    if (i % 2 == 0)
      sum += a[i];
    else
      sum -= a[i];
  }
  return sum;
}

extern "C" STAGED void nested_requests(int* a) {
  stage::roll();
  for (int row = 0; row < 4; ++row) {
    stage::roll();
    for (int column = 0; column < 3; ++column) a[row * 3 + column] += row;
  }
}

extern "C" STAGED int inside_loop(const int* a, int rounds) {
  int hash = 1;
  for (int round = 0; round < rounds; ++round) {
    stage::roll();
    for (static_<int> i = 0; i < 12; i += 2) hash = (hash * 5 + a[i]) % 1009;
  }
  return hash;
}

int main() {
  int a[] = {3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8};
  for (int x = 0; x < 47; ++x) std::printf("%d %d %d\n", first_multiple(x), sum_until(a, x - 3), inside_loop(a, x));
  nested_requests(a);
  std::printf("%d %u %d\n", skip_negative(a), recurrence(2, 5), alternating(a));
}
