// A stencil that --parallel spreads over threads, and one that it must not. `jacobi` writes another grid than it
// reads, which a test at run time confirms. `gauss_seidel` reads what it has just written: --explain shows where.
// flags: --parallel
// expect jacobi: omp.0=1 omp.1=1
// expect gauss_seidel: omp=0
#include <stagecraft/stage.h>
#include <cstdio>
#include <vector>
using stage::static_;

struct Tap {
  int down;
  int right;
};
constexpr Tap taps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

double mean_around(const double* grid, int n, int i, int j) {
  double sum = 0;
  for (const static_<Tap> tap : taps) sum += grid[(i + tap.down) * n + j + tap.right];
  return sum / 4;
}

STAGED void jacobi(const double* grid, double* next, int n) {
  if (n >= 70 && n <= 134217728) {
    const long grid_address = reinterpret_cast<long>(grid);
    const long n_as_long = n;
    const long product = 8 * n_as_long;
    const long product_2 = product * n_as_long;
    const long next_address = reinterpret_cast<long>(next);
    if (grid_address + product_2 <= next_address + (product + 8) ||
        next_address + (product_2 - product - 8) <= grid_address) {
      const int value = static_cast<int>(n_as_long - 1);
#pragma omp parallel for
      for (int i = 1; i < value; ++i) {
#pragma omp simd
        for (int j = 1; j < n - 1; ++j) {
          const double sum =
              0.0 + grid[(i - 1) * n + j] + grid[i * n + j - 1] + grid[i * n + j + 1] + grid[(i + 1) * n + j];
          next[i * n + j] = sum / 4.0;
        }
      }
      return;
    }
  }
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      const double sum =
          0.0 + grid[(i - 1) * n + j] + grid[i * n + j - 1] + grid[i * n + j + 1] + grid[(i + 1) * n + j];
      next[i * n + j] = sum / 4.0;
    }
  }
}

STAGED void gauss_seidel(double* grid, int n) {
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      const double sum =
          0.0 + grid[(i - 1) * n + j] + grid[i * n + j - 1] + grid[i * n + j + 1] + grid[(i + 1) * n + j];
      grid[i * n + j] = sum / 4.0;
    }
  }
}

int main() {
  const int n = 200;
  std::vector<double> grid(n * n);
  for (int j = 0; j < n; ++j) grid[j] = 100;
  std::vector<double> next = grid;
  for (int step = 0; step < 10; ++step) {
    jacobi(grid.data(), next.data(), n);
    grid.swap(next);
  }
  std::printf("Jacobi: %.17g\n", grid[3 * n + n / 2]);
  gauss_seidel(grid.data(), n);
  std::printf("then Gauss-Seidel: %.17g\n", grid[3 * n + n / 2]);
  jacobi(grid.data(), grid.data(), n);
  std::printf("then Jacobi in place, which runs serially: %.17g\n", grid[n * n / 2 + n / 2]);
}
