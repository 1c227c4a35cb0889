// An entry may keep the address of a label, and a run-time index may choose from a table of them.
#include <stagecraft/stage.h>

#include <cstdio>

STAGED int bounce(int x) {
  void* next = x > 0 ? &&up : &&down;
  goto* next;
up:
  x += 10;
  next = &&done;
  goto* next;
down:
  x -= 10;
done:
  return x;
}

STAGED int run(const unsigned char* code) {
  static void* handlers[] = {&&stop, &&add, &&twice};
  int value = 1;
  goto* handlers[*code++];
add:
  value += *code++;
  goto* handlers[*code++];
twice:
  value *= 2;
  goto* handlers[*code++];
stop:
  return value;
}

int main() {
  const unsigned char code[] = {1, 5, 2, 2, 1, 3, 0};
  std::printf("%d %d %d\n", bounce(1), bounce(-1), run(code));
}
