// A loop gets no threads where it uses something of which each thread has its own.
// flags: --parallel
// expect fill_global: omp=0
// expect fill_through_pointer: omp=0
// expect fill_local: omp=0
// expect roots: omp=0
// expect lengths: omp>=1
#include <stagecraft/stage.h>

#include <cerrno>
#include <cmath>
#include <cstdio>

constexpr int size = 300000;
thread_local int scratch[size];
double numbers[size];

STAGED void fill_global(int n) {
  for (int i = 0; i < n; ++i) scratch[i] = i % 5;
}

STAGED void fill_through_pointer(int n) {
  int* const rest = scratch + 8;
  for (int i = 0; i < n; ++i) rest[i] += i % 3;
}

STAGED int fill_local(int n) {
  static thread_local int own[size];
  for (int i = 0; i < n; ++i) own[i] = i % 7;
  return own[n - 1];
}

STAGED void roots(double* x, int n) {
  for (int i = 0; i < n; ++i) x[i] = std::sqrt(x[i]);
}

STAGED void lengths(double* x, int n) {
  for (int i = 0; i < n; ++i) x[i] = std::sqrt(x[i] * x[i] + 1);
}

int main() {
  fill_global(size);
  fill_through_pointer(size - 8);
  long sum = fill_local(size);
  for (const int value : scratch) sum += value;
  lengths(numbers, size);
  numbers[size - 1] = -1;
  errno = 0;
  roots(numbers, size);
  const bool has_failed = errno == EDOM;
  std::printf("%ld %d\n", sum, has_failed);
}
