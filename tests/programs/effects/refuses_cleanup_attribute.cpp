// The function that a cleanup attribute names cannot be staged, and is never just dropped.
#include <cstdio>
#include <stagecraft/stage.h>

void leave_section(int* section) { std::printf("left section %d\n", *section); }

STAGED int guarded(int x) {
  __attribute__((cleanup(leave_section))) int section = 2;  // error: [[gnu::noinline]] function
  std::printf("in section %d\n", section);
  return x * section;
}

int main() {
  for (int x = 1; x < 3; ++x) std::printf("%d\n", guarded(x));
}
