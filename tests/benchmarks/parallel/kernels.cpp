// Staged twice, with and without --parallel, into the namespaces that VARIANT names.
#include <stagecraft/stage.h>

namespace VARIANT {

STAGED void product(const double* a, const double* b, double* c, int n) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) c[i * n + j] = 0;
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j) c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}

STAGED void jacobi(const double* a, const double* b, double* c, int n) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < n - 1; ++j)
      c[i * n + j] = (a[(i - 1) * n + j] + a[i * n + j - 1] + a[i * n + j + 1] + a[(i + 1) * n + j] - b[i * n + j]) / 4;
}

}  // namespace VARIANT
