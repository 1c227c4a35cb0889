// The directives in a body go when it is replaced.
#include <stagecraft/stage.h>

#define WIDTH 1

STAGED int widen(int x) {  // error: macro 'WIDTH'
#undef WIDTH
#define WIDTH 2
  return x * WIDTH;
}

int main() { return widen(0) * WIDTH; }
