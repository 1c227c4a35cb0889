// The element is the one that the build's compiler chooses.
#include <stagecraft/stage.h>

#include <cstdio>
int g;

int bump() { return ++g; }

STAGED void f(int* p) {
  g = 0;
  p[g] = bump();
}

int main() {
  int p[2] = {};
  f(p);
  printf("%d %d\n", p[0], p[1]);
}
