// An inner loop's own exit leads straight to the end of an outer loop's object, and then out of the outer loop.
#include <cstdio>
#include <stagecraft/stage.h>

struct Noisy {
  int id;
  explicit Noisy(int id) : id(id) { std::printf("+%d ", id); }
  Noisy(const Noisy&) = delete;
  Noisy& operator=(const Noisy&) = delete;
  ~Noisy() { std::printf("-%d ", id); }
};

int left = 0;

STAGED int returns(int n) {
  for (stage::dyn<int> i = 0; i < n; ++i) {
    const Noisy noisy(i);
    if (i * i >= left) {
      while (left > 0) std::printf("%d ", --left);
      return 7;
    }
  }
  return -1;
}
STAGED void breaks(int n) {
  for (stage::dyn<int> i = 0; i < n; ++i) {
    const Noisy noisy(i);
    if (i * i >= left) {
      for (int j = 0; j < n; ++j) std::printf("%d ", j);
      break;
    }
  }
  std::puts("end");
}

int main() {
  for (int n = 1; n < 5; ++n) {
    left = n;
    std::printf("%d\n", returns(n));
    left = n;
    breaks(n);
  }
}
