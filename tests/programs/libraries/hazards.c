#include "hazards.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>

static int sum_of(const char *digits) {
  int sum = 0;
  for (; *digits; digits++) sum += *digits - '0';
  return sum;
}

/* It is set before it is read here, but another function reads it later. */
static int last;
int hz_remember(const char *digits, int x) {
  last = sum_of(digits) * x;
  return last + 1;
}
int hz_recall(void) { return last; }

/* The callback may come back in, and overwrite it. */
static int held;
int hz_nested(const char *digits, int (*visit)(int), int x) {
  held = sum_of(digits) + x;
  const int seen = visit(x);
  return held * 100 + seen;
}

/* GCC finds the element before it makes the call, and Clang after. */
struct cells { int at, values[4]; };
static int advance(struct cells *c) { return ++c->at; }
int hz_order(const char *steps, int x) {
  struct cells c = {0, {x, x, x, x}};
  for (; *steps; steps++) c.values[c.at] = advance(&c);
  return c.values[0] * 100 + c.values[1] * 10 + c.values[2];
}

int hz_errno(const char *number, double x) { return (strtol(number, NULL, 10) > 0) + (log(sum_of("00")) < x); }

static const int table[] = {1, 2, 3};
const int *hz_table(void) { return table; }
int hz_same_table(const char *choice, const int *other) { return table + sum_of(choice) == other; }

__attribute__((weak)) int hz_replaceable(const char *digits) { return sum_of(digits); }

int hz_ticks(const char *steps, volatile int *port) {
  for (; *steps; steps++) *port = *port + *steps;
  return *port;
}

const char *hz_name(const char *digits, int x) {
  static char name[4];
  name[0] = (char)('a' + sum_of(digits) + x);
  return name;
}
