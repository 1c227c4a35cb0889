// Naming a thread-local object runs its constructor.
#include <stagecraft/stage.h>

#include <cstdio>

struct I {
  int v;

  I() {
    v = 1;
    puts("init");
  }

  ~I() { puts("fini"); }
};

thread_local I ti;

STAGED int u() {
  I& r = ti;
  puts("u");
  return r.v;
}

int main() { u(); }
