// A pragma stays on what it marks, in the entry and in a helper that is unfolded.
// keeps: "#pragma GCC ivdep" "#pragma GCC unroll 4" "#pragma HLS pipeline II=1" "-Wfloat-equal"
#include <stagecraft/stage.h>

#include <cstdio>

int total(const int* in, int n, stage::static_<int> weight) {
  int sum = 0;
  _Pragma("GCC unroll 4") for (int i = 0; i < n; ++i) sum += in[i] * weight;
  return sum;
}

STAGED int blend(int* out, const int* in, int n, double x) {
#pragma GCC ivdep
  for (int i = 0; i < n; ++i) out[i] += in[i];
  for (int i = 0; i < n; ++i) {
#pragma HLS pipeline II=1
    out[i] *= 3;
  }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wfloat-equal"
  if (x == 0.5) return 0;
#pragma GCC diagnostic pop
  return total(out, n, 7);
}

int main() {
  int a[] = {1, 2, 3, 4, 5};
  const int b[] = {10, 20, 30, 40, 50};
  std::printf("%d\n", blend(a, b, 5, 0.5));
  std::printf("%d\n", blend(a, b, 5, 1));
}
