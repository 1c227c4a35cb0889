// The first stage uses up helpers, constants and parameters, and its temporaries must shadow nothing.
// clean: yes
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>

static int triangle(int n) { return n * (n + 1) / 2; }

namespace {
constexpr int order = 4;
const int weights[] = {1, 3, 3, 1};
constexpr bool is_biased = false;
int sum = 5;
float mean(int total, stage::static_<int> count) { return static_cast<float>(total) / static_cast<float>(count); }
}  // namespace

int or_zero(const int* p, int divisor) { return p == nullptr ? 0 : *p / divisor; }

STAGED int guarded(int x, int never) { return never != 0 ? or_zero(&x, 0) : or_zero(&sum, 1); }

struct Filter {
  int state = 0;
  STAGED std::string step(const int* in, int bias) {
    int weighted = sum;
    for (int i = 0; i < order; ++i) weighted += in[i] * weights[i];
    if (is_biased) weighted += bias;
    state += weighted * triangle(order);
    return std::to_string(mean(state, order));
  }
};

int main() {
  const int in[] = {2, 4, 6, 8};
  std::printf("%d\n", guarded(1, 0));
  std::puts(Filter().step(in, 1).c_str());
}
