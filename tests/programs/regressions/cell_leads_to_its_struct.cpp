// A run-time callee may reach from a dyn member to the struct around it.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
using stage::static_;
#define P(e) std::printf(#e " = %lld\n", (long long)(e))

struct M {
  dyn<int> a;
  int b;
};

[[gnu::noinline]] int up(int* p) { return reinterpret_cast<M*>(p)->b; }

STAGED int f(int x) {
  M m{x, 6};
  return up(&m.a);
}

int main() { P(f(1)); }
