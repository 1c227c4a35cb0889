// An algorithm reads run-time memory, and gives back a pointer to cells.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
#include <algorithm>
#include <array>

STAGED int a(int* p) {
  std::array<dyn<int>, 4> c;
  std::copy(p, p + 4, c.begin());
  return c[0] + c[3];
}

int main() {
  int p[4] = {5, 3, 3, 4};
  printf("%d\n", a(p));
}
