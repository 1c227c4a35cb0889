// Each source of a range decides a check. Near relatives that can fail keep theirs.
// expect from_operators: branches=0 calls=0
// expect from_table: branches=0 calls=0
// expect from_clamp: calls=0
// expect from_bound: calls=0
// expect from_loops: calls=0
// expect from_switch: calls.puts=0
// expect one_too_far: calls.puts=1
// expect either: branches=0 calls=0
// expect never_that_far: calls=0
// expect signed_zero: fmul=1
// expect too_large: fadd=1
// expect whole: fadd=0 fmul=0
#include <algorithm>
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>
using stage::dyn;

int checked(const int* a, int i, stage::static_<int> size) {
  if (i < 0 || i >= size) {
    std::puts("outside");
    return 0;
  }
  return a[i];
}

STAGED int from_operators(const int* a, unsigned u, unsigned char byte) {
  return checked(a, u % 16, 16) + checked(a, u >> 28, 16) + checked(a, byte / 16, 16) + checked(a, (u & 3) << 2 | 1, 16);
}
STAGED int from_table(const int* a, int x) {
  const int next[] = {3, 15, 0, 7};
  return checked(a, next[x & 3], 16);
}
STAGED int from_clamp(const int* a, int x) { return checked(a, std::clamp(x, 0, 15), 16); }
STAGED int from_bound(const int* a, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    if (i < 0 || i >= n) std::puts("outside");
    sum += a[i];
  }
  return sum;
}
STAGED int from_loops(const int* a) {
  int sum = 0;
  for (dyn<int> i = 15; i >= 0; --i) sum += checked(a, i, 16);
  for (dyn<int> i = 0; i != 4; ++i)
    for (dyn<int> j = 0; j <= i; ++j) sum += checked(a, 4 * i + j, 16);
  return sum;
}
STAGED int from_switch(const int* a, int x) {
  switch (x & 3) {
    case 0: return a[0];
    case 1: return a[5];
    case 2: return a[7];
    case 3: return a[9];
    case 4: return std::puts("four");
    default: return std::puts("other");
  }
}
STAGED int one_too_far(const int* a) {
  int sum = 0;
  for (dyn<int> i = 0; i <= 16; ++i) sum += checked(a, i, 16);
  return sum;
}
STAGED int either(const int* a, int x) {
  stage::assume(x == 2 || x == 9);
  stage::assume(x > 0 && x < 16);
  return checked(a, x, 16);
}
STAGED int never_that_far(const int* a) {
  for (int i = 0; i < 6; ++i) {
    stage::assume(i < 4);
    if (a[i] > 20) return i;
  }
  return -1;
}
STAGED double signed_zero(int x) { return static_cast<double>(x & 3) * -2.0; }
STAGED float too_large(int x) { return static_cast<float>(x & 0xFFFFFF) + 3.0f; }
STAGED double whole(int x) {
  const double row = x & 7;
  return row * row + 1.0;
}

int main() {
  int a[16];
  for (int i = 0; i < 16; ++i) a[i] = i * 29 % 37;
  for (const int x : {-7, 0, 2, 0xFFFFFE}) {
    std::printf("%d %d %d ", from_operators(a, x, x), from_table(a, x), from_clamp(a, x));
    std::printf("%d %a %a %a\n", from_switch(a, x), signed_zero(x), too_large(x), whole(x));
  }
  std::printf("%d %d %d %d\n", from_bound(a, 9), from_loops(a), either(a, 9), never_that_far(a));
  std::printf("%d\n", one_too_far(a));
}
