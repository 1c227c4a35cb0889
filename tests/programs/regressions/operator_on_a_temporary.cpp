// A member operator that is not const applies to a temporary.
#include <stagecraft/stage.h>

#include <cstdio>

struct O {
  int v;

  O operator+(O o) {
    printf(", ");
    return {v + o.v};
  }
};

O mk(int i) {
  printf("m%d ", i);
  return {i};
}

STAGED int f(int x) { return (mk(1) + O{x}).v; }

int main() { printf("%d\n", f(1)); }
