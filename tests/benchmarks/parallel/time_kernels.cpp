// Prints a line for each kernel and size: its name, the size, and the seconds of one serial and one parallel call.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Kernel = void(const double*, const double*, double*, int);

namespace serial {
Kernel product, jacobi;
}
namespace parallel {
Kernel product, jacobi;
}

namespace {

/// The best of many short rounds, taken in turn, so that both variants see the same machine.
void compare(const char* name, Kernel* serial_kernel, Kernel* parallel_kernel, int n, int calls) {
  const std::size_t size = static_cast<std::size_t>(n) * n;
  std::vector<double> a(size);
  for (std::size_t i = 0; i < size; ++i) a[i] = 1.0 / static_cast<double>(i % 97 + 1);
  const std::vector<double> b(a.rbegin(), a.rend());
  std::vector<double> c(size);
  const auto seconds = [&](Kernel* kernel) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) kernel(a.data(), b.data(), c.data(), n);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
  };
  double best_serial = seconds(serial_kernel);
  const std::vector<double> expected = c;
  std::ranges::fill(c, 0);
  double best_parallel = seconds(parallel_kernel);
  if (c != expected) std::abort();
  for (int round = 0; round < 200; ++round) {
    best_serial = std::min(best_serial, seconds(serial_kernel));
    best_parallel = std::min(best_parallel, seconds(parallel_kernel));
  }
  std::printf("%s %d %g %g\n", name, n, best_serial, best_parallel);
}

}  // namespace

int main() {
  compare("product", serial::product, parallel::product, 8, 1000);
  compare("product", serial::product, parallel::product, 256, 1);
  compare("jacobi", serial::jacobi, parallel::jacobi, 8, 10000);
  compare("jacobi", serial::jacobi, parallel::jacobi, 512, 10);
}
