// std::complex with dyn parts rounds as the plain build does, and meets first-stage and run-time complex numbers.
// expect spectrum: loops=0 calls.fft=0 calls.polar=0
// expect response: loops=0
// expect escape_time: loops=1
#include <stagecraft/stage.h>

#include <complex>
#include <cstdio>
#include <numbers>
#include <vector>
using Complex = std::complex<stage::dyn<double>>;

std::vector<Complex> fft(const std::vector<Complex>& x) {
  const std::size_t half = x.size() / 2;
  if (half == 0) return x;
  std::vector<Complex> even, odd, result(x.size());
  for (std::size_t i = 0; i < half; ++i) even.push_back(x[2 * i]), odd.push_back(x[2 * i + 1]);
  even = fft(even), odd = fft(odd);
  for (std::size_t k = 0; k < half; ++k) {
    const Complex turned = std::polar(1.0, -std::numbers::pi * k / half) * odd[k];
    result[k] = even[k] + turned;
    result[k + half] = even[k] - turned;
  }
  return result;
}

STAGED void spectrum(double* data) {
  std::vector<Complex> x;
  for (int i = 0; i < 8; ++i) x.emplace_back(data[2 * i], data[2 * i + 1]);
  x = fft(x);
  for (int i = 0; i < 8; ++i) data[2 * i] = x[i].real(), data[2 * i + 1] = x[i].imag();
}

STAGED std::complex<double> response(std::complex<double> s, const std::complex<double>* poles, double gain) {
  const std::complex<double> zero(0.5, -2);
  Complex h = gain * (s - zero);
  for (int i = 0; i < 2; ++i) h /= s - poles[i];
  return std::sqrt(h) + std::exp(h) * std::abs(h) + 2.0 * std::conj(h) / std::arg(h) + std::pow(h, 1.5);
}

STAGED int escape_time(double re, double im) {
  const Complex c(re, im);
  Complex z;
  int steps = 0;
  for (; std::norm(z) < 4 && z != c * 7.0 && steps < 10000; ++steps) z = z * z + c;
  return steps;
}

int main() {
  double data[16];
  for (int i = 0; i < 16; ++i) data[i] = 0.1 * i * i - i;
  spectrum(data);
  for (double value : data) std::printf("%a ", value);
  const std::complex<double> poles[] = {{-1, 3}, {-4, 0.1}};
  for (double x : {0.3, -0.8, 1.7}) {
    const std::complex<double> h = response({x, 1}, poles, 2);
    std::printf("%a %a %d\n", h.real(), h.imag(), escape_time(x, 0.4));
  }
}
