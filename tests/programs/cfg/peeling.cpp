// Values that exist only inside a loop and are needed after it. Each loop keeps one exit, nothing unset or made up is
// carried, and a nest does not double its text at each level.
// flags: --control=sese
// standalone: yes
// expect found_or_not: loops=1 fliterals=0
// expect never_ending_test: fmul=2 fliterals=0
// expect two_births: fliterals=0 fmul<=6
// expect deep_nest: fliterals=0 fmul<=6 loops<=12
// expect not_peeled: loops=1 fmul=1
// expect leaves_two_loops: loops<=3
// expect rolled_last: loops=1 fliterals=0
#include <stagecraft/stage.h>

#include <cstdio>

extern "C" STAGED double found_or_not(const double* a, int n, double limit) {
  for (int i = 0; i < n; ++i) {
    const double square = a[i] * a[i];
    if (square > limit) return square;
  }
  return limit;
}

extern "C" STAGED double never_ending_test(const double* a, double limit) {
  for (int i = 0;; ++i) {
    if (i % 2 == 1) continue;
    const double square = a[i] * a[i];
    if (square > limit) return square - a[i + 1];
  }
}

extern "C" STAGED double two_births(const double* a, double limit) {
  double result;
  for (int i = 0;; ++i) {
    if (i % 3 == 0) {
      result = a[i] * a[i];
      if (result > limit) break;
    } else {
      result = a[i] * limit;
      if (result < a[0]) break;
    }
  }
  return result + a[1];
}

extern "C" STAGED double deep_nest(const double* a, int n) {
  double last;
  int i = 0;
  do {
    int j = 0;
    do {
      int k = 0;
      do {
        int m = 0;
        do {
          last = a[i + j] * a[k + m];
          std::printf("%g ", last);
        } while (++m < n);
      } while (++k < n);
    } while (++j < n);
  } while (++i < n);
  return last;
}

extern "C" STAGED double not_peeled(double x, double limit) {
  do {
    x *= x;
  } while (x < limit);
  return x;
}

extern "C" STAGED int leaves_two_loops(const int* a, int n, int wanted) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < i; ++j) {
      const int sum = a[i] + a[j];
      if (sum >= wanted) return sum * 100 + i * 10 + j;
    }
  return a[0] - wanted;
}

extern "C" STAGED double rolled_last(const double* a, double* out) {
  double last;
  stage::roll();
  for (int i = 0; i < 6; ++i) out[i] = last = a[i] * a[i + 1];
  return last;
}

int main() {
  const double a[] = {1, 2, 3, 0.5, 4, -30, 1000, 7};
  for (int limit = 0; limit < 20; limit += 3)
    std::printf("%g %g %g %g\n", found_or_not(a, 5, limit), never_ending_test(a, limit), two_births(a, limit),
                not_peeled(1.5, limit));
  for (int n = 0; n < 3; ++n) std::printf("%g\n", deep_nest(a, n));
  const int numbers[] = {3, 1, 4, 1, 5};
  for (int wanted = 3; wanted < 11; ++wanted) std::printf("%d ", leaves_two_loops(numbers, 5, wanted));
  double out[6];
  std::printf("%g\n", rolled_last(a, out));
}
