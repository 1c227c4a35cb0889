// stage::side_by_side() makes one vector loop of like trips, to the same bits. Other trips stay unrolled, with a warning.
// standalone: yes
// expect legs: loops=1 omp=1 fmul=3
// expect two_rounds: loops=1 fmul=2
// expect rearranged: loops=2
// expect in_a_loop: loops=2 omp=1
// expect whole_vectors: loops=1 fmul=2
// expect used_later: loops=1
// expect chained: loops=0
// expect overlapping: loops=0
// expect branching: loops=0
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;

// Six trips get eight lanes. A constant that differs becomes a table, and the product with 1 folds in all.
extern "C" STAGED void legs(const double* angle, double scale, double* reach) {
  const double length[] = {0.3, 0.3, 0.4, 0.4, 0.5, 0.5}, gear[] = {1, 1, 1, 1, 1, 1};
  dyn<double> angles[6];
  for (int i = 0; i < 6; ++i) angles[i] = angle[i];
  stage::side_by_side();
  for (int i = 0; i < 6; ++i) reach[i] = angles[i] * gear[i] * length[i] * (scale * scale) - 1;
}

extern "C" STAGED float two_rounds(const float* x) {
  dyn<float> y[4];
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = x[i] * x[i + 4];
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = y[i] * y[i] + static_cast<float>(static_cast<int>(y[i]));
  return y[0] - y[1] + y[2] - y[3];
}

extern "C" STAGED double rearranged(const double* x) {
  dyn<double> y[4], z[4];
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = x[i] * 3;
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) z[i] = y[i] / y[3 - i];
  return x[0] > 0 ? z[0] + z[1] : z[2] - y[3];
}

extern "C" STAGED double in_a_loop(double x, int count) {
  dyn<double> y[2] = {x, 1};
  for (int step = 0; step < count; ++step) {
    stage::side_by_side();
    for (int i = 0; i < 2; ++i) y[i] = y[i] * 0.5 + x;
  }
  return y[0] - y[1];
}

// The loop itself stores these.
extern "C" STAGED void whole_vectors(const double* x, double* y) {
  dyn<double> own[4];
  for (int i = 0; i < 4; ++i) own[i] = x[i] + y[3 - i];
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = own[i] * own[i], y[4 + i] = own[i] * 3;
  y[1] += y[6];
}

// A trip's second store is to the place of the next one's first, and the two arrays may be one.
extern "C" STAGED void clashing(double x, double* y, double* z) {
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = x * (i + 2), y[i + 1] = x - i;
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[5 + i] = x / (i + 2), z[i] = x + i;
}

extern "C" STAGED double used_later(const double* x, int* calls) {
  dyn<double> y[4];
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = x[i] * x[i];
  if (x[0] > 0) ++*calls;
  return y[1] - y[2];
}

extern "C" STAGED double chained(const double* x) {
  double sum = 0;
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) sum += x[i];  // warning: needs a result of another
  return sum;
}

extern "C" STAGED void overlapping(const double* x, double* y) {
  stage::side_by_side();
  for (int i = 0; i < 4; ++i) y[i] = x[i] * 2;  // warning: reads memory after
}

extern "C" STAGED void branching(double x, double* y) {
  stage::side_by_side();
  for (int i = 0; i < 2; ++i)  // warning: branches at run time
    if (x > i) y[i] = x;
}

int main() {
  double x[] = {0.1, -0.7, 1.3, 2.9, -4.1, 0.6}, y[6];
  const float f[] = {1.5F, 2.25F, -3, 0.1F, 7, 0.3F, 2, 9};
  legs(x, 1.1, y);
  overlapping(x, x + 1), branching(0.5, x + 4);
  for (int i = 0; i < 6; ++i) std::printf("%a %a\n", x[i], y[i]);
  double wide[10] = {1, 2, 3, 4};
  int calls = 0;
  whole_vectors(x, wide);
  for (const double each : wide) std::printf("%a ", each);
  clashing(0.7, wide, wide + 6);
  for (const double each : wide) std::printf("%a ", each);
  std::printf("%a\n", used_later(x, &calls));
  std::printf("%a %a %a %a %a\n", two_rounds(f), rearranged(x), rearranged(y), in_a_loop(0.3, 5), chained(y));
}
