// An array of objects whose lifetime is no scope of the second stage.
// flags: --control=goto
#include <cstdio>
#include <stagecraft/stage.h>

struct Noisy {
  int id;
  ~Noisy() { std::printf("~%d ", id); }
};

STAGED int pick(int x) {
  for (int i = 0; i < x; ++i) {
    Noisy pair[2] = {{i}, {7}};
    if (pair[x & 1].id == 2) return i;
    ++pair[i & 1].id;
  }
  return -1;
}

int main() {
  for (int x = 0; x < 5; ++x) std::printf("%d\n", pick(x));
}
