// The addresses of dyn members compare as in the plain build.
#include <stagecraft/stage.h>

#include <cstdio>
using stage::dyn;
using stage::static_;
#define P(e) std::printf(#e " = %lld\n", (long long)(e))

struct M {
  dyn<int> a;
  dyn<int> b;
};

STAGED int f(int x) {
  M m{x, 6};
  return &m.a < &m.b;
}

int main() { P(f(1)); }
