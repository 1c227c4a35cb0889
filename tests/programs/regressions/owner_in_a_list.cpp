// A class with only a destructor of its own shows a move too: the copy would free the memory again.
#include <stagecraft/stage.h>

#include <cstdio>

struct G {
  int* p;

  ~G() { delete p; }
};

struct P {
  G a;
  int b;
};

STAGED int f(int x) {
  P p{G{new int(x)}, (printf("x\n"), x)};
  return *p.a.p + p.b;
}

int main() { printf("%d\n", f(1)); }
