// A scalar result is copied before the destructors of the locals run.
#include <stagecraft/stage.h>

#include <cstdio>
#include <functional>

struct Guard {
  std::function<void()> action;
  ~Guard() { action(); }
};

struct Bump {
  int& target;
  ~Bump() { ++target; }
};

int bumped_too_late(int x) {
  int result = x;
  const Bump bump{result};
  return result;
}

STAGED int guarded(int x) {
  int result = bumped_too_late(x) + bumped_too_late(1);
  {
    const Guard guard{[&] { result *= 2; }};
    if (x > 3) return result;
  }
  return result;
}

int main() {
  for (int x : {1, 5}) std::printf("%d\n", guarded(x));
}
