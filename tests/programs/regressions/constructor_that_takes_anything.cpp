// An object without a scope is made by its own initializer, though its class would take any argument.
#include <stagecraft/stage.h>

#include <cstdio>

struct R {
  int v;

  R(int x) : v(x) {}

  template <class T>
  R(T&&) : v(-1) {}  // Takes anything, as std::any does.

  ~R() { std::printf("~R %d\n", v); }
};

[[gnu::noinline]] R get(int x) { return R(x); }

[[gnu::noinline]] bool is(int x, int y) {
  std::printf("is %d %d\n", x, y);
  return x == y;
}

#define T(k)      \
  if (is(r.v, k)) \
    is(0, k);     \
  else            \
    is(1, k);

STAGED int f(int n) {
  while (n > 0) {
    R r = get(n);
    if (is(r.v, 9)) {
      T(63) T(64) T(67) T(72) T(79) T(88) return r.v;
    }
    if (is(r.v, 2)) {
      T(14) T(15) T(18) T(23) T(30) T(39) return r.v;
    }
    --n;
  }
  is(0, 0);
  return 0;
}

int main(int argc, char**) { std::printf("%d\n", f(argc + 3)); }
