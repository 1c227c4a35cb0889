// A member that is an rvalue reference keeps its temporary alive.
#include <stagecraft/stage.h>

#include <cstdio>
#include <initializer_list>
#include <utility>

struct T {
  int v;

  T(int v) : v(v) {}

  ~T() { printf("D%d ", v); }
};

struct H {
  T&& b;
};

STAGED int f(int x) {
  H h{T(x)};
  puts("m");
  return h.b.v;
}

int main() { printf("%d\n", f(1)); }
