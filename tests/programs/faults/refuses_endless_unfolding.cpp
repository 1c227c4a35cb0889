// A recursion that first-stage data never ends is stopped.
#include <stagecraft/stage.h>
using stage::static_;

int steps(int x, static_<int> n) {
  if (n == 0) return x;
  return steps(x + 1, n - 2);  // error: recursion first-stage data
}

STAGED int walk(int x) { return steps(x, 7); }
