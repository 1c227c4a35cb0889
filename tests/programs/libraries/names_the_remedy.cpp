// The warning names the private buffer that keeps a call from being unfolded, and the option that would change that.
// with: picture.c
// expect is_ticket: calls.pic_check=1
#include "picture.h"
#include <cstdio>
#include <stagecraft/stage.h>

STAGED int is_ticket(const char* text) { return pic_check("AA-999", text); }  // warning: nothing --scratch pic_compile::steps

int main() { std::printf("%d\n", is_ticket("QX-204")); }
