#include <fftw3.h>

#include <array>
#include <complex>
#include <kissfft/kissfft.hh>
#include <string>

#include "trial.h"

using Complex = std::complex<float>;

TIMED STAGED void fft16(const Complex* in, Complex* out) { kissfft<float>(16, false).transform(in, out); }
TIMED STAGED void fft64(const Complex* in, Complex* out) { kissfft<float>(64, false).transform(in, out); }
TIMED STAGED void fft256(const Complex* in, Complex* out) { kissfft<float>(256, false).transform(in, out); }

template <int size>
void measure(void (*entry)(const Complex*, Complex*)) {
  struct alignas(64) Signal : std::array<Complex, size> {};
  const auto signals = trial::inputs([] {
    Signal signal;
    for (Complex& each : signal) each = {static_cast<float>(trial::real()), static_cast<float>(trial::real())};
    return signal;
  });
  const std::string name = std::to_string(size);
  trial::measure<Signal>(name.c_str(), signals, [&](auto& in, Signal& out) { entry(in.data(), out.data()); });
  const kissfft<float> plan(size, false);
  trial::measure<Signal>((name + "/prepared").c_str(), signals,
                         [&](auto& in, Signal& out) { plan.transform(in.data(), out.data()); });
  const auto raw = [](const Signal& signal) {
    return reinterpret_cast<fftwf_complex*>(const_cast<Complex*>(signal.data()));
  };
  Signal from, to;
  const fftwf_plan peer = fftwf_plan_dft_1d(size, raw(from), raw(to), FFTW_FORWARD, FFTW_MEASURE);
  trial::measure<Signal>((name + "/FFTW").c_str(), signals,
                         [&](auto& in, Signal& out) { fftwf_execute_dft(peer, raw(in), raw(out)); });
}

int main() {
  measure<16>(fft16);
  measure<64>(fft64);
  measure<256>(fft256);
}
