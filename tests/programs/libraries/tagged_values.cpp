// Tags stay known in an array that is written at run-time indices, and a parameter is tested for null only once.
// flags: --by-value=always
// lacks counted: "double"
// expect filled: branches<=1
#include <cstdio>
#include <stagecraft/stage.h>

struct Cell {
  union { long whole; double real; };
  int tag;
};

static Cell plus(Cell a, long b) {
  if (a.tag == 1) a.real += static_cast<double>(b);
  else a.whole += b;
  return a;
}

static long tally(const int* keys, int count, int changed_tag) {
  Cell cells[8];
  for (Cell& cell : cells) cell = {{0}, 2};
  for (int i = 0; i < count; ++i) {
    cells[keys[i] & 7] = plus(cells[keys[i] & 7], i);
    cells[keys[i] >> 3 & 7].tag = changed_tag;
  }
  return cells[1].whole ^ cells[5].whole >> 1 ^ cells[2].tag;
}

STAGED long counted(const int* keys, int count) { return tally(keys, count, 2); }
STAGED long retagged(const int* keys, int count) { return tally(keys, count, 1); }

static int* field(int* record, int number) { return record != nullptr ? record + number : nullptr; }
STAGED void filled(int* record, int x) {
  for (int number = 0; number < 5; ++number)
    if (int* place = field(record, number)) *place = x + number;
}

int main() {
  const int keys[] = {9, 21, 13, 1, 45, 17, 5};
  int record[5];
  filled(nullptr, 1);
  filled(record, 7);
  std::printf("%ld %ld %d\n", counted(keys, 7), retagged(keys, 7), record[4]);
}
