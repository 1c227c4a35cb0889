// An input for both plug-ins.
#include <stagecraft/stage.h>

#include <cstdio>

STAGED double settle(double x, double limit) {
  const double weights[] = {2, 4, 16};
  while (x > limit) {
    double next = 0;
    for (const double weight : weights) next += x / weight;
    x = next;
  }
  return x;
}

int main() { std::printf("%.17g\n", settle(1000, 1)); }
