// C gets its own copy of each constant that it reads, and keeps an entry's static locals.
// standalone: yes
#include <stagecraft/stage.h>

#include <array>
#include <cassert>
#include <cstdio>

struct Row {
  const char* name;
  float weights[2];
};

constexpr int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
constexpr std::array<short, 2> offsets = {7, 8};
const Row rows[] = {{"x", {1, 2}}, {"yz", {3, 4}}};

int sum(const int* values, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) total += values[i];
  return total;
}

extern "C" STAGED double look_up(int i) {
  const Row& row = rows[i];
  return grid[i][i + 1] + offsets[i] + row.weights[i] + row.name[0] + sum(grid[i], i + 2);
}

extern "C" STAGED float accumulate(int x) {
  static int total{3};
  static float history[2] = {};
  static bool is_odd = false;
  assert(x >= 0);
  is_odd = !is_odd;
  history[is_odd] += x;
  return (total += x) + history[1];
}

int main() {
  std::printf("%g %g\n", look_up(0), look_up(1));
  for (int x : {1, 2, 5}) std::printf("%g\n", accumulate(x));
}
