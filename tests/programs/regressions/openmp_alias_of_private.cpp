// A pointer leads to the original of a variable that a clause makes private.
// flags: -Wno-error=unstaged
// cxxflags: -fopenmp
#include <stagecraft/stage.h>

#include <cstdio>

STAGED int through_pointer(int* out) {  // warning: is not staged
  int t = 5;
  const int* original = &t;
#pragma omp parallel for firstprivate(t) num_threads(1)
  for (int i = 0; i < 2; ++i) {
    t += 2;
    out[i] = *original * 100 + t;
  }
  return out[1];
}

int main() {
  int out[2];
  std::printf("%d\n", through_pointer(out));
}
