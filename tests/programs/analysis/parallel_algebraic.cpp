// A floating sum may be reordered on request. A loop with the user's pragma is left to it.
// flags: --parallel --fp=algebraic
// tolerance: 1e-9
// expect dot: omp=1
// expect own_pragma: loops=1 omp=1
#include <cstdio>
#include <stagecraft/stage.h>
#include <vector>

STAGED double dot(const double* a, const double* b, int n) {
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  return sum;
}

STAGED double own_pragma(const double* a, int n) {
  double sum = 0;
  stage::pragma("omp parallel for reduction(+ : sum)");
  for (int i = 0; i < n; ++i) sum += a[i];
  return sum;
}

int main() {
  std::vector<double> a(100000);
  for (int i = 0; i < 100000; ++i) a[i] = 1.0 / (i + 1);
  std::printf("%.15g %.15g\n", dot(a.data(), a.data(), 100000), own_pragma(a.data(), 100000));
}
