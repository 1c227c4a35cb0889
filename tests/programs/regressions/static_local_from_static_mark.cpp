// The initializer of a static local may read a static_ local.
#include <stagecraft/stage.h>

#include <cstdint>
#include <cstdio>
#include <initializer_list>
using stage::dyn;
using stage::static_;

STAGED long f(int x) {
  static_<int> n = 4;
  static const int k = n * 10;
  return k + x;
}

int main() {
  for (int x : {-7, -1, 0, 1, 2, 3, 5, 8, 100}) printf("%d: %lld\n", x, (long long)f(x));
}
