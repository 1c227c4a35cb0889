// Kernels of 10,000 statements or more. -DKERNEL=N picks one.
#include <stagecraft/stage.h>

using stage::static_;

#if KERNEL == 0

STAGED void kernel(const double* in, double* out) {
  for (static_<int> row = 0; row < 120; ++row)
    for (static_<int> column = 0; column < 100; ++column) out[column * 120 + row] = in[row * 100 + column];
}

#elif KERNEL == 1

STAGED void kernel(const double* in, double* out) {
  for (static_<int> i = 0; i < 12'000; ++i) out[i] = in[i] * (1.0 / (i + 3)) + in[i + 1];
}

#elif KERNEL == 2

STAGED void kernel(const double* in, double* out) {
  for (static_<int> row = 0; row < 110; ++row) {
    double sum = 0;
    for (static_<int> column = 0; column < 100; ++column) sum += 1.0 / (row + column + 3) * in[column];
    out[row] = sum;
  }
}

#else

STAGED void kernel(const double* in, double* out) {
#ifndef UNROLLED
  stage::roll();
#endif
  for (static_<int> row = 0; row < 1'000; ++row) {
    double sum = 0;
    for (static_<int> term = 0; term < 8 + row * row % 7; ++term)
      sum += 1.0 / (row + term + 3) * in[(row * 31 + term * term * 57) % 1'000];
    out[row] = sum;
  }
}

#endif
