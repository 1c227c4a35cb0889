// A call of operator= by name evaluates its object first.
#include <stagecraft/stage.h>

#include <cstdio>

struct O {
  int v;

  O& operator=(const O& o) {
    v = o.v;
    return *this;
  }
};

O& say(O& o, int k) {
  printf("%d ", k);
  return o;
}

STAGED void f(O& a, O& b) { say(a, 1).operator=(say(b, 2)); }  // a call: the object comes first

int main() {
  O a{1}, b{2};
  f(a, b);
  puts("");
}
