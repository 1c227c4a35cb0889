#include <stdint.h>

extern "C" __host__ __device__ void sharpen(int n, const float* in, float* out);
static __device__ void sharpen_share(int n, const float* in, float* out, int64_t thread, int64_t threads);

extern "C" __host__ __device__ void sharpen(int n, const float* in, float* out) {
  for (int i = 0; i < n - 2; ++i) out[i] = -0.25f * in[i] + 1.5f * in[i + 1] + -0.25f * in[i + 2];
}

static __device__ void sharpen_share(int n, const float* in, float* out, int64_t thread, int64_t threads) {
  if (n >= 4) {
    const int64_t in_address = (int64_t)in;
    const int64_t n_as_long = n;
    const int64_t product = 4 * n_as_long;
    const int64_t out_address = (int64_t)out;
    if (in_address + product <= out_address || out_address + (product - 8) <= in_address) {
      const int value = (int)(n_as_long - 2);
      for (int64_t index = thread; index < value; index += threads) {
        const int i = (int)index;
        out[i] = -0.25f * in[i] + 1.5f * in[i + 1] + -0.25f * in[i + 2];
      }
      return;
    }
  }
  if (thread == 0) {
    for (int i = 0; i < n - 2; ++i) out[i] = -0.25f * in[i] + 1.5f * in[i + 1] + -0.25f * in[i + 2];
  }
}

__global__ void sharpen_kernel(int n, const float* in, float* out) {
  sharpen_share(n, in, out, blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x);
}

extern "C" cudaError_t sharpen_launch(int n, const float* in, float* out, cudaStream_t stream) {
  int blocks = 0, threads = 0;
  const cudaError_t error = cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, sharpen_kernel);
  if (error != cudaSuccess) return error;
  sharpen_kernel<<<blocks, threads, 0, stream>>>(n, in, out);
  return cudaGetLastError();
}
