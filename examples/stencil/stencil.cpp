// The Shonan challenge for stencils: three time steps of heat diffusion, fused into one sweep. Each step keeps its
// last two inputs in first-stage cells, so the arrays between the steps become a few variables.
// expect diffuse: loops=1 calls=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <vector>

using stage::dyn;

constexpr int steps = 3;

/// One time step, as a filter that lags its input by one cell. What lies left of the rod is cold.
struct Diffusion {
  dyn<double> left = 0;
  dyn<double> middle = 0;

  dyn<double> feed(dyn<double> right) {
    const dyn<double> result = middle + 0.25 * (left - 2 * middle + right);
    left = middle;
    middle = right;
    return result;
  }
};

dyn<double> feed_all(std::vector<Diffusion>& pipeline, dyn<double> value) {
  for (Diffusion& step : pipeline) value = step.feed(value);
  return value;
}

/// Reads `size + steps` cells, and writes `size`.
STAGED void diffuse(const double* before, double* after, int size) {
  std::vector<Diffusion> pipeline(steps);
  for (int i = 0; i < steps; ++i) feed_all(pipeline, before[i]);
  for (int i = 0; i < size; ++i) after[i] = feed_all(pipeline, before[i + steps]);
}

int main() {
  constexpr int size = 9;
  const double before[size + steps] = {0, 0, 0, 0, 64};
  double after[size] = {};
  diffuse(before, after, size);
  for (const double heat : after) std::printf("%g\n", heat);
}
