// A filter whose taps are known. With --emit=cuda its loop becomes a kernel, and each thread takes some of the trips.
// output gpu.staged.cu: --emit=cuda
#include <stagecraft/stage.h>

#include <cstdio>

STAGED void sharpen(int n, const float* in, float* out) {
  const float taps[] = {-0.25F, 1.5F, -0.25F};
  for (int i = 0; i < n - 2; ++i) {
    float sum = taps[0] * in[i];
    for (int k = 1; k < 3; ++k) sum += taps[k] * in[i + k];
    out[i] = sum;
  }
}

int main() {
  const float in[] = {0, 0, 0, 4, 4, 4};
  float out[4];
  sharpen(6, in, out);
  for (const float value : out) std::printf("%g\n", value);
}
