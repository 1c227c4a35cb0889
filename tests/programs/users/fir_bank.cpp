// A bank of filters whose taps are designed at build time, with run-time state in a struct.
// expect process: loops=1 fmul<=12
#include <stagecraft/stage.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

using stage::static_;

enum class Window { Rectangle, Hann, Hamming };

double window_at(Window kind, int i, int n) {
  const double phase = 2 * std::numbers::pi * i / (n - 1);
  switch (kind) {
    case Window::Rectangle:
      return 1;
    case Window::Hann:
      return 0.5 - 0.5 * std::cos(phase);
    case Window::Hamming:
      return 0.54 - 0.46 * std::cos(phase);
  }
  return 0;
}

std::vector<float> low_pass(int n, double cutoff, Window kind) {
  std::vector<float> taps(n);
  for (int i = 0; i < n; ++i) {
    const double t = i - (n - 1) / 2.0;
    taps[i] = (t == 0 ? 2 * cutoff : std::sin(2 * std::numbers::pi * cutoff * t) / (std::numbers::pi * t)) * window_at(kind, i, n);
  }
  const float sum = std::accumulate(taps.begin(), taps.end(), 0.0f);
  for (auto& tap : taps) tap /= sum;
  return taps;
}

constexpr int kLength = 7;

struct State {
  float history[kLength] = {};
  float peak = 0;
  long samples = 0;
};

float convolve(const std::vector<float>& taps, const float* history) {
  float y = 0;
  for (std::size_t i = 0; i < taps.size(); ++i)
    if (std::fabs(taps[i]) > 1e-6f) y += taps[i] * history[i];
  return y;
}

STAGED void process(State& state, const float* in, float* low, float* high, int count) {
  const static_<std::vector<float>> narrow = low_pass(kLength, 0.1, Window::Hann);
  const auto wide = low_pass(kLength, 0.3, Window::Hamming);
  for (int n = 0; n < count; ++n) {
    for (int i = kLength - 1; i > 0; --i) state.history[i] = state.history[i - 1];
    state.history[0] = in[n];
    low[n] = convolve(narrow, state.history);
    high[n] = std::clamp(in[n] - convolve(wide, state.history), -1.0f, 1.0f);
    state.peak = std::max(state.peak, std::abs(low[n]));
  }
  state.samples += count;
}

STAGED float energy(std::span<const float> signal) {
  float total = 0;
  for (float x : signal) total += x * x;
  return signal.empty() ? 0 : std::sqrt(total / signal.size());
}

int main() {
  State state;
  std::array<float, 32> in{}, low{}, high{};
  for (int i = 0; i < 32; ++i) in[i] = std::sin(i * 0.9f) + (i % 5) * 0.25f;
  process(state, in.data(), low.data(), high.data(), 20);
  process(state, in.data() + 20, low.data() + 20, high.data() + 20, 12);
  for (int i = 0; i < 32; ++i) std::printf("%a %a\n", low[i], high[i]);
  std::printf("%a %ld %a %a\n", state.peak, state.samples, energy(low), energy({}));
}
