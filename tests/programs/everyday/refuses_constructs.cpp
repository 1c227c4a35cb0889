// Each entry holds one thing that is refused, and each gets its own error.
#include <stagecraft/stage.h>

#include <new>
#include <vector>

using stage::dyn;
using stage::static_;

void takes_memory(int*);
int mutable_global = 1;
static_<int> known_global = 1;

struct Shape {
  virtual dyn<int> area(int side) const { return side * side; }
};

struct Machine {
  static_<int> pc = 0;
  STAGED int step(int x) {
    static_<int> at = pc;  // error: at static_
    return x + at;
  }
};

STAGED int indexes_cells(int i) {
  dyn<int> cells[2] = {1, 2};
  return cells[i];  // error: dyn<int[4]> split
}

STAGED void hands_over_cells() {
  dyn<int> cells[2] = {1, 2};
  takes_memory(cells);  // error: address
}

STAGED int counts_cells(int n) {
  std::vector<dyn<int>> cells(n);  // error: counted
  return cells.size();
}

STAGED void writes_static_global() {
  known_global = 2;  // error: known_global local
}

STAGED int reads_mutable_global(int x) {
  static_<int> factor = mutable_global;  // error: factor const
  return x * factor;
}

STAGED int lacks_dyn_in_signature(int x) {
  const Shape shape;
  const Shape* base = &shape;
  return base->area(x);  // error: virtual dyn
}

STAGED int counts_in_lambda(int x) {
  const auto next = [] {  // error: static global
    static int count = 0;
    return ++count;
  };
  return x + next();
}

STAGED void constructs_in_place(void* memory) {
  new (memory) int(1);  // error: placement
}

STAGED void assembles() {
  asm volatile("");  // error: noinline
}
