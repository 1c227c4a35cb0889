// Nests come back as nests, ragged ones too, and cells go in and out of a requested loop through arrays.
// expect triangle: loops=2 ops<=16
// expect sparse_rows: loops=2 fmul=1
// expect with_empty_rows: loops=2 fmul=1
// expect dense_rows: loops=2 fmul=1
// expect on_cells: loops=1 fmul=1
// expect words: loops=1 calls=1
// expect objects: loops=1
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>

using stage::dyn;
using stage::static_;

STAGED void triangle(double* m) {
  stage::roll();
  for (int row = 0; row < 9; ++row)
    for (int column = 0; column <= row; ++column) m[row * 9 + column] += 0.5;
}

void multiply(const double* x, double* y, static_<int> shortest) {
  stage::roll();
  for (int row = 0; row < 20; ++row) {
    double sum = 0;
    for (int term = 0; term < shortest + row * row % 7; ++term) sum += 0.1 * (row - term) * x[(row + term * term) % 20];
    y[row] = sum;
  }
}

STAGED void sparse_rows(const double* x, double* y) { multiply(x, y, 1); }
STAGED void with_empty_rows(const double* x, double* y) { multiply(x, y, 0); }

STAGED void dense_rows(const double* x, double* y) {
  for (static_<int> row = 0; row < 12; ++row) {
    double sum = 0;
    for (static_<int> column = 0; column < 40; ++column) sum += 1.0 / (row + column + 3) * x[column];
    y[row] = sum;
  }
}

STAGED double on_cells(double x, double y) {
  const dyn<double> in[6] = {x, y, x + y, 2.5, x - y, x / y};
  dyn<double> out[6];
  stage::roll();
  for (int i = 0; i < 6; ++i) out[i] = in[i] * x;
  return out[0] - out[5] + out[3] / out[1] - out[2] + out[4];
}

STAGED void words(int n) {
  const char* const names[] = {"one", "two", "three", "four"};
  stage::roll();
  for (int i = 0; i < 4; ++i) std::printf("%s=%d ", names[i], n + i);
}

STAGED void objects(const char* text) {
  stage::roll();
  for (int i = 1; i < 6; ++i) {
    const std::string prefix(text, i);
    std::puts(prefix.c_str());
  }
}

int main() {
  double x[81], y[81] = {};
  for (int i = 0; i < 81; ++i) x[i] = 1.0 / (i + 1);
  triangle(x);
  sparse_rows(x, y);
  with_empty_rows(y, x);
  dense_rows(x, x);
  for (const double value : x) std::printf("%a ", value);
  std::printf("%a\n", on_cells(0.3, 7));
  words(4);
  objects("staging");
}
