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
  const double value = before[0];
  const double result = 0.0 + 0.25 * (0.0 + value);
  double value_2 = before[1];
  double result_2 = value + 0.25 * (0.0 - 2.0 * value + value_2);
  double value_3 = before[2];
  double result_3 = value_2 + 0.25 * (value - 2.0 * value_2 + value_3);
  double sum = result + 0.25 * (0.0 - 2.0 * result + result_2);
  double sum_2 = result_2 + 0.25 * (result - 2.0 * result_2 + result_3);
  for (int i = 0; i < size; ++i) {
    const double value_4 = before[i + 3];
    const double result_4 = value_3 + 0.25 * (value_2 - 2.0 * value_3 + value_4);
    const double result_5 = result_3 + 0.25 * (result_2 - 2.0 * result_3 + result_4);
    after[i] = sum_2 + 0.25 * (sum - 2.0 * sum_2 + result_5);
    value_2 = value_3;
    result_2 = result_3;
    value_3 = value_4;
    result_3 = result_4;
    sum = sum_2;
    sum_2 = result_5;
  }
}

int main() {
  constexpr int size = 9;
  const double before[size + steps] = {0, 0, 0, 0, 64};
  double after[size] = {};
  diffuse(before, after, size);
  for (const double heat : after) std::printf("%g\n", heat);
}
