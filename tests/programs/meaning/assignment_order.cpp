// The right side of an assignment comes first, for built-in and overloaded operators.
#include <stagecraft/stage.h>

#include <cstdio>

int cells[4];
int step = 0;
int& next_cell() { return cells[++step % 4]; }
struct Sum {
  int n = 0;
  void operator+=(int x) { n += x; }
};
Sum sums[4];
Sum& next_sum() { return sums[++step % 4]; }
int stamp() { return ++step * 10; }

STAGED void order(int x) {
  next_cell() = stamp() + x;
  next_cell() += stamp();
  next_sum() += stamp();
}

int main() {
  order(1);
  for (int i = 0; i < 4; ++i) std::printf("%d %d\n", cells[i], sums[i].n);
}
