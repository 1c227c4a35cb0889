// A run-time callee may reach from one cell of an array to the next.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
using stage::static_;
#define P(e) std::printf(#e " = %lld\n", (long long)(e))

[[gnu::noinline]] int rd(const int& r) { return (&r)[1]; }

STAGED int f(int x) {
  dyn<int> a[3] = {x, 2, 3};
  return rd(a[0]);
}

int main() { P(f(1)); }
