// A const member is no constant if its initializer has an effect, however that hides.
// lacks read: "this->twice" "this->pair"
#include <stagecraft/stage.h>

#include <cstdio>
#include <cstdlib>

int counter = 1;
int next() { return counter++; }
int (*const source)() = next;

template <int N>
struct Base {
  Base() {}
  const int twice = 2 * N;
  const int pair[2] = {N, N + 1};
};

struct Device : Base<3> {
  Device() {}
  STAGED int read(int x) const { return twice * x + pair[x & 1] + number + 100 * noise; }

  const int number = source();
  const int noise = std::rand() % 7;
};

int main() {
  const Device first, second;
  std::printf("%d %d\n", first.read(1), second.read(2));
}
