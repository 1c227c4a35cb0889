// Nests with run-time strides, triangles, several dimensions and unsigned counters.
// flags: --parallel
// expect product: omp.0=1
// expect product_by_rows: omp.0=1 omp.2=1
// expect scale_rows: omp.0=1
// expect eliminate: omp.0=0 omp.1=1
// expect transpose: omp.0=1
// expect padded: omp.0=1
// expect strided: omp.0=1
// expect planes: omp.0=1
// expect sized: omp=1
// expect falling: omp=1
// expect wavefront: omp=0
// expect rows_overlap: omp.0=0
// expect columns: omp.0=0 omp.1=1
// expect tiled: omp.0=1
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <stagecraft/stage.h>
#include <vector>

STAGED void product(const unsigned* a, const unsigned* b, unsigned* c, int n, int m) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j) {
      unsigned sum = 0;
      for (int k = 0; k < n; ++k) sum += a[i * n + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
}
// What the trips of an inner loop share is loaded ahead of it, but only if there are trips.
STAGED void product_by_rows(const unsigned* a, const unsigned* b, unsigned* c, int n) {
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j) c[i * n + j] += a[i * n + k] * b[k * n + j];
}
STAGED void scale_rows(const unsigned* __restrict factors, unsigned* __restrict a, int rows, int columns) {
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j) a[i * columns + j] *= factors[i];
}
STAGED void eliminate(unsigned* a, int n) {
  for (int k = 0; k < n; ++k)
    for (int i = k + 1; i < n; ++i)
      for (int j = k + 1; j < n; ++j) a[i * n + j] -= a[i * n + k] * a[k * n + j];
}
STAGED void transpose(const unsigned* __restrict from, unsigned* __restrict to, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i)
    for (std::size_t j = 0; j < n; ++j) to[j * n + i] = from[i * n + j];
}
STAGED void padded(unsigned* a, int n) {
  for (int i = 1; i <= n; ++i)
    for (int j = 1; j <= n; ++j) a[i * (n + 2) + j] += a[i * (n + 2) + j - 1];
}
STAGED void strided(unsigned* a, int rows, int columns, int stride) {
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j) a[i * stride + j] = a[i * stride + j] * 3 + i;
}
STAGED void planes(unsigned (*a)[10][20], int n) {
  for (int i = 0; i < n; ++i)
    for (stage::dyn<int> j = 1; j < 10; ++j)
      for (stage::dyn<int> k = 0; k < 20; ++k) a[i][j][k] += a[i][j - 1][k];
}
STAGED void sized(const unsigned* in, unsigned* out, std::size_t n) {
  for (std::size_t i = 1; i + 1 < n; ++i) out[i] = in[i - 1] + in[i + 1];
}
STAGED void falling(unsigned* a, int n) {
  for (int i = n - 1; i >= 1; i -= 2) a[i] += a[i - 1];
}
STAGED void wavefront(unsigned* a, int n) {
  for (int i = 1; i < n; ++i)
    for (int j = 1; j < n; ++j) a[i * n + j] = a[(i - 1) * n + j] + a[i * n + j - 1];
}
STAGED void rows_overlap(unsigned* a, int n) {
  for (int i = 0; i < n - 1; ++i)
    for (int j = 0; j <= n; ++j) a[i * n + j] = a[i * n + j] * 5 + i;
}
STAGED void columns(unsigned* a, int n) {
  for (int i = 1; i < n; ++i)
    for (int j = 0; j < n; ++j) a[i * n + j] += a[(i - 1) * n + j];
}
STAGED void tiled(const unsigned* from, unsigned* to, int n) {
  for (int top = 0; top < n; top += 16)
    for (int left = 0; left < n; left += 16)
      for (int i = top; i < std::min(top + 16, n); ++i)
        for (int j = left; j < std::min(left + 16, n); ++j) to[i * n + j] += from[j * n + i];
}

int main() {
  for (const int n : {0, 3, 250}) {
    std::vector<unsigned> a(n * n + 1), b(n * n + 1);
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = i * 2654435761u;
    const auto show = [&] {
      unsigned hash = 0;
      for (std::size_t i = 0; i < a.size(); ++i) hash = (hash * 31 + a[i]) * 7 + b[i];
      std::printf("%u ", hash);
    };
    product(a.data(), a.data(), b.data(), n / 4, n / 2), show();
    product(a.data(), b.data(), b.data(), n / 4, n / 2), show();
    product_by_rows(a.data(), a.data(), b.data(), n / 2), show();
    product_by_rows(b.data(), a.data(), b.data(), n / 2), show();
    scale_rows(a.data(), b.data(), n, n), show();
    scale_rows(nullptr, b.data(), n * 10'000, 0), show();
    eliminate(a.data(), n), show();
    transpose(a.data(), b.data(), n), show();
    padded(b.data(), n - 2), show();
    strided(b.data(), n, n, n), show();
    strided(b.data(), n, n, n / 2), show();
    planes(reinterpret_cast<unsigned(*)[10][20]>(b.data()), n * n / 200), show();
    sized(a.data(), b.data(), n * n), show();
    sized(b.data(), b.data(), n * n), show();
    falling(b.data(), n * n), show();
    wavefront(b.data(), n), show();
    rows_overlap(b.data(), n), show();
    tiled(a.data(), b.data(), n), show();
    columns(b.data(), n), show();
  }
}
