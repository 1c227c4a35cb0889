// errno, <ctype.h>, strtod, qsort, stdout and volatile do not keep a C library from being unfolded.
// with: calculator.c
// flags: --by-value=always
// keeps guarded: "nl_langinfo" "+ 1.5" "goto as_written"
// lacks whole: "calc_run" "as_written"
// keeps letters: "volatile"
// lacks letters: "calc_letters"
// lacks slot: "calc_slot"
// expect scaled: branches=0 mul=1
#include <cerrno>
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>

#include "calculator.h"

STAGED double guarded(double x) { return calc_run("add 1.5 mul 0.25 root", x); }
STAGED double whole(double x) { return calc_run("mul 3 root add 1", x); }
STAGED int letters(const char* word, unsigned* head) { return calc_letters(word, head); }
STAGED int slot(const char* name) { return calc_slot(name); }
STAGED long scaled(long x) { return calc_scale("0x13", x); }

int main() {
  for (const double x : {-4.0, 0.5, 9.0}) {
    errno = 0;
    const double a = guarded(x), b = whole(x);
    std::printf("%a %a %d\n", a, b, errno);
  }
  alignas(4) const char word[] = "b\xE4r 42x";
  unsigned head = 0;
  const int count = letters(word, &head);
  std::printf("%d %x\n", count, head);
  for (const char* name : {"mul", "sub"}) std::printf("%d\n", slot(name));
  errno = EINTR;
  const long result = scaled(3);
  std::printf("%ld %d\n", result, errno);
}
