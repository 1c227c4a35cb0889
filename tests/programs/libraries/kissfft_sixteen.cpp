// The C++ KISS FFT of a known size makes its plan at build time, and leaves the butterflies with their twiddles as constants.
// flags: --roll=never
// tolerance: 1e-12
// expect fft16: loops=0 calls.transform=0 calls.kf_bfly4=0 calls.exp=0 calls.cos=0 calls.sin=0 ops>=64
// lacks fft16: "kissfft<" "std::vector"
// lacks fft4: "kissfft<"
#include <complex>
#include <cstdio>
#include <kissfft/kissfft.hh>
#include <stagecraft/stage.h>

STAGED void fft16(const std::complex<double>* in, std::complex<double>* out) {
  const kissfft<double> plan(16, false);
  plan.transform(in, out);
}

// A complex float travels as a vector.
STAGED void fft4(const std::complex<float>* in, std::complex<float>* out) { kissfft<float>(4, false).transform(in, out); }

int main() {
  std::complex<float> few[4] = {{1, 2}, {3, 4}, {-5, 6}, {7, 0.5f}}, bins[4];
  fft4(few, bins);
  for (const auto& bin : bins) std::printf("%.4f %.4f\n", bin.real(), bin.imag());
  std::complex<double> in[16], out[16];
  for (int i = 0; i < 16; ++i) in[i] = {i * i % 7 - 2.5, 0.25 * (i % 5)};
  fft16(in, out);
  for (const auto& bin : out) std::printf("%.14f %.14f\n", bin.real(), bin.imag());
}
