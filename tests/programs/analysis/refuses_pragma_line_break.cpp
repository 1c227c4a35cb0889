#include <stagecraft/stage.h>

STAGED void clear(int* a, int n) {
  stage::pragma("omp simd\nint injected;");  // error: line break
  for (int i = 0; i < n; ++i) a[i] = 0;
}
