// A gradient by 1,000 inputs takes at most four times the operations of its function, which has 7,991.
// flags: --fp=algebraic --roll=never -Wno-growth
// tolerance: 1e-9
// expect with_gradient: loops=0 branches=0 calls=0 fmul<=5000 fadd<=9000
#include <stagecraft/diff.h>

#include <cstdio>
constexpr int size = 1000;

struct Rosenbrock {
  template <class T>
  T operator()(const std::array<T, size>& x) const {
    T sum = 0;
    for (int i = 0; i + 1 < size; ++i) {
      const T valley = x[i + 1] - x[i] * x[i], miss = 1 - x[i];
      sum += 100 * valley * valley + miss * miss;
    }
    return sum;
  }
};

STAGED double with_gradient(const double* x, double* gradient) {
  const auto found = stage::diff::gradient<size>(Rosenbrock(), x);
  for (int i = 0; i < size; ++i) gradient[i] = found.gradient[i];
  return found.value;
}

int main() {
  static double x[size], gradient[size];
  for (int i = 0; i < size; ++i) x[i] = 0.001 * i;
  std::printf("%.17g\n", with_gradient(x, gradient));
  for (int i = 0; i < size; i += 37) std::printf("%.17g ", gradient[i]);
}
