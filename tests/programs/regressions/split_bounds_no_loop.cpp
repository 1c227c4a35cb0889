// An exit that stage::split decides does not make a run-time loop an unrolled one.
#include <stagecraft/stage.h>

#include <cstdint>
#include <cstdio>
#include <initializer_list>
using stage::dyn;
using stage::static_;

STAGED long f(int x) {
  static_<int> st = 0;
  long r = 0;
  for (int i = 0; i < (x & 15); i++) {
    int k = stage::split((x + i) & 3, 0, 4);
    if (k == 2 && st == 2) {
      st = 0;
      break;
    }
    r = r * 3 + k;
    st = (st + k) % 3;
  }
  return r * 10 + st;
}

int main() {
  for (int x : {-7, -1, 0, 1, 2, 3, 5, 8, 100}) printf("%d: %lld\n", x, (long long)f(x));
}
