// --static keeps a value known that inference would let go, and --dyn keeps a loop that it would unroll.
// flags: --static Toggle::sign --dyn repeat::times
// expect alternating: loops=1 calls=0 mul=0
// expect repeated: loops=1 calls=0
#include <cstdio>
#include <stagecraft/stage.h>

class Toggle {
 public:
  int apply(int x) {
    sign = -sign;
    return sign * x;
  }

 private:
  int sign = 1;
};

inline unsigned repeat(unsigned x, int times) {
  for (int i = 0; i < times; ++i) x = x * x + 1;
  return x;
}

STAGED int alternating(const int* values, int n) {
  Toggle toggle;
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += toggle.apply(values[i]);
  return sum;
}

STAGED unsigned repeated(unsigned x) { return repeat(x, 4); }

int main() {
  const int values[] = {1, 2, 4, 8, 16};
  for (int n = 0; n <= 5; ++n) std::printf("%d %u\n", alternating(values, n), repeated(n));
}
