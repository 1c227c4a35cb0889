// An exception from the destructor of a helper's local reaches the handler.
#include <stagecraft/stage.h>

#include <cstdio>

[[gnu::noinline]] void th(int x) {
  if (x) throw x;
}

struct G {
  const char* n;

  ~G() { puts(n); }
};

struct Dt {
  int x;

  ~Dt() noexcept(false) { th(x); }
};

G ret(int x, int) {
  Dt d{x};
  G l{"l"};
  return G{"ret"};
}

STAGED void f(int x) {
  try {
    ret(x, 1);
  } catch (int) {
    puts("c");
  }
}

int main() {
  f(0);
  puts("-");
  f(1);
}
