#include "calculator.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct step { const char* name; int code; };
static const struct step steps[] = {{"root", 2}, {"add", 0}, {"mul", 1}};

static int by_name(const void* a, const void* b) {
  return strncmp(((const struct step*)a)->name, ((const struct step*)b)->name, 3);
}

static int code_of(const char* name) {
  struct step sorted[3], key = {name, 0};
  memcpy(sorted, steps, sizeof sorted);
  qsort(sorted, 3, sizeof *sorted, by_name);
  const struct step* found = bsearch(&key, sorted, 3, sizeof *sorted, by_name);
  return found ? found->code : -1;
}

double calc_run(const char* text, double x) {
  // A cache that goes by addresses.
  const char* seen[7] = {0};
  while (*text) {
    seen[(uintptr_t)text % 7] = text;
    const int code = code_of(seen[(uintptr_t)text % 7]);
    while (isalpha(*text)) ++text;
    char* end;
    const double operand = strtod(text, &end);
    for (text = end; isspace(*text);) ++text;
    if (code == 2 && x < 0) errno = EDOM;
    x = code == 0 ? x + operand : code == 1 ? x * operand : x < 0 ? 0 : sqrt(x);
  }
  return x;
}

int calc_letters(const char* word, unsigned* head) {
  static const int weights[] = {1, 0, 2};
  int count = 0;
  *(volatile unsigned*)head = *(const volatile unsigned*)word;
  for (; *word; ++word)
    for (int i = 0; i < 3; ++i) count += isalpha((unsigned char)*word) ? weights[i] : 0;
  return count / 3;
}

int calc_slot(const char* name) {
  for (int i = 0; i < 3; ++i)
    if (!strcmp(name, steps[i].name)) return steps[i].code;
  fprintf(stdout, "no step '%s'\n", name);
  return -1;
}

long calc_scale(const char* digits, long x) {
  char* end;
  errno = 0;
  const long factor = strtol(digits, &end, 0);
  return errno != 0 || *end ? -1 : factor * x;
}
