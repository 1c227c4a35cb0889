// Rolling, ranges and folding leave a handler the values that a throw left behind.
// flags: --parallel
#include <cstdio>
#include <stagecraft/stage.h>
#include <stdexcept>
#include <vector>

struct Progress {
  int stage, value;
};

STAGED int rolled(const std::vector<int>& x) {
  int total = 0;
  stage::roll();
  for (stage::static_<int> i = 0; i < 6; ++i) {
    try {
      total += i;
      total += x.at(i * 2);
    } catch (const std::out_of_range&) {
      total *= 2;
    }
  }
  return total;
}

STAGED int overwritten(const std::vector<int>& x) {
  Progress progress = {0, 0};
  int seen[2] = {0, 0};
  try {
    progress.stage = seen[0] = 1;
    progress.value = x.at(1);
    progress.stage = seen[1] = 2;
    progress.value += x.at(3);
    progress.stage = seen[0] = 3;
  } catch (const std::out_of_range&) {
    if (progress.stage == 0) return -1;
  }
  return progress.stage * 10000 + seen[0] * 1000 + seen[1] * 100 + progress.value;
}

// The step of `next++` is all that stands between the store and the `try`.
STAGED int stepped(const std::vector<int>& x, int* log, int next) {
  log[next++] = 7;
  try {
    return x.at(next);
  } catch (const std::out_of_range&) {
    return -next;
  }
}

int main() {
  int log[2] = {};
  for (const int size : {0, 2, 5, 12}) {
    const std::vector<int> x(size, 3);
    std::printf("%d %d %d\n", rolled(x), overwritten(x), stepped(x, log, 1));
  }
}
