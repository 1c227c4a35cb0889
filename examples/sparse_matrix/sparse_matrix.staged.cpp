// The Shonan challenge for hidden Markov models: multiply a known matrix by a vector. A sparse row is unrolled, so
// that its zeros cost nothing, and a dense row stays a loop over a table.
// expect step: loops=1 calls=0 fmul<=6
#include <stagecraft/stage.h>

#include <cstdio>

using stage::dyn;

constexpr int states = 5;
constexpr int most_unrolled_terms = 3;
using Matrix = double[states][states];

[[maybe_unused]] constexpr Matrix transitions = {
    {0.5, 0, 0, 0.5, 0},  //
    {0, 0, 1, 0, 0},      //
    {0, 0.25, 0, 0, 0},   //
    {0.1, 0.2, 0.3, 0.1, 0.3}, {0, 0, 0.75, 0, 0.25},
};

int count_nonzero(const Matrix& matrix, int row) {
  int count = 0;
  for (const double entry : matrix[row]) count += entry != 0;
  return count;
}

void multiply(const Matrix& matrix, const double* vector, double* product) {
  for (int row = 0; row < states; ++row) {
    double sum = 0;
    if (count_nonzero(matrix, row) <= most_unrolled_terms) {
      for (int column = 0; column < states; ++column)
        if (matrix[row][column] != 0) sum += matrix[row][column] * vector[column];
    } else {
      for (dyn<int> column = 0; column < states; ++column) sum += matrix[row][column] * vector[column];
    }
    product[row] = sum;
  }
}

STAGED void step(const double* now, double* next) {
  static const double matrix[5] = {0.1, 0.2, 0.3, 0.1, 0.3};
  next[0] = 0.0 + 0.5 * now[0] + 0.5 * now[3];
  next[1] = 0.0 + now[2];
  next[2] = 0.0 + 0.25 * now[1];
  double sum = 0.0;
  for (int column = 0; column < 5; ++column) sum += matrix[column] * now[column];
  next[3] = sum;
  next[4] = 0.0 + 0.75 * now[2] + 0.25 * now[4];
}

int main() {
  double now[states] = {1, 2, 3, 4, 5};
  double next[states] = {};
  step(now, next);
  step(next, now);
  for (const double value : now) std::printf("%g\n", value);
}
