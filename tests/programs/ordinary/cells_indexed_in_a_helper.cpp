// Cells become memory where a helper indexes them with a run-time value, or a run-time call gets their address.
#include <stagecraft/stage.h>

#include <cstdio>
#include <vector>

int pick(const stage::dyn<int>* cells, int at) { return cells[at]; }

[[gnu::noinline]] void clear_first(int* values) { values[0] = 0; }

struct Table {
  stage::dyn<int> rows[3];
  int size;
};

STAGED int choose(int x, int at) {
  stage::dyn<int> row[3] = {x, x + 1, x + 2};
  std::vector<stage::dyn<int>> more = {x, 2 * x, 3 * x};
  Table table{{1, x, 3}, 3};
  clear_first(row);
  table.rows[at] += table.size;
  return pick(row, at) * 10000 + more[at] * 100 + table.rows[1];
}

int main() {
  for (int at = 0; at < 3; ++at) std::printf("%d\n", choose(7, at));
}
