#include <cstdio>

#include "filter.h"

int main() {
  const double samples[] = {4, 8, 0, 12, 4, 8};
  double results[6] = {};
  const int count = smooth(samples, 6, results);
  for (int at = 0; at < count; ++at) std::printf("%g\n", results[at]);
}
