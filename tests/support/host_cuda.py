"""Running the output of --emit=cuda without a GPU."""

import re

# Runs a grid's threads one after another, from the last to the first.
HOST_CUDA = """\
#define __host__
#define __device__
#define __global__
#define SHARED malloc
enum cudaError_t { cudaSuccess };
using cudaStream_t = void*;
struct { unsigned x; } blockIdx, blockDim, threadIdx, gridDim;
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel) {
  *blocks = 2, *threads = 3;
  return cudaSuccess;
}
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
#define EACH_THREAD(blocks, threads, bytes, stream)             \\
  for (blockIdx.x = gridDim.x = blocks; blockIdx.x-- > 0;)      \\
    for (threadIdx.x = blockDim.x = threads; threadIdx.x-- > 0;)
"""


def on_host(cuda: str) -> str:
    return HOST_CUDA + re.sub(r"(\w+)<<<(.*?)>>>", r"EACH_THREAD(\2) \1", cuda, flags=re.DOTALL)
