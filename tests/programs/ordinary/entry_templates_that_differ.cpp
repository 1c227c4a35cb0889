// No condition tells these two instances apart, and their code differs, so neither may take the other's.
// flags: -Wno-error=unstaged
#include <stagecraft/stage.h>

#include <cstdio>

template <class Policy>
STAGED int repeat(int x) {  // warning: is not staged
  for (int i = 0; i < Policy::times; ++i) x += x;
  return x;
}

struct Twice {
  static constexpr int times = 2;
};
struct Thrice {
  static constexpr int times = 3;
};

int main() { std::printf("%d %d\n", repeat<Twice>(1), repeat<Thrice>(1)); }
