// An argument is destroyed once, though a later argument holds a loop.
#include <stagecraft/stage.h>

#include <cstdio>

struct G {
  int n;

  ~G() { printf("d%d ", n); }
};

int h(int x, int k) {
  int r = k;
  while (x-- > 0) r += printf(".");
  return r;
}

[[gnu::noinline]] void take(G g, int k) { printf("t%d ", g.n + k); }

STAGED void f(int x) { take(G{1}, h(x, 2)); }

int main() { f(1); }
