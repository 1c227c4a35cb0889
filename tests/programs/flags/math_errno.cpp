// <cmath> sets errno as in the plain build, even where the result is unused, constant or a repeat.
// expect unused: calls.log=1
// expect repeated: calls.sqrt=2
// expect shared: calls.sin=1 calls.cos=1 vars<=2
// expect lengths: calls.sqrt=0
#include <stagecraft/stage.h>

#include <cerrno>
#include <cmath>
#include <cstdio>

STAGED double unused(double x) {
  const double logarithm = std::log(x);
  const bool wants_it = false;
  return wants_it ? logarithm : x;
}

STAGED double picked(double x, bool wants_it) {
  const double both[] = {std::sqrt(x), 0};
  return wants_it ? both[0] : both[1];
}

STAGED double constant() {
  stage::dyn<double> large = 1000;
  return std::exp(large);
}

STAGED double repeated(double x, double y) {
  double sum = std::sqrt(x);
  sum += std::exp(y);
  sum += std::sqrt(x);
  return std::isnan(sum) ? -1 : sum;
}

STAGED int cleared(double x, int* code) {
  *code = 0;
  const double root = std::sqrt(x);
  const int first = *code;
  *code = 0;
  return first + (std::sqrt(x) == root);
}

STAGED void shared(double x, double* out) {
  out[0] = std::sin(x) + std::cos(x);
  out[1] = std::sin(x) - std::cos(x);
}

STAGED double lengths(double x, double y) {
  [[maybe_unused]] const double length = std::sqrt(x * x + y * y);
  return x;
}

void report(double result) {
  const int code = errno;
  std::printf("%g: %d\n", result, code);
  errno = 0;
}

int main() {
  volatile double negative = -1, large = 1000;
  errno = 0;
  report(unused(negative));
  report(picked(negative, false));
  report(constant());
  report(repeated(negative, large));
  report(cleared(negative, &errno));
  double out[2];
  shared(negative, out);
  report(out[0] * out[1] + lengths(3, 4));
}
