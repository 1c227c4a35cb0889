// --scratch lets a library's static buffer become a local, where no proof can.
// with: picture.c
// flags: --scratch pic_compile::steps
// expect is_ticket: loops=0 calls=0
#include "picture.h"
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>

STAGED int is_ticket(const char* text) { return pic_check("AA-999", text); }

int main() {
  for (const char* text : {"QX-204", "QX-20", "qx-204"}) std::printf("%d %d\n", is_ticket(text), pic_check("AA-99", text));
}
