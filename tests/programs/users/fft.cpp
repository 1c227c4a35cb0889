// A recursive FFT on cells, and a sorting network that is found at build time.
// expect fft8: loops=0 branches=0
// expect median5: loops=0
#include <stagecraft/stage.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

using stage::dyn;

struct Complex {
  dyn<double> re = 0, im = 0;
};

Complex operator+(const Complex& a, const Complex& b) { return {a.re + b.re, a.im + b.im}; }
Complex operator-(const Complex& a, const Complex& b) { return {a.re - b.re, a.im - b.im}; }

Complex rotate(const Complex& z, int k, int n) {
  if (k == 0) return z;
  if (4 * k == n) return {z.im, -z.re};
  const double c = std::cos(-2 * M_PI * k / n), s = std::sin(-2 * M_PI * k / n);
  return {z.re * c - z.im * s, z.re * s + z.im * c};
}

std::vector<Complex> fft(std::vector<Complex> x) {
  const int n = static_cast<int>(x.size());
  if (n == 1) return x;
  std::vector<Complex> even, odd;
  for (int i = 0; i < n; ++i) (i % 2 == 0 ? even : odd).push_back(x[i]);
  even = fft(std::move(even));
  odd = fft(std::move(odd));
  for (int k = 0; k < n / 2; ++k) {
    const Complex t = rotate(odd[k], k, n);
    x[k] = even[k] + t;
    x[k + n / 2] = even[k] - t;
  }
  return x;
}

STAGED void fft8(const double (&in)[8], Complex* out) {
  std::vector<Complex> x;
  for (double sample : in) x.push_back({sample});
  int i = 0;
  for (const Complex& z : fft(x)) out[i++] = z;
}

std::vector<std::pair<int, int>> network(int n) {
  std::vector<std::pair<int, int>> steps;
  for (int round = 0; round < n; ++round)
    for (int i = round % 2; i + 1 < n; i += 2) steps.emplace_back(i, i + 1);
  return steps;
}

STAGED int median5(std::array<int, 5> values) {
  std::array<dyn<int>, 5> v = values;
  for (auto [a, b] : network(5))
    if (v[b] < v[a]) std::swap(v[a], v[b]);
  return v[2];
}

int main() {
  const double in[8] = {1, -2, 3.5, 0, 0.25, 7, -1, 2};
  Complex out[8];
  fft8(in, out);
  for (const Complex& z : out) std::printf("%a %a\n", z.re, z.im);
  std::array<int, 5> values = {1, 2, 2, 5, 9};
  int total = 0;
  do total += median5(values);
  while (std::next_permutation(values.begin(), values.end()));
  std::printf("%d\n", total);
}
