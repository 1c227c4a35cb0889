// A variable that the source did not declare const is not initialized at compile time.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
using stage::static_;
#include <type_traits>
int calls;

[[gnu::noinline]] constexpr int f(int x) {
  if (std::is_constant_evaluated()) return 1;
  ++calls;
  return 2;
}

STAGED int e(int x) {
  int b = f(2);
  return b * 100 + b + x;
}

int main() {
  int r = e(1);
  printf("%d %d\n", r, calls);
}
