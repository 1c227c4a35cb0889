// A constant that a library sets on its first call is known, unless it depends on that call or leads to what changes.
// with: keywords.cc
// flags: --by-value=always -Wno-unspecialized
// expect looked_up: calls=0 loops=0 branches=0
#include <cstdio>
#include <stagecraft/stage.h>

int keyword(const char* word, int x);
int first_given(int given, int x);
int next_ticket(int step);

STAGED int looked_up(int x) { return keyword("do", x); }
STAGED int depends_on_call(int x) { return first_given(3, x); }
STAGED int only_reads() { return next_ticket(0); }

int main() {
  first_given(8, 1);
  next_ticket(2);
  for (int x = 0; x < 20; x += 3) std::printf("%d %d %d\n", looked_up(x), depends_on_call(x), only_reads());
}
