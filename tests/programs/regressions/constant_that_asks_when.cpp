// Whether a constant's initializer runs at compile time is for the build's compiler to say.
#include <stagecraft/stage.h>

#include <cstdio>
#define P(e) printf(#e " = %lld\n", (long long)(e))
#include <type_traits>

constexpr int c() { return std::is_constant_evaluated() ? 1 : 2; }

struct S {
  int v = c();
};

const S gs;

STAGED int f(int x) { return gs.v + x; }

int main() {
  P(f(0));
  P(gs.v);
}
