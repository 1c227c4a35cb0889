// The Shonan challenge for sparse vectors: the algebra is written once, on maps from positions to entries. Which
// entries exist is known in the first stage and their values in the second, so only the arithmetic is left.
// expect energy: loops=0 branches=0 calls=0 fmul<=7
#include <stagecraft/stage.h>

#include <cstdio>
#include <map>
#include <vector>

using stage::dyn;
using SparseVector = std::map<int, dyn<double>>;

SparseVector unpack(const std::vector<int>& positions, const double* values) {
  SparseVector vector;
  for (unsigned i = 0; i < positions.size(); ++i) vector[positions[i]] = values[i];
  return vector;
}

/// `scale * x + y`
SparseVector scaled_sum(dyn<double> scale, const SparseVector& x, SparseVector y) {
  for (const auto& [position, entry] : x) {
    if (y.count(position) != 0)
      y[position] += scale * entry;
    else
      y[position] = scale * entry;
  }
  return y;
}

dyn<double> dot(const SparseVector& x, const SparseVector& y) {
  dyn<double> sum = 0;
  for (const auto& [position, entry] : x)
    if (y.count(position) != 0) sum += entry * y.at(position);
  return sum;
}

STAGED double energy(double scale, const double* x_values, const double* y_values) {
  const double y_values_0 = y_values[0];
  const double entry = y_values[1];
  const double y_values_2 = y_values[2];
  const double entry_2 = y_values[3];
  const double entry_3 = y_values_0 + scale * x_values[1];
  const double entry_4 = y_values_2 + scale * x_values[2];
  return 0.0 + entry_3 * y_values_0 + entry * entry + entry_4 * y_values_2 + entry_2 * entry_2;
}

int main() {
  const double x[] = {1, 2, 3};
  const double y[] = {0.5, 4, -1, 2};
  std::printf("%g\n", energy(10, x, y));
}
