// Runs a kernel in its two forms by turns, and prints the best time of each in nanoseconds.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <vector>

void rolled(const double* in, double* out);
void unrolled(const double* in, double* out);

int main() {
  constexpr int size = 12'001;
  constexpr int rounds = 2'000;
  constexpr int calls = 10;
  std::vector<double> in(size), expected(size), out(size);
  for (int i = 0; i < size; ++i) in[i] = 0.25 * (i % 97) - 3;
  unrolled(in.data(), expected.data());
  rolled(in.data(), out.data());
  if (out != expected) return 1;

  const auto nanoseconds = [&](auto kernel) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) kernel(in.data(), out.data());
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls;
  };
  double best_rolled = std::numeric_limits<double>::infinity();
  double best_unrolled = best_rolled;
  for (int round = 0; round < rounds; ++round) {
    best_rolled = std::min(best_rolled, nanoseconds(rolled));
    best_unrolled = std::min(best_unrolled, nanoseconds(unrolled));
  }
  std::printf("%g %g\n", best_rolled, best_unrolled);
}
