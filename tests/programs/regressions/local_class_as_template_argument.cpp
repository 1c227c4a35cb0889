// A helper's local class selects one instantiation, whoever calls the helper.
#include <stagecraft/stage.h>

#include <cstdio>

template <class T>
int id() {
  static int n;
  return ++n;
}

int hp(int x, int k) {
  struct L {};

  return id<L>() + x + k;
}

STAGED int f(int x) { return hp(x, 0); }

int main() {
  printf("%d\n", f(0));
  printf("%d\n", hp(0, 0));
}
