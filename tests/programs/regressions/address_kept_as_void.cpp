// A callee keeps a local's address as a pointer to void.
#include <stagecraft/stage.h>

#include <cstdio>
const void* keep;

void k(const void* p) { keep = p; }

STAGED int f() {
  int u = 1;
  k(&u);
  return 0;
}

int main() { printf("%d\n", f()); }
