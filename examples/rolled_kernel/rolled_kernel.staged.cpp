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
  static const unsigned char counts[24] = {4, 1, 5, 1, 1, 1, 5, 6, 5, 1, 5, 4, 1, 5, 1, 1, 1, 5, 6, 5, 1, 5, 4, 1};
  static const unsigned char starts[24] = {0,  4,  5,  10, 11, 12, 13, 18, 24, 29, 30, 35,
                                           39, 40, 45, 46, 47, 48, 53, 59, 64, 65, 70, 74};
  static const double factors[75] = {
      0.25, 0.25, 0.25, 0.3333333333333333, 0.25, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.25, 0.3333333333333333, 0.25, 0.25, 0.25,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333, 0.3333333333333333,
      0.25, 0.25, 0.3333333333333333, 0.25, 0.25,
  };
  static const unsigned char now_index[75] = {
      0, 11, 22, 23, 0, 1, 4, 7, 15, 18, 2, 3, 4, 2, 5, 9, 13, 20, 1, 6, 10, 12, 21, 23, 3, 7, 8, 14, 19, 8,
      5, 6, 9, 16, 17, 0, 10, 11, 22, 11, 4, 7, 12, 15, 18, 13, 14, 15, 2, 9, 13, 16, 20, 1, 10, 12, 17, 21,
      23, 3, 8, 14, 18, 19, 19, 5, 6, 16, 17, 20, 0, 11, 21, 22, 22,
  };
  for (int i = 0; i < 24; ++i) {
    double sum = 0.0;
    for (int j = 0; j < counts[i]; ++j) {
      const unsigned char starts_i = starts[i];
      sum += factors[starts_i + j] * now[now_index[starts_i + j]];
    }
    next[i] = sum;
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
