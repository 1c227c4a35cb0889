// The classic: a power function, specialized for one exponent.
// expect power15: loops=0 branches=0 calls=0 fmul<=7
#include <stagecraft/stage.h>

#include <cstdio>

using stage::static_;

double power(double x, static_<unsigned> n) {
  double r = 1;
  for (; n != 0; n /= 2, x *= x)
    if (n & 1) r *= x;
  return r;
}

STAGED double power15(double x) {
  const double x_squared = x * x;
  const double x_pow4 = x_squared * x_squared;
  const double r = x * x_squared * x_pow4;
  return r * (x_pow4 * x_pow4);
}

int main() {
  for (int x = 1; x <= 3; ++x) std::printf("%d^15 = %.0f\n", x, power15(x));
}
