// Prints the seconds that `specialize` takes on a polynomial from a vector.
#include <stagecraft/stage.h>

#include <chrono>
#include <cstdio>
#include <vector>

STAGED double polynomial(const stage::static_<std::vector<double>>& coefficients, double x) {
  double sum = 0;
  for (const double coefficient : coefficients) sum = sum * x + coefficient;
  return sum;
}

int main() {
  const auto start = std::chrono::steady_clock::now();
  const auto at = stage::specialize<polynomial>(std::vector<double>{1, 0, -3, 2, 0.5, 7, -1, 4});
  std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return at(1) == 10.5 ? 0 : 1;
}
