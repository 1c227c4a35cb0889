// Either side of the condition makes the result itself, so no further object is destroyed.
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

STAGED G f(int x) {
  G g{1};
  return x ? G{h(x, 1)} : G{h(x, 5)};
}

int main() {
  G p = f(1);
  puts("got");
}
