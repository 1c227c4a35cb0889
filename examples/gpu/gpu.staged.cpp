// A filter whose taps are known. With --emit=cuda its loop becomes a kernel, and each thread takes some of the trips.
// output gpu.staged.cu: --emit=cuda
#include <stagecraft/stage.h>

#include <cstdio>

STAGED void sharpen(int n, const float* in, float* out) {
  for (int i = 0; i < n - 2; ++i) out[i] = -0.25f * in[i] + 1.5f * in[i + 1] + -0.25f * in[i + 2];
}

int main() {
  const float in[] = {0, 0, 0, 4, 4, 4};
  float out[4];
  sharpen(6, in, out);
  for (const float value : out) std::printf("%g\n", value);
}
