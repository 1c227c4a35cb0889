// The destructor of a temporary changes what a run-time loop carries.
#include <stagecraft/stage.h>

#include <cstdio>

struct G {
  int& r;

  ~G() { ++r; }
};

STAGED int f(int x) {
  int k = 0;
  while (G{k}.r < x) {
  }
  return k;
}

int main() { printf("%d\n", f(3)); }
