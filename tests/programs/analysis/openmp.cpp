// A loop under an OpenMP directive keeps the directive and its clauses, and its body is staged.
// cxxflags: -fopenmp
// keeps sharpen: "#pragma omp parallel for reduction(+ : energy) num_threads(2)"
// lacks sharpen: "taps"
// keeps histogram: "omp atomic" "schedule(dynamic, 4)"
// keeps grid: "collapse(2)"
// keeps clauses: "firstprivate(" "lastprivate("
// keeps in_helper: "omp simd"
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <vector>

const int taps[] = {1, -4, 6, -4, 1};

STAGED long sharpen(const int* in, int* out, int n) {
  long energy = 0;
#pragma omp parallel for reduction(+ : energy) num_threads(2)
  for (int i = 0; i < n; ++i) {
    int sum = 0;
    for (int k = 0; k < 5; ++k) sum += taps[k] * in[i + k];
    out[i] = sum;
    energy += sum * sum;
  }
  return energy;
}

STAGED int histogram(const int* in, int n, int threads) {
  int counts[4] = {};
  int odd = 0;
#pragma omp parallel for schedule(dynamic, 4) num_threads(threads) if (n > 8) default(none) shared(in, n, odd) \
    reduction(+ : counts[0 : 4])
  for (int i = 0; i < n; ++i) {
    ++counts[in[i] & 3];
#pragma omp atomic
    odd += in[i] & 1;
  }
  return counts[0] * 1000000 + counts[1] * 10000 + counts[3] * 100 + odd;
}

STAGED void grid(int* out) {
#pragma omp parallel for collapse(2) num_threads(2)
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column) out[row * 4 + column] = row * taps[column];
}

STAGED int clauses(const int* in, int n) {
  int i;
  int scratch;
  int bias = taps[2];
  int last = -1;
  int most = 0;
  bool has_zero = false;
#pragma omp parallel for private(i, scratch) firstprivate(bias) lastprivate(last) reduction(max : most) num_threads(1)
  for (i = 0; i < n; ++i) {
    scratch = in[i] + ++bias;
    last = scratch;
    most = std::max(most, scratch);
    if (in[i] == 0) has_zero = true;
  }
  return last * 10000 + most * 100 + bias * 10 + (has_zero ? 1 : 0);
}

int dot(const int* in, int n, int scale) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; ++i) sum += in[i] * scale;
  return sum;
}

STAGED int in_helper(const int* in, int n) { return dot(in, n, taps[1]) + dot(in + 1, n, 3); }

STAGED int in_lambda(std::vector<int>& sizes, const int* in) {
  const auto weight = [in](int n) {
    int sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(2)
    for (int i = 0; i < n; ++i) sum += in[i];
    return sum;
  };
  std::transform(sizes.begin(), sizes.end(), sizes.begin(), weight);
  return sizes.back();
}

int main() {
  int in[68];
  int out[64];
  for (int i = 0; i < 68; ++i) in[i] = i * i % 17;
  const long energy = sharpen(in, out, 64);
  std::printf("%ld %d %d\n", energy, out[0], out[63]);
  grid(out);
  std::vector<int> sizes = {3, 40};
  std::printf("%d %d %d %d %d\n", histogram(in, 60, 2), out[11], clauses(in, 20), in_helper(in, 30), in_lambda(sizes, in));
}
