#include <ctype.h>

static int run(const char* steps, int x) {
  for (; *steps; ++steps) x += *steps == '+' ? 1 : -1;
  return x;
}

int wide_bits(const char* steps, int x) {
  struct { unsigned long bits : 40; } s = {0xffffffffffUL};
  return run(steps, (s.bits + x) >> 38);
}

struct Pair { int a, b; };
int overridden(const char* steps, int x) {
  struct Pair given = {x, 7};
  struct { struct Pair pair; } outer = {.pair = given, .pair.a = 1};
  return run(steps, outer.pair.b);
}

int digit_mask(const char* steps, int x) { return run(steps, x) + isdigit(x + '0') + isdigit(steps[0] + 10); }
