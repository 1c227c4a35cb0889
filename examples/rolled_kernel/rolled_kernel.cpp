// One step of a random walk on a graph that is known at build time. The first stage skips the missing links, which
// would leave a statement for each link. `stage::roll()` packs those into tables and two loops: compressed rows,
// without anyone writing the format.
// expect walk: loops=2 fmul=1
// standalone: yes
#include <stagecraft/stage.h>

#include <cstdio>

constexpr int nodes = 24;

bool is_linked(int from, int to) { return to == (from + 1) % nodes || (from * from + 3 * to) % 11 == 0; }

double chance(int from, int to) {
  int links = 0;
  for (int other = 0; other < nodes; ++other) links += is_linked(from, other);
  return is_linked(from, to) ? 1.0 / links : 0;
}

extern "C" STAGED void walk(const double* now, double* next) {
  stage::roll();
  for (int to = 0; to < nodes; ++to) {
    double sum = 0;
    for (int from = 0; from < nodes; ++from)
      if (chance(from, to) != 0) sum += chance(from, to) * now[from];
    next[to] = sum;
  }
}

int main() {
  double even[nodes] = {1};
  double odd[nodes] = {};
  for (int step = 0; step < 5; ++step) {
    walk(even, odd);
    walk(odd, even);
  }
  for (const double share : even) std::printf("%.4f\n", share);
}
