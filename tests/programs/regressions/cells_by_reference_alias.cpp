// A reference with cells is the run-time object itself where the callee may write that object.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
#include <array>
using A = std::array<dyn<int>, 2>;

void rev(std::array<int, 2>& out, const A& in) {
  out[0] = in[1];
  out[1] = in[0];
}

STAGED void f(std::array<int, 2>& a) { rev(a, a); }

int main() {
  std::array<int, 2> a{1, 2};
  f(a);
  printf("%d %d\n", a[0], a[1]);
}
