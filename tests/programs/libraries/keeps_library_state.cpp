// What a C library keeps, compares or leaves to the linker is the same after staging, even where staging by value is forced.
// with: hazards.c
// beside: hazards_replaced.c
// flags: --by-value=always -Wno-unspecialized
#include "hazards.h"
#include <cerrno>
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>

int reenter(int x) { return x > 0 ? hz_nested("7", reenter, x - 1) : 0; }

STAGED int remembers(int x) { return hz_remember("123", x); }
STAGED int nests(int (*visit)(int), int x) { return hz_nested("12", visit, x); }
STAGED int orders(int x) { return hz_order("ab", x); }
STAGED int overflows(double x) { return hz_errno("99999999999999999999", x); }
STAGED int sets_errno(double x) { return hz_errno("9", x); }
STAGED int compares(const int* other) { return hz_same_table("01", other); }
STAGED int is_replaced(int x) { return hz_replaceable("45") + x; }
STAGED int ticks(volatile int* port) { return hz_ticks("abc", port); }
STAGED const char* names(int x) { return hz_name("11", x); }

int main() {
  for (int x = 0; x < 3; ++x) {
    const int remembered = remembers(x);
    std::printf("%d %d %d %d\n", remembered, hz_recall(), nests(reenter, x), orders(x));
    for (const auto entry : {overflows, sets_errno}) {
      errno = 0;
      const int result = entry(x);
      std::printf("%d %d\n", result, errno);
    }
    volatile int port = x;
    const char* const name = names(x);
    std::printf("%d %d %d %d\n", compares(hz_table() + x), is_replaced(x), ticks(&port), name == hz_name("", 0));
  }
}
