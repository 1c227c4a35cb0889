// An overloaded assignment reads its right side before its left side changes that.
#include <stagecraft/stage.h>

#include <cstdio>

struct O {
  int v;

  O& operator=(int k) {
    v = k;
    return *this;
  }
};

STAGED int f(O* a) {
  int i = 0;
  a[i++] = i;
  return a[0].v;
}  // the right side comes first

int main() {
  O a[2] = {};
  printf("%d\n", f(a));
}
